//! Slow questions, and too many of them.

use std::time::Duration;

use crate::fake::{Discord, Fault};
use crate::{ACTIVATE, ENDLESS};

#[test]
fn a_question_past_the_budget_is_deferred_and_then_refused_in_private() {
    let (discord, _bot) = Discord::with_bot();
    let refusal = discord.player(1).ask(ENDLESS);
    refusal.assert_says(&["too much work"]);
    assert!(refusal.was_deferred && refusal.is_private);
    assert_eq!(refusal.placeholder.as_deref(), Some("That could not be answered."));
}

#[test]
fn a_slow_answer_is_deferred_and_edits_the_original() {
    let (discord, _bot) = Discord::with_bot();
    discord.fail(Fault::new("PATCH @original", 500, 1));
    discord.state().download_time = Duration::from_millis(3200);
    let answer = discord.player(1).import(b"game,name,line\nbattle,Moscow,35 inf\n", "me");
    assert!(answer.was_deferred && answer.is_private && answer.acknowledged_after < answer.took);
    assert_eq!(discord.state().faults[0].times, 0);
}

#[test]
fn heavy_questions_are_shared_out_and_starve_no_one() {
    let discord = Discord::start();
    let mut bot = discord.serve(discord.bot().monitored());
    let greedy: Vec<_> = (0..3).map(|_| discord.player(1).begin(ENDLESS)).collect();
    let busy = discord.first_shown(&greedy);
    busy.assert_says(&["busy", "try again"]);
    assert!(busy.is_private);

    // Another player still has a place in the heavy lane, and ordinary questions pass them all.
    discord.player(2).begin(ENDLESS);
    let in_heavy_lane = |metrics: String| -> u32 {
        metrics
            .lines()
            .filter(|line| line.contains("\"heavy\""))
            .map(|line| line.rsplit(' ').next().unwrap().parse::<u32>().unwrap())
            .sum()
    };
    bot.wait_until("three heavy jobs", |bot| in_heavy_lane(bot.get("/metrics")) == 3);
    discord.player(1).ask(ACTIVATE).assert_says(&["4.7"]);
    assert!(in_heavy_lane(bot.get("/metrics")) >= 2);
}

#[test]
#[cfg(target_os = "linux")]
fn a_heavy_questions_memory_is_given_back() {
    let (discord, bot) = Discord::with_bot();
    discord.player(1).ask(ACTIVATE);
    let before = bot.memory("VmRSS:");
    discord.player(1).ask("/duel good:20x F5 lotw banner evil:20x F5 lotw banner");
    discord.player(1).ask("/battle attacker:45 sub 45 ftr defender:45 sub 45 ftr rounds:100");
    let (peak, after) = (bot.memory("VmHWM:"), bot.memory("VmRSS:"));
    assert!(
        peak > before + 50.0 && after < before + 15.0,
        "{before} MB, then {peak}, then {after}"
    );
}
