//! The answer's text, however it is sent, and without the thoughts around it.

use super::*;
use almanac_llm::{Finish, Usage};

#[tokio::test]
async fn the_request_is_small_and_carries_the_key_and_the_header() {
    let server = Server::start([Response::text("Fine.")]).unwrap();
    let header = Some(almanac_llm::Header { name: "OpenAI-Project".into(), value: "ocid1.project".into() });
    let endpoint = Endpoint { url: format!("{}/?api-version=1", server.url()), header, ..endpoint_of(&server) };
    ask(&client_with(endpoint, quick())).await.unwrap();
    let request = &server.chats()[0];
    assert_eq!(request.path, "/v1/chat/completions?api-version=1");
    assert_eq!(request.headers["authorization"], format!("Bearer {KEY}"));
    assert_eq!(request.headers["openai-project"], "ocid1.project");
    let fields: Vec<_> = request.body.as_object().unwrap().keys().collect();
    assert_eq!(fields, ["model", "messages", "stream", "tools", "stream_options"]);
    assert_eq!((request.said_by("user"), request.tools()), (vec!["How many footballs?"], vec!["stock", "sales"]));
}

#[tokio::test]
async fn framing_does_not_change_the_text() {
    let wire = "\u{FEFF}data:{\"choices\":[{\"delta\":\r\ndata: {\"content\":\"Mütze 库存\"}}]}\r\n\r\n\
                data: {\"choices\":[{\"delta\":{\"content\":\" ⚽\"},\"finish_reason\":\"stop\"}]}";
    let bytewise = wire.bytes().fold(Response::stream(), |response, byte| response.raw([byte]));
    assert_eq!(reply_to(bytewise).await.text, "Mütze 库存 ⚽");
    assert_eq!(reply_to(Response::stream().raw(wire)).await.text, "Mütze 库存 ⚽");
}

#[tokio::test]
async fn noise_is_skipped_and_usage_is_kept() {
    let noisy = Response::stream()
        .raw(": PROCESSING\n\nevent: ping\nid: 4\n\n")
        .event(json!({"choices": [], "prompt_filter_results": [], "error": null}))
        .event(json!({"choices": [{"index": 0}]}))
        .delta(json!({"content": null, "tool_calls": null, "novel": 1}));
    let reply = reply_to(noisy.say("Twelve.").finish("stop").usage(30, 2).done()).await;
    assert_eq!((&*reply.text, reply.usage), ("Twelve.", Some(Usage { prompt_tokens: 30, completion_tokens: 2 })));
}

#[tokio::test]
async fn thoughts_are_never_shown() {
    for text in ["<think>Hm, {\"a\": 1}.</think>\n\nTwelve.", "Twelve.<think>But is it"] {
        assert_eq!(reply_to(letter_by_letter(text).finish("stop")).await.text, "Twelve.");
    }
    let fields = Response::stream().delta(json!({"reasoning": "Hm."})).delta(json!({"reasoning_content": "So."}));
    assert_eq!(reply_to(fields.say("Twelve.").finish("stop")).await.text, "Twelve.");
    assert_eq!(reply_to(Response::stream().say("Hm.</think>Twelve.").finish("stop")).await.text, "Twelve.");
}

#[tokio::test]
async fn a_thought_with_only_its_closing_tag_is_retracted_once_and_then_held_back() {
    let script = ["Hm.</think>Twelve.", "Hm.</think>Twelve.", "Twelve."];
    let server = Server::start(script.map(|text| letter_by_letter(text).finish("stop"))).unwrap();
    let first = ask(&client(&server)).await.unwrap();
    assert_eq!((&*first.text, first.retracted), ("Twelve.", true));
    for _ in 0..2 {
        let (reply, shown) = continue_chat(&client(&server), &[question()]).await;
        assert_eq!((&*shown, reply.unwrap().retracted), ("Twelve.", false));
    }
}

#[tokio::test]
async fn a_model_known_for_open_thoughts_is_held_back_from_the_start() {
    let server = Server::start([letter_by_letter("Hm.</think>Twelve.").finish("stop")]).unwrap();
    let client = client_with(Endpoint::new(server.url(), "QwQ-32B"), quick());
    assert_eq!(continue_chat(&client, &[question()]).await.1, "Twelve.");
}

#[tokio::test]
async fn text_that_only_resembles_a_call_or_a_tag_is_shown() {
    for text in [
        "[1] a < b, {x} `y` <thin",
        "{\"name\": \"Ball\"}",
        "```json\n[{\"a\": 1}]\n```\nSee [",
        "```sql\nSELECT 1\n```",
    ] {
        assert_eq!(reply_to(letter_by_letter(text).finish("stop")).await.text, text);
    }
}

#[tokio::test]
async fn a_cut_off_or_filtered_reply_says_so_and_has_no_call() {
    let partial = Response::stream().say("Let me").call(json!({"function": {"name": "stock", "arguments": "{}"}}));
    for (reason, finish) in [("length", Finish::CutOff), ("content_filter", Finish::Filtered)] {
        let reply = reply_to(partial.clone().finish(reason).done()).await;
        assert_eq!((&*reply.text, reply.finish, reply.calls.len()), ("Let me", finish, 0));
    }
    assert_eq!(reply_to(Response::stream().finish("content_filter")).await.finish, Finish::Filtered);
}

#[tokio::test]
async fn a_finish_reason_is_enough_of_an_end() {
    let finished = Response::stream().say("Twelve.").finish("stop");
    assert_eq!(reply_to(finished.clone()).await.finish, Finish::Complete);
    assert_eq!(reply_to(finished.cut()).await.text, "Twelve.");
}

#[tokio::test]
async fn plain_json_is_one_completion() {
    let call = json!({"id": "a", "function": {"name": "stock", "arguments": "{}"}});
    let completion = json!({"choices": [{"message": {"content": "Twelve: data", "tool_calls": [call]}}]});
    let reply = reply_to(Response::json(200, completion)).await;
    assert_eq!((&*reply.text, &*reply.calls[0].name), ("Twelve: data", "stock"));
}
