//! What the commands share: the engine, the active planner, and the jobs that can be stopped.

use std::collections::HashMap;

use almanac_domain::{Error, Monitor, Progress, Result, UserId};
use almanac_engine::{CancellationToken, Desk, Engine, Places, log_to_home};
use parking_lot::Mutex;
use tauri::ipc::Channel;

pub type State<'a> = tauri::State<'a, Shell>;

pub struct Shell {
    /// A home that cannot be opened is explained in the window, so the error is kept.
    engine: Result<Engine>,
    /// The page never says whose data it wants; this decides.
    pub planner: Mutex<Option<UserId>>,
    jobs: Mutex<HashMap<String, CancellationToken>>,
}

impl Shell {
    pub fn open() -> Self {
        let engine = Places::find(None).inspect(log_to_home).and_then(Engine::open);
        let planner = engine.as_ref().ok().and_then(|engine| engine.window_planner().ok().flatten());
        Self { engine, planner: Mutex::new(planner), jobs: Mutex::default() }
    }

    pub fn desk(&self) -> Result<Desk> {
        Ok(self.engine.clone()?.desk(self.planner.lock().clone().unwrap_or_default()))
    }

    /// Runs `work` as the active planner, off the window's thread.
    pub async fn run<T: Send + 'static>(&self, work: impl FnOnce(&Desk) -> Result<T> + Send + 'static) -> Result<T> {
        let desk = self.desk()?;
        tauri::async_runtime::spawn_blocking(move || work(&desk)).await.map_err(Error::internal)?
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
