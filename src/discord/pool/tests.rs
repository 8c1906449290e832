use std::sync::{Mutex, mpsc};

use futures_util::future::join_all;

use super::*;
use crate::discord::metrics::LaneLabel;

const USER: UserId = UserId::new(1);

#[tokio::test]
async fn a_question_that_outruns_one_lane_is_finished_in_the_next() {
    let pool = Pool::new(&Metrics::new());
    let tries = Arc::new(Mutex::new(0));
    let needing = |bytes: usize| {
        let tries = tries.clone();
        pool.solve(USER, move |budget| {
            *tries.lock().unwrap() += 1;
            Ok(budget.hold::<u8>(bytes).map(drop)?)
        })
    };
    assert!(needing(100_000_000).await.is_ok());
    assert_eq!(*tries.lock().unwrap(), 3);
    let too_big = needing(300_000_000).await;
    assert!(matches!(too_big, Err(Failure::Refused { refusal, .. }) if refusal.is_over_budget()));
}

#[tokio::test]
async fn a_panic_costs_no_worker_and_no_place() {
    let lane = Lane::new(
        "test",
        Size { workers: 1, most_ahead: 0, places_for_one_user: 1 },
        &Metrics::new(),
    );
    assert!(matches!(lane.run::<()>(USER, || panic!("on purpose")).await, Err(Failure::Panicked)));
    assert_eq!(lane.run(USER, || 7).await.unwrap(), 7);
}

#[test]
fn a_job_is_refused_if_too_many_would_go_before_it() {
    let size = Size { workers: 1, most_ahead: 2, places_for_one_user: 2 };
    let lane = Lane::new("test", size, &Metrics::new());
    let join = |user| lane.join(UserId::new(user));
    let mut places = vec![join(1).unwrap(), join(1).unwrap()];
    assert!(join(1).is_err());
    // These two go before the first user's second job, so it is not counted against them.
    places.extend([join(2).unwrap(), join(3).unwrap()]);
    assert!(join(4).is_err() && join(3).is_err());
    places.pop();
    assert!(join(4).is_ok());
}

#[tokio::test]
async fn a_flood_of_heavy_questions_goes_behind_a_light_one_and_another_users_heavy_one() {
    let metrics = Metrics::new();
    let pool = Pool::with(1, &metrics);
    let (release, released) = mpsc::channel::<()>();
    let (released, finished) = (Arc::new(Mutex::new(released)), Arc::new(Mutex::new(Vec::new())));
    let ask = |user: u64, name: &'static str, bytes: usize| {
        let (released, finished) = (released.clone(), finished.clone());
        pool.solve(UserId::new(user), move |budget| {
            budget.hold::<u8>(bytes)?;
            if bytes > 0 {
                // It returns once the sender is dropped.
                let _ = released.lock().unwrap().recv();
            }
            finished.lock().unwrap().push(name);
            Ok(())
        })
    };
    let until_waiting = async |count| {
        let heavy = metrics.queue_waiting.get_or_create(&LaneLabel { lane: "heavy" }).clone();
        while heavy.get() < count {
            tokio::task::yield_now().await;
        }
    };
    let heavy = 100_000_000;
    let flood = join_all((0..2).map(|_| ask(1, "flood", heavy)));
    let others = async {
        until_waiting(1).await;
        assert!(matches!(ask(1, "flood", heavy).await, Err(Failure::Busy)));
        let light = async {
            until_waiting(2).await;
            ask(3, "light", 0).await.unwrap();
            drop(release);
        };
        tokio::join!(ask(2, "heavy", heavy), light)
    };
    let _ = tokio::join!(flood, others);
    assert_eq!(*finished.lock().unwrap(), ["light", "flood", "heavy", "flood"]);
}
