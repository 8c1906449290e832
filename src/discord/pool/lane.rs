//! A queue for a few workers, shared fairly among users.
//!
//! Each user has a few tickets, and only a job with one may queue for a worker. So the rest of one
//! user's jobs wait behind everyone else's.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use prometheus_client::metrics::gauge::Gauge;
use serenity::all::UserId;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::discord::failure::Failure;
use crate::discord::metrics::{LaneLabel, Metrics};

#[derive(Debug, Clone, Copy)]
pub(super) struct Size {
    pub workers: usize,
    /// A job that would have more than this ahead of it could not start in time, and is refused.
    pub most_ahead: usize,
    /// Jobs that may be waiting or running at once.
    pub places_for_one_user: usize,
}

pub(in crate::discord) struct Lane {
    size: Size,
    workers: Arc<Semaphore>,
    users: Mutex<HashMap<UserId, User>>,
    waiting: Gauge,
    running: Gauge,
}

struct User {
    places: usize,
    tickets: Arc<Semaphore>,
}

impl Lane {
    pub(super) fn new(lane: &'static str, size: Size, metrics: &Metrics) -> Self {
        Self {
            size,
            workers: Arc::new(Semaphore::new(size.workers)),
            users: Mutex::default(),
            waiting: metrics.queue_waiting.get_or_create(&LaneLabel { lane }).clone(),
            running: metrics.queue_running.get_or_create(&LaneLabel { lane }).clone(),
        }
    }

    pub async fn run<T: Send + 'static>(
        &self,
        user: UserId,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Failure> {
        self.join(user)?.wait().await.run(job).await
    }

    fn users(&self) -> MutexGuard<'_, HashMap<UserId, User>> {
        self.users.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn join(&self, user: UserId) -> Result<Place<'_>, Failure> {
        let (mut users, tickets) = (self.users(), self.size.workers.div_ceil(2));
        let own = users.get(&user).map_or(0, |user| user.places);
        let ahead: usize = users.values().map(|other| other.places.min(own + tickets)).sum();
        if own >= self.size.places_for_one_user || ahead > self.size.most_ahead {
            return Err(Failure::Busy);
        }
        let new = || User { places: 0, tickets: Arc::new(Semaphore::new(tickets)) };
        let own = users.entry(user).or_insert_with(new);
        own.places += 1;
        Ok(Place { lane: self, user, tickets: own.tickets.clone() })
    }
}

/// One of a lane's places, held from joining the queue until the job is done.
pub(in crate::discord) struct Place<'a> {
    lane: &'a Lane,
    user: UserId,
    tickets: Arc<Semaphore>,
}

impl Place<'_> {
    pub async fn wait(&self) -> Worker {
        let waiting = Counted::new(&self.lane.waiting);
        let take = async |from: &Arc<Semaphore>| {
            from.clone().acquire_owned().await.expect("it is never closed")
        };
        let ticket = take(&self.tickets).await;
        let worker = take(&self.lane.workers).await;
        drop(waiting);
        Worker { _permits: [worker, ticket], _running: Counted::new(&self.lane.running) }
    }
}

impl Drop for Place<'_> {
    fn drop(&mut self) {
        let mut users = self.lane.users();
        if let Some(user @ User { places: 2.., .. }) = users.remove(&self.user) {
            users.insert(self.user, User { places: user.places - 1, ..user });
        }
    }
}

pub(in crate::discord) struct Worker {
    _permits: [OwnedSemaphorePermit; 2],
    _running: Counted,
}

impl Worker {
    /// The worker goes with the job, so it stays taken even if the caller stops waiting.
    pub async fn run<T: Send + 'static>(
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
