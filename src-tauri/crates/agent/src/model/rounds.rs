//! One agent's exchange with the model: ask, run what it calls, and ask again until it answers.

use almanac_domain::{Error, ErrorCode, Event, Result};
use almanac_llm::{Failure, FailureKind, Finish, Reply, ToolSpec};

use super::conversation::Conversation;
use super::transcript::millis_since;
use super::{ASSUMED_CONTEXT, Session};
use crate::Agent;

const MOST_ROUNDS: usize = 6;
const MOST_SPECIALIST_ROUNDS: usize = 3;
/// Of the context, the part that a request may fill. The rest is for the reply.
const REQUEST_SHARE: f64 = 0.8;
/// After an overflow, the part of the refused request that is tried again.
const SHRUNK_SHARE: f64 = 0.6;

/// What one agent may still send.
struct Allowance {
    tools: Vec<ToolSpec>,
    tokens: usize,
    has_shrunk: bool,
}

impl Session<'_> {
    /// `chain` runs from the lead agent, whom the planner asked, to the one that speaks now. The lead agent streams its
    /// words to the planner, and a specialist returns its report.
    pub(super) async fn converse(&self, chain: &[&Agent], mut conversation: Conversation) -> Result<String> {
        let is_lead_agent = chain.len() == 1;
        let tokens = request_tokens(self.driver.context.unwrap_or(ASSUMED_CONTEXT));
        let mut allowance = Allowance { tools: self.offer(chain), tokens, has_shrunk: false };
        let mut rounds_left = if is_lead_agent { MOST_ROUNDS } else { MOST_SPECIALIST_ROUNDS };
        while rounds_left > 0 {
            rounds_left -= 1;
            if rounds_left == 0 {
                conversation.conclude();
                allowance.tools.clear();
            }
            // The model's own calls and thoughts cannot be shortened, so they give way to what they found.
            if conversation.least_tokens() > allowance.tokens {
                conversation.conclude();
            }
            let reply = match self.ask(&conversation, &mut allowance, is_lead_agent).await {
                // What the tools found is worth more than the specialist's words on it.
                Err(error) if !is_lead_agent && error.code == ErrorCode::Model => {
                    self.transcript.lock().notify(format!("A specialist could not finish. {error}"));
                    return Ok(conversation.report(""));
                }
                reply => reply?,
            };
            if !is_lead_agent && (reply.calls.is_empty() || rounds_left == 0) {
                return Ok(conversation.report(&reply.text));
            }
            match reply.finish {
                Finish::CutOff => {
                    return Err(failed(
                        "The model ran out of tokens, so this answer is cut off. Ask for less, or give the model a \
                         larger context.",
                    ));
                }
                Finish::Filtered => {
                    return Err(failed("The service's content filter stopped the model's answer. Try other words."));
                }
                Finish::Complete if reply.calls.is_empty() => return Ok(reply.text),
                Finish::Complete if rounds_left == 0 => break,
                Finish::Complete => {}
            }
            if is_lead_agent {
                self.check_draft().await?;
            }
            let new_calls = conversation.new_calls(&reply);
            // A small model will make the same call for ever, with others beside it, so its next step is its last.
            if new_calls.len() < reply.calls.len() {
                rounds_left = 1;
            }
            let findings = self.run_requested(chain, &new_calls).await;
            conversation.add_round(reply, findings);
        }
        Err(failed("The model was still calling tools at its step limit, and was stopped."))
    }

    /// One request. It is sent again without tools if the server refuses them, and once more, smaller, if it overflows.
    async fn ask(&self, conversation: &Conversation, allowance: &mut Allowance, is_lead_agent: bool) -> Result<Reply> {
        loop {
            let fitted = conversation.fit(&allowance.tools, allowance.tokens)?;
            {
                let mut transcript = self.transcript.lock();
                for notice in &fitted.notices {
                    transcript.notify(notice);
                }
                if transcript.usage.requests == 0 {
                    transcript.usage.preparation_millis = millis_since(self.briefing.asked_at);
                }
                transcript.usage.requests += 1;
            }
            let mut show = |text: &str| {
                if is_lead_agent {
                    self.transcript.lock().tell(Event::Delta { text: text.to_owned() });
                }
            };
            let tools = if fitted.has_tools { &allowance.tools[..] } else { &[] };
            let outcome = self.driver.client.complete(&fitted.messages, tools, &mut show, self.stop).await;
            let mut transcript = self.transcript.lock();
            let shown = outcome.as_ref().map_or_else(|failure| &failure.text, |reply| &reply.text);
            // Some of what was streamed has proved to be reasoning, so it is withdrawn and the answer is sent afresh.
            if is_lead_agent && transcript.draft().is_some_and(|draft| draft != *shown) {
                transcript.tell(Event::Prose { claims: Vec::new() });
                transcript.tell(Event::Delta { text: shown.clone() });
            }
            match outcome {
                Ok(reply) => {
                    if reply.without_reasoning {
                        transcript.notify(
                            "This endpoint lets the model call tools only with its reasoning switched off, so it did \
                             not reason. An endpoint with the Responses API allows both.",
                        );
                    }
                    let usage = reply.usage.unwrap_or_default();
                    transcript.usage.prompt_tokens = transcript.usage.prompt_tokens.saturating_add(usage.prompt_tokens);
                    transcript.usage.completion_tokens =
                        transcript.usage.completion_tokens.saturating_add(usage.completion_tokens);
                    return Ok(reply);
                }
                Err(Failure { kind: FailureKind::ToolsUnsupported, error, .. }) if !tools.is_empty() => {
                    transcript.notify(format!("{error} Until then it answers from what Almanac looks up for it."));
                    allowance.tools.clear();
                }
                Err(Failure { kind: FailureKind::Overflow { context }, .. }) if !allowance.has_shrunk => {
                    let shrunk = (fitted.tokens as f64 * SHRUNK_SHARE) as usize;
                    let floor = conversation.least_tokens();
                    allowance.tokens = context.map_or(shrunk, |context| shrunk.min(request_tokens(context))).max(floor);
                    allowance.has_shrunk = true;
                }
                Err(failure) => return Err(failure.error),
            }
        }
    }
}

fn request_tokens(context: u32) -> usize {
    (f64::from(context) * REQUEST_SHARE) as usize
}

fn failed(message: &str) -> Error {
    Error::new(ErrorCode::Model, message)
}
