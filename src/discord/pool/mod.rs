//! Runs blocking work off the async threads, in lanes that are each bounded.
//!
//! No one guesses how heavy a question is. It starts in the quick lane on a small budget, and
//! each time it outruns a budget it starts again in a slower lane with a larger one. So heavy
//! questions queue only behind each other.

mod lane;

use std::num::NonZero;
use std::sync::Arc;
use std::thread::available_parallelism;
use std::time::Duration;

use serenity::all::UserId;

use self::lane::{Lane, Size};
use super::failure::Failure;
use super::metrics::Metrics;
use crate::budget::Budget;
use crate::notation::Refusal;

/// Each can take the whole time budget.
const MOST_HEAVY_TURNS_TO_WAIT: usize = 3;

pub(super) struct Pool {
    /// From the quickest to the one with the whole budget.
    solving: [SolvingLane; 3],
    /// Reads names and defaults for a question.
    pub lookup: Lane,
    /// Runs `saved` and `/defaults`, which can take seconds.
    pub store: Lane,
}

struct SolvingLane {
    lane: Lane,
    budget: fn() -> Budget,
}

impl Pool {
    pub fn new(metrics: &Metrics) -> Self {
        // A core is left for everything else, and each heavy worker may hold the whole memory budget.
        Self::with((available_parallelism().map_or(1, NonZero::get) / 2).clamp(1, 4), metrics)
    }

    fn with(heavy_workers: usize, metrics: &Metrics) -> Self {
        let lane = |name, workers, most_ahead, places_for_one_user| {
            Lane::new(name, Size { workers, most_ahead, places_for_one_user }, metrics)
        };
        Self {
            solving: [
                SolvingLane {
                    lane: lane("quick", 6, 512, 64),
                    // Good play in an everyday sea battle must fit, even on a busy machine.
                    budget: || Budget::new(Duration::from_millis(100), 6_000_000),
                },
                SolvingLane {
                    lane: lane("medium", 2, 32, 8),
                    budget: || Budget::new(Duration::from_millis(400), 24_000_000),
                },
                SolvingLane {
                    lane: lane("heavy", heavy_workers, MOST_HEAVY_TURNS_TO_WAIT * heavy_workers, 2),
                    budget: Budget::default,
                },
            ],
            lookup: lane("lookup", 4, 512, 64),
            store: lane("store", 2, 64, 16),
        }
    }

    pub async fn solve<T: Send + 'static>(
        &self,
        user: UserId,
        job: impl Fn(&Budget) -> Result<T, Refusal> + Send + Sync + 'static,
    ) -> Result<T, Failure> {
        let job = Arc::new(job);
        let mut outcome = Err(Failure::Busy);
        for (index, SolvingLane { lane, budget }) in self.solving.iter().enumerate() {
            let place = lane.join(user)?;
            let worker = place.wait().await;
            let budget = CancelOnDrop(budget());
            let (job, polled) = (job.clone(), budget.0.clone());
            let run = move || {
                let result = job(&polled);
                // Left alone, an idle bot would keep what a large question freed. The quick lane
                // holds too little to be worth the time.
                if index > 0 {
                    mimalloc::collect(true);
                }
                result
            };
            match worker.run(run).await? {
                Err(refusal) if refusal.is_over_budget() => outcome = Err(refusal.into()),
                done => return Ok(done?),
            }
        }
        outcome
    }
}

/// Stops a solver once no one waits for its answer.
struct CancelOnDrop(Budget);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

#[cfg(test)]
mod tests;
