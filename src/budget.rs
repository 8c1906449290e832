//! The limit on time and memory that every solver polls.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

const MEGABYTE: usize = 1_000_000;

/// How much work one question may take. The clock starts when the budget is made.
#[derive(Debug, Clone)]
pub struct Budget {
    started: Instant,
    time: Duration,
    bytes: usize,
    cancelled: Arc<AtomicBool>,
}

/// Why a solver stopped short.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Overrun {
    Time(Duration),
    Memory { megabytes: usize },
    Cancelled,
}

impl Budget {
    /// A budget of this much time and working memory.
    pub fn new(time: Duration, bytes: usize) -> Self {
        Self { started: Instant::now(), time, bytes, cancelled: Arc::default() }
    }

    /// Stops the work on this budget, and on every clone of it, at the next poll.
    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    /// Reads the clock, so call it once a row of work rather than once a number.
    pub(crate) fn poll(&self) -> Result<(), Overrun> {
        if self.cancelled.load(Ordering::Relaxed) {
            Err(Overrun::Cancelled)
        } else if self.started.elapsed() >= self.time {
            Err(Overrun::Time(self.time))
        } else {
            Ok(())
        }
    }

    /// Polls, and checks that a solver may hold `bytes` in all. Call it before allocating.
    pub(crate) fn hold(&self, bytes: usize) -> Result<(), Overrun> {
        if bytes > self.bytes {
            let megabytes = self.bytes / MEGABYTE;
            return Err(Overrun::Memory { megabytes });
        }
        self.poll()
    }
}

/// Ten seconds and 256 MB.
impl Default for Budget {
    fn default() -> Self {
        Self::new(Duration::from_secs(10), 256 * MEGABYTE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_limit_stops_the_work() {
        let spent = Budget::new(Duration::ZERO, MEGABYTE);
        assert_eq!(spent.poll(), Err(Overrun::Time(Duration::ZERO)));

        let budget = Budget::new(Duration::MAX, MEGABYTE);
        assert_eq!(budget.hold(MEGABYTE), Ok(()));
        assert_eq!(budget.hold(MEGABYTE + 1), Err(Overrun::Memory { megabytes: 1 }));

        budget.clone().cancel();
        assert_eq!(budget.poll(), Err(Overrun::Cancelled));
    }
}
