//! One turn of a chat: the question is saved, answered as a stream of events, and saved again with its answer.

mod direct;
mod recollection;

use std::sync::LazyLock;

use almanac_agent::{BuiltIn, Context, Outcome, Request, Roster};
use almanac_domain::{
    Answer, Collection, DocumentRef, Error, ErrorCode, Event, Question, Result, Turn, TurnStatus, new_id, now,
};
use almanac_search::cut;
use almanac_text::shorten;
use tokio_util::sync::CancellationToken;

use crate::{Desk, checked_text};

const MOST_MESSAGE_CHARACTERS: usize = 20_000;
const TITLE_CHARACTERS: usize = 60;

/// The first is the one that answers unless another is named.
static AGENTS: LazyLock<Roster> =
    LazyLock::new(|| serde_json::from_str(include_str!("../../agents.json")).expect("valid agents"));

impl Desk {
    /// The tools that the built-in driver would call. Runs none.
    pub fn route(&self, message: &str) -> Result<Vec<&'static str>> {
        let question = Question { text: message.to_owned(), ..Question::default() };
        self.driver()?.route(&self.request(&question)?)
    }

    /// Loads what the first answer would otherwise wait for.
    pub fn warm_up(&self) -> Result<()> {
        self.driver()?;
        self.engine.candidates.prepare(&self.shelf(Collection::Papers))
    }

    /// An error means that nothing was saved. Once the question is, any failure is part of the turn.
    /// The answer cannot draw on the turns in `unseen`.
    pub async fn ask(
        &self,
        question: Question,
        unseen: &[String],
        mut emit: impl FnMut(Event) + Send,
        stop: &CancellationToken,
    ) -> Result<Turn> {
        let (mut turn, mut request) = self.blocking(move |desk| desk.begin(&question)).await?;
        let hidden = |id: &String| DocumentRef {
            collection: Collection::Conversations,
            id: id.clone(),
            title: String::new(),
            marked: None,
        };
        request.context.except = unseen.iter().map(hidden).collect();
        emit(Event::Started { turn: Box::new(turn.clone()) });

        let mut answer = turn.answer.clone();
        let mut failed = false;
        let mut record = |event: Event| {
            failed |= matches!(event, Event::Error { .. });
            answer.apply(&event);
            emit(event);
        };
        let outcome = self.answer(request, &mut record, stop).await;
        let stopped = outcome.as_ref().is_err_and(|error| error.code == ErrorCode::Cancelled);
        let Outcome { found, topic, memory_changes } = outcome.unwrap_or_else(|error| {
            if !stopped {
                record(Event::Error { error });
            }
            Outcome::default()
        });
        turn.answer = Answer { found, topic, memory_changes, ..answer };
        turn.status = match (stopped, failed) {
            (true, _) => TurnStatus::Stopped,
            (_, true) => TurnStatus::Failed,
            _ => TurnStatus::Complete,
        };
        let turn = self.blocking(move |desk| desk.finish(&turn).map(|()| turn)).await?;
        emit(Event::Done { turn: Box::new(turn.clone()) });
        Ok(turn)
    }

    async fn answer(
        &self,
        request: Request,
        emit: &mut (dyn FnMut(Event) + Send),
        stop: &CancellationToken,
    ) -> Result<Outcome> {
        let (direct, request) = self.blocking(move |desk| Ok((desk.answer_directly(&request)?, request))).await?;
        if let Some((text, outcome)) = direct {
            emit(Event::Text { text });
            return Ok(outcome);
        }
        let driver = stop.run_until_cancelled(self.blocking(Self::driver)).await.ok_or_else(Error::cancelled)??;
        driver.answer(request, emit, stop).await
    }

    fn driver(&self) -> Result<BuiltIn> {
        let toolbox = self.toolbox();
        Ok(BuiltIn { router: self.engine.router(&toolbox)?, toolbox })
    }

    fn request(&self, question: &Question) -> Result<Request> {
        let message = checked_text("A message", &question.text, MOST_MESSAGE_CHARACTERS)?;
        Ok(Request {
            planner: self.planner.clone(),
            reach: AGENTS.reach(question.agent.as_deref())?,
            history: question.thread.as_deref().map(|thread| self.turns(thread)).transpose()?.unwrap_or_default(),
            memories: self.memories()?,
            context: Context {
                message: Some(message.clone()),
                thread: question.thread.clone(),
                about: question.about.clone(),
                except: Vec::new(),
            },
            message,
        })
    }

    /// Saves the question, so that a crash leaves it in its thread, marked as incomplete.
    fn begin(&self, question: &Question) -> Result<(Turn, Request)> {
        let mut request = self.request(question)?;
        let turn = Turn {
            id: new_id(),
            thread: request.context.thread.get_or_insert_with(new_id).clone(),
            question: request.message.clone(),
            about: question.about.clone(),
            asked_at: now(),
            status: TurnStatus::Incomplete,
            answer: Answer { switch_to: self.other_planner(&request.message)?, ..Answer::default() },
        };
        self.write(|records| {
            if question.thread.is_none() {
                records.add_thread(&self.planner, &turn.thread, &shorten(&turn.question, TITLE_CHARACTERS))?;
            }
            records.add_turn(&self.planner, &turn)
        })?;
        Ok((turn, request))
    }

    /// Only now does the turn join the past conversations, so an answer never retrieves itself.
    fn finish(&self, turn: &Turn) -> Result<()> {
        self.write(|records| {
            records.update_turn(&self.planner, turn)?;
            let still_there = records.thread(&self.planner, &turn.thread)?.is_some();
            if let Some(document) = recollection::of(turn).filter(|_| still_there) {
                let passages = cut(Collection::Conversations, &document);
                records.save_documents(&self.shelf(Collection::Conversations), &[(document, passages)])?;
            }
            Ok(())
        })?;
        let tools: Vec<&str> = turn.answer.steps.iter().map(|step| step.name.as_str()).collect();
        tracing::info!(?tools, status = ?turn.status, citations = turn.answer.citations.len(), "answered");
        // The answer is saved whatever happens here, and the passage stays in the queue.
        if let Err(error) = self.engine.embed_if_few() {
            tracing::warn!(code = ?error.code, "could not embed a turn");
        }
        Ok(())
    }

    async fn blocking<T: Send + 'static>(&self, work: impl FnOnce(&Self) -> Result<T> + Send + 'static) -> Result<T> {
        let desk = self.clone();
        tokio::task::spawn_blocking(move || work(&desk)).await.map_err(Error::internal)?
    }
}
