//! Model lists, context windows, the trial and the search for local servers.

use serde_json::Value;

use super::*;
use almanac_llm::{LocalServer, discover};

fn serving(path: &'static str, page: Value) -> Server {
    let answer = move |request: &almanac_scripted::Request| match request.path == path {
        true => Response::json(200, page.clone()),
        false => Response::error(404, "Not found."),
    };
    Server::answering(answer).unwrap()
}

#[tokio::test]
async fn the_context_window_comes_from_the_setting_or_the_server() {
    let running =
        json!({"models": [{"name": "big", "context_length": 1}, {"name": "qwen:latest", "context_length": 32768}]});
    for (path, page, context) in [
        ("/props", json!({"default_generation_settings": {"n_ctx": 2048}}), Some(2048)),
        ("/api/ps", running, Some(32768)),
        ("/api/ps", json!({"models": []}), Some(4096)),
        ("/v1/models", json!({"data": [{"id": "qwen", "max_model_len": 9000}]}), Some(9000)),
        ("/v1/models", json!({"data": [{"id": "qwen"}, {"id": "big", "context_length": 1}]}), None),
    ] {
        let server = serving(path, page);
        let endpoint = Endpoint::new(server.url(), "qwen");
        assert_eq!(client_with(endpoint.clone(), quick()).context_window().await, context);
        assert_eq!(client_with(Endpoint { context: Some(777), ..endpoint }, quick()).context_window().await, Some(777));
    }
}

#[tokio::test]
async fn discovery_finds_only_what_lists_models_and_sends_no_key() {
    let models = serving("/v1/models", json!({"data": [{"id": "b"}, {"id": "a"}]}));
    let website = Server::answering(|_| Response::status(200).raw("<html>")).unwrap();
    let (_socket, closed) = closed_port();
    let found = discover(&[&closed, &website.url(), &models.url(), "no URL"]).await;
    assert_eq!(found, [LocalServer { url: models.url(), models: vec!["a".into(), "b".into()] }]);
    assert!(!models.requests()[0].headers.contains_key("authorization"));
    assert!(client(&website).models().await.unwrap_err().message.contains("not a list of models"));
}

#[tokio::test]
async fn a_trial_tells_whether_the_model_calls_tools() {
    for (second, problem) in [
        (Response::calls([("get_stock", json!({"item": "footballs"}))]), None),
        (Response::text("I would rather not."), Some("did not call")),
        (Response::error(400, "This model does not support tools"), Some("cannot call tools")),
    ] {
        let server = Server::start([Response::text("Hello."), second]).unwrap();
        let trial = client(&server).test(&CancellationToken::new()).await.unwrap();
        assert_eq!((&*trial.reply, trial.tool_problem.is_some()), ("Hello.", problem.is_some()));
        assert!(trial.tool_problem.unwrap_or_default().contains(problem.unwrap_or_default()));
    }
}
