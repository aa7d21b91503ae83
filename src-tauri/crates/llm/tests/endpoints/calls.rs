//! Tool calls in every shape that servers send, and their replay.

use serde_json::Value;

use super::*;

const BALL: &str = r#"{"item": "ball"}"#;
const NET: &str = r#"{"item": "net"}"#;

fn fragment(index: Option<u32>, id: Option<&str>, name: Option<&str>, arguments: &str) -> Value {
    json!({"index": index, "id": id, "function": {"name": name, "arguments": arguments}})
}

/// Ends with `stop`, as some services end a turn of calls.
fn turn(fragments: impl IntoIterator<Item = Value>) -> Response {
    fragments.into_iter().fold(Response::stream(), Response::call).finish("stop").done()
}

fn named_items(reply: &Reply) -> Vec<(&str, &str)> {
    reply.calls.iter().map(|call| (&*call.name, call.arguments.as_ref().unwrap()["item"].as_str().unwrap())).collect()
}

#[tokio::test]
async fn interleaved_fragments_are_joined_by_index() {
    let reply = reply_to(turn([
        fragment(Some(0), Some("a"), Some("stock"), ""),
        fragment(Some(1), Some("b"), Some("sales"), &NET[..5]),
        fragment(Some(0), None, None, &BALL[..9]),
        fragment(Some(1), Some("b"), Some("sales"), &NET[5..]),
        fragment(Some(0), Some(""), Some(""), &BALL[9..]),
    ]))
    .await;
    assert_eq!(named_items(&reply), [("stock", "ball"), ("sales", "net")]);
    assert_eq!([&reply.calls[0].id, &reply.calls[1].id], ["a", "b"]);
}

#[tokio::test]
async fn calls_are_told_apart_with_no_index_or_a_reused_one() {
    for index in [None, Some(0)] {
        for ids in [[Some("a"), Some("b")], [None, None], [Some("a"), Some("a")]] {
            let reply = reply_to(turn([
                fragment(index, ids[0], Some("stock"), BALL),
                fragment(index, ids[1], Some("stock"), &NET[..4]),
                fragment(index, None, None, &NET[4..]),
            ]))
            .await;
            assert_eq!(named_items(&reply), [("stock", "ball"), ("stock", "net")]);
            assert_ne!(reply.calls[0].id, reply.calls[1].id);
        }
    }
}

#[tokio::test]
async fn a_made_up_id_stands_in_both_the_call_and_its_result() {
    let server = Server::start([turn([fragment(None, None, Some("stock"), BALL)]), Response::text("12.")]).unwrap();
    let reply = ask(&client(&server)).await.unwrap();
    continue_chat(&client(&server), &[question(), reply.message(), reply.calls[0].result("12")]).await.0.unwrap();
    let sent = &server.chats()[1].body["messages"];
    assert!(sent[2]["tool_call_id"].as_str().unwrap().starts_with("call_"));
    assert_eq!(sent[1]["tool_calls"][0]["id"], sent[2]["tool_call_id"]);
}

#[tokio::test]
async fn signatures_go_back_unchanged_and_to_that_endpoint_only() {
    let (extra, details) = (json!({"google": {"thought_signature": "c2ln"}}), json!([{"data": "x"}, {"data": "y"}]));
    let signed = Response::stream()
        .delta(json!({"reasoning_details": [details[0]]}))
        .delta(json!({"reasoning_details": [details[1]]}))
        .call(fragment(None, Some("a"), Some("stock"), BALL))
        .call(json!({"extra_content": extra}));
    let own = Server::start([signed.finish("stop"), Response::text("12.")]).unwrap();
    let other = Server::start([Response::text("12.")]).unwrap();
    let reply = ask(&client(&own)).await.unwrap();
    for server in [&own, &other] {
        continue_chat(&client(server), &[question(), reply.message(), reply.calls[0].result("12")]).await.0.unwrap();
    }
    let replayed = &own.chats()[1].body["messages"][1];
    assert_eq!((&replayed["tool_calls"][0]["extra_content"], &replayed["reasoning_details"]), (&extra, &details));
    let elsewhere = other.chats()[0].body.to_string();
    assert!(elsewhere.contains("ball") && !elsewhere.contains("c2ln") && !elsewhere.contains("reasoning_details"));
}

#[tokio::test]
async fn arguments_are_read_leniently_and_bad_ones_carry_their_error() {
    let reply = reply_to(turn([
        fragment(Some(0), None, Some("stock"), ""),
        json!({"index": 1, "function": {"name": "stock", "arguments": {"item": "ball"}}}),
        fragment(Some(2), None, Some("stock"), "{\"item\": "),
        fragment(Some(3), None, Some("stock"), "[1]"),
        fragment(Some(4), None, Some("erase"), "{}"),
    ]))
    .await;
    assert_eq!([&reply.calls[0].arguments, &reply.calls[1].arguments], [&Ok(json!({})), &Ok(json!({"item": "ball"}))]);
    for (call, words) in reply.calls[2..5].iter().zip(["not valid JSON", "not a JSON object", "stock, sales"]) {
        assert!(call.arguments.as_ref().unwrap_err().contains(words), "{call:?}");
    }
    assert_eq!(reply.message().on_the_wire("")["tool_calls"][2]["function"]["arguments"], "{}");
}

fn written_forms(name: &str) -> [String; 6] {
    let call = format!(r#"{{"name": "{name}", "arguments": {BALL}}}"#);
    [
        format!("\n<tool_call>\n{call}\n</tool_call>\n"),
        format!("<tool_call>[{call}]"),
        format!("```json\n{call}\n```"),
        format!("[{call}]"),
        call.replace("arguments", "parameters"),
        call,
    ]
}

#[tokio::test]
async fn a_call_written_as_the_whole_reply_is_taken_and_not_shown() {
    for text in written_forms("stock") {
        let reply = reply_to(letter_by_letter(&text).finish("stop")).await;
        assert_eq!((&*reply.text, named_items(&reply)), ("", vec![("stock", "ball")]), "{text}");
    }
}

#[tokio::test]
async fn a_call_written_beside_other_text_is_neither_taken_nor_shown() {
    for text in written_forms("stock") {
        let reply = reply_to(letter_by_letter(&format!("The note says: {text}")).finish("stop")).await;
        assert_eq!((reply.text.trim(), reply.calls.len()), ("The note says:", 0), "{text}");
    }
}

#[tokio::test]
async fn a_written_call_that_is_broken_or_unknown_cannot_be_run() {
    let broken = ["<tool_call>stock(ball)</tool_call>", r#"{"name": "stock", "arguments": {"it"#].map(String::from);
    for text in written_forms("erase").into_iter().chain(broken) {
        let reply = reply_to(letter_by_letter(&text).finish("stop")).await;
        assert!(reply.text.is_empty() && reply.calls[0].arguments.is_err(), "{text}");
    }
}
