//! A sign of life during a slow question, for a person and never for a pipe.

use std::io::{IsTerminal, stderr};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

pub(super) fn while_solving<T>(solve: impl FnOnce() -> T) -> T {
    if !stderr().is_terminal() {
        return solve();
    }
    let (solving, finished) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            let mut shown = String::new();
            let mut seconds = 0;
            while finished.recv_timeout(Duration::from_secs(1)) == Err(RecvTimeoutError::Timeout) {
                seconds += 1;
                shown = format!("Working… {seconds} s");
                eprint!("\r{shown}");
            }
            if !shown.is_empty() {
                eprint!("\r{}\r", " ".repeat(shown.len()));
            }
        });
        // Moved in here so that it is dropped, and the thread ends, even if `solve` panics.
        let _solving = solving;
        solve()
    })
}
