//! Keys in a real gnome-keyring, and with none. The keyring is chosen once per process, so each step runs this test
//! binary again, with a home and a bus of its own.

use std::env;
use std::os::unix::net::UnixListener;
use std::path::Path;
use std::process::Command;

use super::*;
use almanac_llm::{KeyPlace, Keyring};

const STEP: &str = "ALMANAC_TEST_KEYRING_STEP";

fn name_of(url: &str) -> String {
    Endpoint::new(url, "any").identity().unwrap()
}

fn save(keys: &Keyring, place: KeyPlace) {
    assert_eq!(keys.save(&name_of("https://a.example/v1"), Secret::new(KEY)), place);
}

fn find_and_forget(keys: &Keyring, place: KeyPlace) {
    let own = name_of("https://A.example:443/v1/");
    assert_eq!(keys.load(&own), Some((Secret::new(KEY), place)));
    keys.forget(&own).unwrap();
    assert_eq!(keys.load(&own), None);
}

/// In a child process, does the step that it was started for.
fn ran_as_step() -> bool {
    let Ok(step) = env::var(STEP) else { return false };
    let keys = Keyring::default();
    match step.as_str() {
        "save" => save(&keys, KeyPlace::Keyring),
        "find" => {
            let others =
                ["https://b.example/v1", "http://a.example/v1", "https://a.example:8443/v1", "https://a.example/b/v1"];
            assert!(others.into_iter().all(|other| keys.load(&name_of(other)).is_none()));
            find_and_forget(&keys, KeyPlace::Keyring);
        }
        "silent" => save(&keys, KeyPlace::ThisRun),
        _ => {
            save(&keys, KeyPlace::ThisRun);
            assert_eq!(Keyring::default().load(&name_of("https://a.example/v1")), None);
            find_and_forget(&keys, KeyPlace::ThisRun);
        }
    }
    true
}

/// Runs the current test again as `step`, under `launcher`.
fn run_step(step: &str, home: &Path, launcher: &[&str]) {
    let output = Command::new(launcher[0])
        .args(&launcher[1..])
        .arg(env::current_exe().unwrap())
        .args(["--exact", std::thread::current().name().unwrap()])
        .env_clear()
        .envs([("HOME", home), ("XDG_RUNTIME_DIR", home)])
        .env("PATH", env::var_os("PATH").unwrap())
        .env("DBUS_SESSION_BUS_ADDRESS", format!("unix:path={}", home.join("bus").display()))
        .env(STEP, step)
        .output()
        .unwrap();
    assert!(output.status.success() && String::from_utf8_lossy(&output.stdout).contains(" 1 passed"), "{output:?}");
}

#[test]
fn a_key_outlives_the_program_in_gnome_keyring_for_its_own_endpoint_only() {
    if ran_as_step() {
        return;
    }
    let is_installed = |name: &str| env::split_paths(&env::var_os("PATH").unwrap()).any(|dir| dir.join(name).exists());
    if !["dbus-run-session", "dbus-send", "gnome-keyring-daemon"].into_iter().all(is_installed) {
        return skip("the keyring test needs the packages dbus and gnome-keyring");
    }
    let session = r#"
        printf password | gnome-keyring-daemon --foreground --unlock --components=secrets >/dev/null 2>&1 &
        daemon=$!
        for _ in $(seq 300); do
            dbus-send --print-reply --dest=org.freedesktop.DBus / org.freedesktop.DBus.NameHasOwner \
                string:org.freedesktop.secrets | grep -q true && break
            sleep 0.1
        done
        "$@"; status=$?
        kill $daemon; wait $daemon; exit $status"#;
    let home = tempfile::tempdir().unwrap();
    let launcher = ["dbus-run-session", "--", "sh", "-c", session, "sh"];
    run_step("save", home.path(), &launcher);
    let stored = std::fs::read(home.path().join(".local/share/keyrings/login.keyring")).unwrap();
    assert!(!String::from_utf8_lossy(&stored).contains(KEY));
    run_step("find", home.path(), &launcher);
}

#[test]
fn with_no_bus_or_a_silent_one_the_key_is_kept_for_this_run() {
    if ran_as_step() {
        return;
    }
    let home = tempfile::tempdir().unwrap();
    run_step("absent", home.path(), &["env"]);
    let _silent_bus = UnixListener::bind(home.path().join("bus")).unwrap();
    run_step("silent", home.path(), &["env"]);
}
