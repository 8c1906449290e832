use super::*;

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
    let lane =
        Lane::new("test", Size { workers: 1, places: 1, places_for_one_user: 1 }, &Metrics::new());
    assert!(matches!(lane.run::<()>(USER, || panic!("on purpose")).await, Err(Failure::Panicked)));
    assert_eq!(lane.run(USER, || 7).await.unwrap(), 7);
    assert!(lane.taken().is_empty());
}

#[test]
fn places_are_bounded_in_all_and_for_each_user() {
    let lane =
        Lane::new("test", Size { workers: 1, places: 3, places_for_one_user: 2 }, &Metrics::new());
    let join = |user| lane.join(UserId::new(user));
    let mut places = vec![join(1).unwrap(), join(1).unwrap()];
    assert!(join(1).is_err());
    places.push(join(2).unwrap());
    assert!(join(3).is_err());
    places.remove(0);
    assert!(join(1).is_ok());
}
