//! One scripted response, built step by step: `Response::stream().say("Order ").say("120.").finish("stop").done()`.

use std::io::{self, Write};
use std::net::TcpStream;
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

#[derive(Debug, Clone)]
pub struct Response {
    /// The status line and the headers; nothing for a server that stays silent.
    head: Option<String>,
    steps: Vec<Step>,
}

#[derive(Debug, Clone)]
enum Step {
    Send(Vec<u8>),
    Repeat(Vec<u8>),
    Pause(Duration),
    Stall,
    Cut,
}

impl Response {
    /// A whole answer, streamed word by word.
    pub fn text(answer: &str) -> Self {
        answer.split_inclusive(' ').fold(Self::stream(), Self::say).finish("stop").done()
    }

    /// A whole turn of tool calls, each a name and its arguments.
    pub fn calls<'a>(calls: impl IntoIterator<Item = (&'a str, Value)>) -> Self {
        let add = |response: Self, (index, (name, arguments)): (usize, (&str, Value))| {
            let function = json!({"name": name, "arguments": arguments.to_string()});
            response.call(json!({"index": index, "id": format!("call_{}", fastrand::u64(..)), "type": "function", "function": function}))
        };
        calls.into_iter().enumerate().fold(Self::stream(), add).finish("tool_calls").done()
    }

    pub fn error(status: u16, message: &str) -> Self {
        Self::json(status, json!({"error": {"message": message}}))
    }

    pub fn json(status: u16, body: Value) -> Self {
        Self::status(status).header("Content-Type", "application/json").raw(format!("{body:#}"))
    }

    /// The start of a stream, with no event yet.
    pub fn stream() -> Self {
        Self::status(200).header("Content-Type", "text/event-stream")
    }

    pub fn status(status: u16) -> Self {
        let head = format!("HTTP/1.1 {status} Scripted\r\nConnection: close\r\nTransfer-Encoding: chunked\r\n");
        Self { head: Some(head), steps: Vec::new() }
    }

    /// Takes the request, and never sends a byte.
    pub fn silence() -> Self {
        Self { head: None, steps: vec![Step::Stall] }
    }

    pub fn header(self, name: &str, value: &str) -> Self {
        Self { head: self.head.map(|head| format!("{head}{name}: {value}\r\n")), ..self }
    }

    pub fn say(self, text: &str) -> Self {
        self.delta(json!({"content": text}))
    }

    /// One fragment of a tool call.
    pub fn call(self, fragment: Value) -> Self {
        self.delta(json!({"tool_calls": [fragment]}))
    }

    pub fn delta(self, delta: Value) -> Self {
        self.event(json!({"choices": [{"index": 0, "delta": delta}]}))
    }

    pub fn finish(self, reason: &str) -> Self {
        self.event(json!({"choices": [{"index": 0, "delta": {}, "finish_reason": reason}]}))
    }

    pub fn usage(self, prompt_tokens: u64, completion_tokens: u64) -> Self {
        self.event(
            json!({"choices": [], "usage": {"prompt_tokens": prompt_tokens, "completion_tokens": completion_tokens}}),
        )
    }

    pub fn event(self, data: Value) -> Self {
        self.raw(format!("data: {data}\n\n"))
    }

    pub fn done(self) -> Self {
        self.raw("data: [DONE]\n\n")
    }

    /// Bytes that reach the client as one piece.
    pub fn raw(self, bytes: impl Into<Vec<u8>>) -> Self {
        self.then(Step::Send(bytes.into()))
    }

    /// Sends the same bytes until the client hangs up.
    pub fn endlessly(self, bytes: impl Into<Vec<u8>>) -> Self {
        self.then(Step::Repeat(bytes.into()))
    }

    pub fn pause(self, time: Duration) -> Self {
        self.then(Step::Pause(time))
    }

    /// Sends nothing more, until the client hangs up.
    pub fn stall(self) -> Self {
        self.then(Step::Stall)
    }

    /// Drops the connection in the middle of the body.
    pub fn cut(self) -> Self {
        self.then(Step::Cut)
    }

    fn then(mut self, step: Step) -> Self {
        self.steps.push(step);
        self
    }

    /// Fails if the client hangs up first.
    pub(super) fn write(self, mut connection: &TcpStream) -> io::Result<()> {
        connection.set_nodelay(true)?;
        if let Some(head) = self.head {
            connection.write_all(format!("{head}\r\n").as_bytes())?;
        }
        for step in self.steps {
            match step {
                // An empty chunk would end the body.
                Step::Send(bytes) | Step::Repeat(bytes) if bytes.is_empty() => {}
                Step::Send(bytes) => write_chunk(connection, &bytes)?,
                Step::Repeat(bytes) => loop {
                    write_chunk(connection, &bytes)?;
                },
                Step::Pause(time) => thread::sleep(time),
                Step::Stall => {
                    io::copy(&mut connection, &mut io::sink())?;
                    return Err(io::ErrorKind::ConnectionAborted.into());
                }
                Step::Cut => return Ok(()),
            }
        }
        // A client may leave once it has read `[DONE]`, and that is no hang-up.
        write_chunk(connection, b"").or(Ok(()))
    }
}

fn write_chunk(mut connection: &TcpStream, bytes: &[u8]) -> io::Result<()> {
    connection.write_all(&[format!("{:x}\r\n", bytes.len()).as_bytes(), bytes, b"\r\n"].concat())
}
