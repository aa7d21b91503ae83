//! What an endpoint's settings mean. Nothing here opens a connection.

use super::*;
use almanac_llm::{Header, PRESETS};

#[test]
fn only_loopback_is_local() {
    let is_local = |url: &str| Endpoint::new(url, "any").is_local();
    assert!(["http://LOCALHOST:1/v1", "http://127.0.0.2", "https://[::1]:8080"].into_iter().all(is_local));
    let away =
        ["http://localhost.example.com", "http://192.0.2.1/v1", "http://localhost@example.com", "", "localhost:1"];
    assert!(!away.into_iter().any(is_local));
    assert!(!Endpoint::new("http://localhost:11434/v1", "gpt-oss:120b-cloud").is_local());
}

#[test]
fn a_preset_is_valid_once_filled_in_and_needs_a_key_unless_it_is_local() {
    for preset in PRESETS {
        assert_eq!(Endpoint::new(preset.url, "").validate(None).is_err(), preset.url.contains('<'));
        let filled = Endpoint::new(preset.url.replace(['<', '>'], ""), "");
        assert_eq!((filled.validate(None), filled.is_local()), (Ok(()), !preset.needs_key));
    }
}

#[test]
fn a_key_is_refused_where_it_would_be_saved_in_the_clear() {
    let header = Some(Header { name: "Authorization".into(), value: KEY.into() });
    for endpoint in [
        Endpoint::new(format!("https://me:{KEY}@example.com/v1"), ""),
        Endpoint::new(format!("https://example.com/v1?key={KEY}"), ""),
        Endpoint { header, ..Endpoint::new("https://example.com/v1", "") },
    ] {
        let message = endpoint.validate(None).unwrap_err().message;
        assert!(message.contains("API key") && !message.contains(KEY));
    }
}

#[test]
fn settings_with_missing_fields_can_be_read() {
    assert_eq!(serde_json::from_str::<Endpoint>(r#"{"model": "m"}"#).unwrap(), Endpoint::new("", "m"));
}
