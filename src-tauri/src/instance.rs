//! One window for each home. A second launch brings the first to the front.

use std::fs::{self, File, TryLockError};
use std::path::Path;
use std::time::{Duration, Instant};

use tauri::{AppHandle, Manager};

const LOCK: &str = "window.lock";
/// The second launch leaves this file. A file works where there is no session bus, and is as private as the home.
const KNOCK: &str = "window.knock";
const LISTEN_EVERY: Duration = Duration::from_millis(500);
const WAIT_FOR_ANSWER: Duration = Duration::from_secs(15);

pub enum Launch {
    /// With the lock, to be held until the program ends. A home that cannot be locked explains itself in the window.
    First(Option<File>),
    Second,
}

pub fn acquire(home: &Path) -> Launch {
    let Ok(lock) = File::create(home.join(LOCK)) else { return Launch::First(None) };
    // The lock's holder may be on its way out, so only an answer shows that there is a window.
    let (knock, start) = (home.join(KNOCK), Instant::now());
    let mut has_knocked = false;
    while matches!(lock.try_lock(), Err(TryLockError::WouldBlock)) {
        if has_knocked && !knock.exists() || start.elapsed() > WAIT_FOR_ANSWER {
            return Launch::Second;
        }
        has_knocked = has_knocked || File::create(&knock).is_ok();
        std::thread::sleep(LISTEN_EVERY / 10);
    }
    Launch::First(Some(lock))
}

pub fn answer_knocks(app: AppHandle, home: &Path) {
    let knock = home.join(KNOCK);
    std::thread::spawn(move || {
        loop {
            std::thread::sleep(LISTEN_EVERY);
            if let Some(window) = fs::remove_file(&knock).ok().and_then(|()| app.get_webview_window("main")) {
                let _ = window.unminimize().and_then(|()| window.set_focus());
            }
        }
    });
}
