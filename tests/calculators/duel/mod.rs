mod answers;
mod brute_force;
mod courage;
mod decisions;
mod figures;
mod magic;
mod meaning;
mod model;
mod notation;
mod properties;
mod shooting;
mod table_talk;

use oddjutant::{Answer, Request};

use crate::support::try_ask;

fn request(good: &str, evil: &str) -> Request {
    Request::new("duel").with("good", good).with("evil", evil)
}

#[track_caller]
fn duel(good: &str, evil: &str) -> Answer {
    try_ask(&request(good, evil)).unwrap_or_else(|refusal| panic!("{good} v {evil}: {refusal}"))
}
