//! The gateway dropping, refusing and sharding, and the bot stopping.

use std::time::Duration;

use serde_json::json;

use crate::fake::{Discord, Order};
use crate::{ACTIVATE, ENDLESS};

#[test]
fn a_dropped_connection_is_resumed() {
    let (discord, _bot) = Discord::with_bot();
    let drops = [
        Order::Cut,
        Order::Close(None),
        Order::Close(Some(1000)),
        Order::Close(Some(4000)),
        Order::Send(json!({ "op": 7 })),
    ];
    discord.player(1).ask(ACTIVATE);
    for order in drops {
        discord.end_connections(order);
        discord.player(1).ask(ACTIVATE).assert_says(&["4.7"]);
    }
    let state = discord.state();
    assert_eq!((state.identifies.len(), state.resumes.len()), (1, 5));
    assert_eq!(
        (&state.resumes[0]["session_id"], &state.resumes[0]["seq"]),
        (&json!("session-1"), &json!(2))
    );
}

#[test]
fn a_lost_session_is_identified_afresh() {
    let (discord, _bot) = Discord::with_bot();
    discord.end_connections(Order::Send(json!({ "op": 9, "d": false })));
    discord.player(1).ask(ACTIVATE).assert_says(&["4.7"]);
    let state = discord.state();
    assert_eq!((state.identifies.len(), state.resumes.len()), (2, 0));
    assert!(
        state.connections[1] - state.connections[0] > Duration::from_secs(4),
        "Discord allows one identify in 5 s"
    );
}

#[test]
fn unacknowledged_heartbeats_end_the_connection() {
    let discord = Discord::start();
    discord.state().heartbeat_milliseconds = Some(100);
    let _bot = discord.serve(discord.bot());
    discord.state().heartbeat_milliseconds = None;
    discord.state().ignores_heartbeats = true;
    discord.wait_for("a resume", |state| state.resumes.first().cloned());
    discord.state().ignores_heartbeats = false;
    discord.player(1).ask(ACTIVATE).assert_says(&["4.7"]);
}

#[test]
fn reconnecting_backs_off_and_gives_up_on_a_session_that_never_resumes() {
    let (discord, _bot) = Discord::with_bot();
    discord.state().closes_with = Some(4000);
    discord.end_connections(Order::Cut);
    let tries =
        discord.wait_for("four more tries", |state| state.connections.get(1..5).map(<[_]>::to_vec));
    for (pair, least) in tries.windows(2).zip([500, 1000, 2000]) {
        assert!(pair[1] - pair[0] >= Duration::from_millis(least));
    }
    discord.wait_for("a second identify", |state| state.identifies.get(1).cloned());
    assert_eq!(discord.state().resumes.len(), 3);
}

/// rustls panics here if the build enables no crypto provider, or two.
#[test]
fn a_secure_gateway_gets_as_far_as_the_tls_handshake() {
    let discord = Discord::start();
    discord.state().feigns_tls = true;
    discord.bot().start().wait_for_log("received corrupt message");
}

#[test]
fn a_fatal_close_exits_with_its_cause() {
    for (code, cause) in [
        (4004, "rejected the token"),
        (4010, "4010"),
        (4011, "4011"),
        (4012, "4012"),
        (4013, "4013"),
        (4014, "4014"),
    ] {
        let discord = Discord::start();
        discord.state().closes_with = Some(code);
        let mut bot = discord.bot().start();
        assert_eq!(bot.wait_for_exit().code(), Some(1));
        assert!(bot.log().contains(cause), "{}", bot.log());
        assert_eq!(discord.state().identifies.len(), 1);
    }
}

#[test]
fn it_carries_the_recommended_shards_or_the_range_it_is_given() {
    for (setting, expected) in
        [("", json!([[0, 3], [1, 3], [2, 3]])), ("4-5/8", json!([[4, 8], [5, 8]]))]
    {
        let discord = Discord::start();
        discord.state().recommended_shards = Some(3);
        let _bot = discord.bot().with("ODDJUTANT_SHARDS", setting).start();
        let mut shards = discord.wait_for("every shard", |state| {
            let shards: Vec<_> =
                state.identifies.iter().map(|identify| identify["shard"].clone()).collect();
            (shards.len() == expected.as_array().unwrap().len()).then_some(shards)
        });
        shards.sort_by_key(|shard| shard[0].as_u64());
        assert_eq!(json!(shards), expected);
    }
}

#[test]
fn it_waits_rather_than_identify_once_too_often() {
    let discord = Discord::start();
    discord.state().identifies_are_spent = true;
    let mut bot = discord.bot().start();
    bot.wait_for_log("identifies are spent");
    std::thread::sleep(Duration::from_millis(200));
    bot.terminate();
    assert_eq!(bot.wait_for_exit().code(), Some(0));
    assert!(discord.state().connections.is_empty());
}

#[test]
fn sigterm_finishes_what_it_can_and_tells_the_rest_to_try_again() {
    let (discord, mut bot) = Discord::with_bot();
    let endless = discord.player(1).begin(ENDLESS);
    discord.wait_for("a deferral", |state| state.is_acknowledged(&endless).then_some(()));
    // Its first reply is turned away, so this one is still in hand when the signal comes.
    discord.fail(crate::fake::Fault::new("POST callback", 429, 1));
    let nearly_done = discord.player(2).begin(ACTIVATE);
    bot.wait_for_log("tried again");
    bot.terminate();
    bot.wait_for_log("stopping");

    let latecomer = discord.player(3).ask(ACTIVATE);
    discord.shown(&nearly_done).assert_says(&["4.7"]);
    for shown in [latecomer, discord.shown(&endless)] {
        shown.assert_says(&["restarting", "try again"]);
        assert!(shown.is_private && !shown.left_a_deferral);
    }
    assert_eq!(bot.wait_for_exit().code(), Some(0));
}

#[test]
fn sigterm_exits_cleanly_with_the_gateway_down() {
    let (discord, mut bot) = Discord::with_bot();
    discord.state().gateway_is_down = true;
    discord.end_connections(Order::Cut);
    discord.wait_for("a failed try", |state| state.connections.get(1).copied());
    bot.terminate();
    assert_eq!(bot.wait_for_exit().code(), Some(0));
}
