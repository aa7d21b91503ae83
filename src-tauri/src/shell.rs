//! What the commands share: the engine, the active planner, and the jobs that can be stopped.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use almanac_domain::{Error, Monitor, Progress, Result, UserId};
use almanac_engine::{CancellationToken, Desk, Engine, Places};
use parking_lot::Mutex;
use tauri::ipc::Channel;

pub type State<'a> = tauri::State<'a, Shell>;

#[derive(Default)]
pub struct Shell {
    session: Mutex<Arc<Session>>,
    jobs: Mutex<HashMap<String, CancellationToken>>,
}

/// Opened by the first command, since a server may be slow to answer. A failure is kept and explained in the window:
/// trying a refused password again and again would lock the account.
#[derive(Default)]
struct Session {
    engine: OnceLock<Result<Engine>>,
    /// The page never says whose data it wants; this decides.
    planner: Mutex<Option<UserId>>,
}

impl Session {
    fn desk(&self) -> Result<Desk> {
        let engine = self.engine.get_or_init(|| {
            let engine = Engine::open(Places::find(None)?)?;
            *self.planner.lock() = engine.window_planner().ok().flatten();
            Ok(engine)
        });
        Ok(engine.clone()?.desk(self.planner.lock().clone().unwrap_or_default()))
    }
}

impl Shell {
    /// Stops every job. The next command opens whichever database is chosen by then.
    pub fn reopen(&self) {
        self.jobs.lock().drain().for_each(|(_, stop)| stop.cancel());
        *self.session.lock() = Arc::default();
    }

    fn session(&self) -> Arc<Session> {
        Arc::clone(&self.session.lock())
    }

    /// Not for the window's thread.
    pub fn desk(&self) -> Result<Desk> {
        self.session().desk()
    }

    /// Runs `work` as the active planner, off the window's thread.
    pub async fn run<T: Send + 'static>(&self, work: impl FnOnce(&Desk) -> Result<T> + Send + 'static) -> Result<T> {
        self.run_with_planner(|desk, _| work(desk)).await
    }

    /// The same, with the choice of planner to read or change.
    pub async fn run_with_planner<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Desk, &Mutex<Option<UserId>>) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let session = self.session();
        let work = move || work(&session.desk()?, &session.planner);
        tauri::async_runtime::spawn_blocking(work).await.map_err(Error::internal)?
    }

    /// The signal that [`Self::stop`] fires for the latest job of this name.
    pub fn start(&self, job: &str) -> CancellationToken {
        let stop = CancellationToken::new();
        self.jobs.lock().insert(job.to_owned(), stop.clone());
        stop
    }

    pub fn stop(&self, job: &str) {
        self.jobs.lock().remove(job).inspect(|stop| stop.cancel());
    }

    pub fn watch(&self, job: &str, progress: Channel<Progress>) -> Watch {
        Watch { progress, stop: self.start(job) }
    }
}

pub struct Watch {
    progress: Channel<Progress>,
    stop: CancellationToken,
}

impl Monitor for Watch {
    fn report(&self, progress: Progress) {
        // The page may be gone; the work is still worth finishing.
        let _ = self.progress.send(progress);
    }

    fn is_cancelled(&self) -> bool {
        self.stop.is_cancelled()
    }
}
