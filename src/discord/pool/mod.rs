//! Runs blocking work off the async threads, in lanes that are each bounded.
//!
//! No one guesses how heavy a question is. It starts in the quick lane on a small budget, and
//! each time it outruns a budget it starts again in a slower lane with a larger one. So heavy
//! questions queue only behind each other.

mod allocator;

use std::collections::HashMap;
use std::num::NonZero;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::available_parallelism;
use std::time::Duration;

use prometheus_client::metrics::gauge::Gauge;
use serenity::all::UserId;
use tokio::sync::Semaphore;

use super::failure::Failure;
use super::metrics::{LaneLabel, Metrics};
use crate::budget::Budget;
use crate::notation::Refusal;

#[derive(Debug, Clone, Copy)]
struct Size {
    workers: usize,
    /// Jobs that may be waiting or running at once.
    places: usize,
    places_for_one_user: usize,
}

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

pub(super) struct Lane {
    size: Size,
    workers: Arc<Semaphore>,
    taken: Mutex<HashMap<UserId, usize>>,
    waiting: Gauge,
    running: Gauge,
}

impl Pool {
    pub fn new(metrics: &Metrics) -> Self {
        let lane = |name, workers, places, places_for_one_user| {
            Lane::new(name, Size { workers, places, places_for_one_user }, metrics)
        };
        allocator::configure();
        // A core is left for everything else, and each heavy worker may hold the whole memory budget.
        let heavy_workers = (available_parallelism().map_or(1, NonZero::get) / 2).clamp(1, 4);
        Self {
            solving: [
                SolvingLane {
                    lane: lane("quick", 6, 512, 64),
                    budget: || Budget::new(Duration::from_millis(25), 6_000_000),
                },
                SolvingLane {
                    lane: lane("medium", 2, 32, 8),
                    budget: || Budget::new(Duration::from_millis(400), 24_000_000),
                },
                SolvingLane {
                    lane: lane("heavy", heavy_workers, 8 * heavy_workers, 2),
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
                // The quick lane holds too little to be worth the time.
                if index > 0 {
                    allocator::release_free_memory();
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

impl Lane {
    fn new(lane: &'static str, size: Size, metrics: &Metrics) -> Self {
        Self {
            size,
            workers: Arc::new(Semaphore::new(size.workers)),
            taken: Mutex::default(),
            waiting: metrics.queue_waiting.get_or_create(&LaneLabel { lane }).clone(),
            running: metrics.queue_running.get_or_create(&LaneLabel { lane }).clone(),
        }
    }

    pub async fn run<T: Send + 'static>(
        &self,
        user: UserId,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Failure> {
        self.join(user)?.run(job).await
    }

    fn taken(&self) -> MutexGuard<'_, HashMap<UserId, usize>> {
        self.taken.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn join(&self, user: UserId) -> Result<Place<'_>, Failure> {
        let mut taken = self.taken();
        let has_own_share =
            taken.get(&user).is_some_and(|own| *own >= self.size.places_for_one_user);
        if has_own_share || taken.values().sum::<usize>() >= self.size.places {
            return Err(Failure::Busy);
        }
        *taken.entry(user).or_default() += 1;
        Ok(Place { lane: self, user })
    }
}

/// One of a lane's places, held from joining the queue until the job is done.
pub(super) struct Place<'a> {
    lane: &'a Lane,
    user: UserId,
}

impl Place<'_> {
    pub async fn run<T: Send + 'static>(
        self,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Failure> {
        self.wait().await.run(job).await
    }

    async fn wait(&self) -> Worker {
        let waiting = Counted::new(&self.lane.waiting);
        let permit =
            self.lane.workers.clone().acquire_owned().await.expect("the semaphore is never closed");
        drop(waiting);
        Worker { _permit: permit, _running: Counted::new(&self.lane.running) }
    }
}

impl Drop for Place<'_> {
    fn drop(&mut self) {
        let mut taken = self.lane.taken();
        if let Some(more @ 2..) = taken.remove(&self.user) {
            taken.insert(self.user, more - 1);
        }
    }
}

struct Worker {
    _permit: tokio::sync::OwnedSemaphorePermit,
    _running: Counted,
}

impl Worker {
    /// The worker goes with the job, so it stays taken even if the caller stops waiting.
    async fn run<T: Send + 'static>(
        self,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Failure> {
        let done = tokio::task::spawn_blocking(move || {
            let _worker = self;
            job()
        });
        done.await.map_err(|_| Failure::Panicked)
    }
}

/// One on a gauge, for as long as it lives.
struct Counted(Gauge);

impl Counted {
    fn new(gauge: &Gauge) -> Self {
        gauge.inc();
        Self(gauge.clone())
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        self.0.dec();
    }
}

#[cfg(test)]
mod tests;
