//! `cargo bench --bench load`: the real binary under load, through the fake Discord, on Linux.
//!
//! Every run is bounded in count and time. Name scenarios to run only those: `-- steady heavy`.

#[allow(dead_code, unused_imports)]
#[path = "../tests/discord/fake/mod.rs"]
mod fake;

use std::sync::mpsc;
use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use fake::{Bot, Discord, Sent, Shown};

const USERS: u64 = 5000;
const HELD_LATENCY: Duration = Duration::from_millis(250);

/// At the size limit, on land and at sea.
const HEAVY: [&str; 2] = [
    "/battle attacker:260 inf 100 art 100 tank 30 ftr 10 bmb defender:15 aa 385 inf 50 art 50 tank",
    "/battle attacker:30 sub 30 dd 20 cru 15 cv 30 ftr 15 bb 10 trn defender:30 sub 30 dd 20 cru 15 cv 30 ftr 15 bb 10 trn rounds:50",
];

/// The four games in turn, with numbers that vary so that nothing can be remembered.
fn ordinary(index: u64) -> String {
    let some = index / 4 % 5;
    match index % 4 {
        0 => format!(
            "/duel good:F{} S4 D7 A3 W3 M2 Fate2 banner evil:F6 S6 D6 A3 W3 + F3 S3 spear",
            4 + some
        ),
        1 => format!("/activate rolls:6+ 7+ {}+ need:4", 5 + some),
        2 if index % 8 == 2 => format!(
            "/battle attacker:10 inf 10 mech 5 art {} tanks 10 bombers defender:35 inf 20 art",
            13 + some
        ),
        2 => format!(
            "/battle attacker:{} sub 1 dd 1 cv 2 ftr 1 bmb defender:2 sub 2 dd 1 cv 2 ftr 1 bb",
            1 + some
        ),
        _ => format!("/survival figure:Major Q9 attack:4x{}", 2 + some),
    }
}

fn begin(discord: &Discord, index: u64) -> Sent {
    discord.player(1 + index % USERS).begin(&ordinary(index))
}

fn resident(bot: &Bot) -> f64 {
    bot.memory("VmRSS:")
}

fn peak(bot: &Bot) -> f64 {
    bot.memory("VmHWM:")
}

#[derive(Default)]
struct Run {
    latencies: Vec<Duration>,
    unanswered: usize,
}

impl Run {
    /// Sends on the clock, whether or not the bot keeps up.
    fn at_rate(discord: &Discord, per_second: u64, seconds: u64) -> Self {
        let (sender, sent) = mpsc::channel();
        let mut run = Self::default();
        thread::scope(|scope| {
            scope.spawn(move || {
                let started = Instant::now();
                for index in 0..per_second * seconds {
                    sleep(
                        Duration::from_secs_f64(index as f64 / per_second as f64)
                            .saturating_sub(started.elapsed()),
                    );
                    sender.send(begin(discord, index)).unwrap();
                }
            });
            sent.into_iter().for_each(|sent| run.add(&discord.shown(&sent)));
        });
        run.latencies.sort();
        run
    }

    fn add(&mut self, shown: &Shown) {
        self.latencies.push(shown.took);
        self.unanswered += usize::from(!shown.has_chart());
    }

    fn percentile(&self, percent: usize) -> Duration {
        self.latencies[(self.latencies.len() * percent).div_ceil(100) - 1]
    }

    fn summary(&self) -> String {
        let (count, unanswered) = (self.latencies.len(), self.unanswered);
        format!(
            "{count} asked, {unanswered} refused, p50 {:.1?}, p99 {:.1?}",
            self.percentile(50),
            self.percentile(99)
        )
    }
}

fn idle(_: &Discord, bot: &Bot) -> String {
    sleep(Duration::from_secs(2));
    format!("{:.1} MB", resident(bot))
}

fn steady(discord: &Discord, bot: &Bot) -> String {
    format!("50 a second: {}, peak {:.1} MB", Run::at_rate(discord, 50, 20).summary(), peak(bot))
}

fn heavy(discord: &Discord, bot: &Bot) -> String {
    let (run, heavy) = thread::scope(|scope| {
        let run = scope.spawn(|| Run::at_rate(discord, 50, 20));
        sleep(Duration::from_secs(1));
        let sent: Vec<_> = (0..20)
            .map(|user| discord.player(USERS + 1 + user).begin(HEAVY[user as usize % 2]))
            .collect();
        let heavy: Vec<_> = sent.iter().map(|sent| discord.shown(sent)).collect();
        (run.join().unwrap(), heavy)
    });
    let titled = |word: &str| heavy.iter().filter(|shown| shown.title().contains(word)).count();
    let slowest = heavy.iter().map(|shown| shown.acknowledged_after).max().unwrap();
    format!(
        "50 a second: {}, peak {:.1} MB; 20 at the size limit: {} answered, {} busy, {} over budget, all acknowledged in {slowest:.1?}",
        run.summary(),
        peak(bot),
        heavy.iter().filter(|shown| shown.has_chart()).count(),
        titled("busy"),
        titled("Too big"),
    )
}

/// One user sends the two questions that hold the most memory, twice.
fn greedy(discord: &Discord, bot: &Bot) -> String {
    let side = "5x F5 S4 D5 M2 lotw banner";
    let questions = [
        "/battle attacker:75 sub 75 ftr defender:75 sub 75 ftr rounds:100".to_owned(),
        format!("/duel good:{side} evil:{side}"),
    ];
    for _ in 0..2 {
        let sent = questions.each_ref().map(|question| discord.player(1).begin(question));
        sent.iter().for_each(|sent| drop(discord.shown(sent)));
    }
    sleep(Duration::from_secs(15));
    format!("peak {:.1} MB, and {:.1} MB 15 s later", peak(bot), resident(bot))
}

fn soak(discord: &Discord, bot: &Bot) -> String {
    const ASKERS: u64 = 4;
    const ROUND: u64 = 5000;
    let megabytes = (0..10).map(|round| {
        thread::scope(|scope| {
            for asker in 0..ASKERS {
                let first = round * ROUND + asker * ROUND / ASKERS;
                scope.spawn(move || {
                    (first..first + ROUND / ASKERS).for_each(|index| {
                        assert!(discord.shown(&begin(discord, index)).has_chart())
                    })
                });
            }
        });
        format!("{:.1}", resident(bot))
    });
    format!("MB after each 5,000 of 50,000 questions: {}", megabytes.collect::<Vec<_>>().join(" "))
}

fn highest(discord: &Discord, _: &Bot) -> String {
    let rates = std::iter::successors(Some(100), |rate| Some(rate * 6 / 5)).take(24);
    let runs = rates.map(|rate| (rate, Run::at_rate(discord, rate, 5)));
    match runs
        .take_while(|(_, run)| run.unanswered == 0 && run.percentile(99) < HELD_LATENCY)
        .last()
    {
        Some((rate, run)) => format!("{rate} a second: {}", run.summary()),
        None => "under 100 a second".to_owned(),
    }
}

type Scenario = fn(&Discord, &Bot) -> String;

fn main() {
    let scenarios: [(&str, Scenario); 6] = [
        ("idle", idle),
        ("steady", steady),
        ("heavy", heavy),
        ("greedy", greedy),
        ("soak", soak),
        ("highest", highest),
    ];
    let chosen: Vec<String> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    for (name, scenario) in scenarios {
        if chosen.is_empty() || chosen.iter().any(|chosen| chosen == name) {
            let (discord, bot) = Discord::with_bot();
            // With a store in place, every question pays for a look-up.
            discord.player(1).ask("/saved add game:battle name:Moscow line:35 inf 20 art");
            println!("{name:8}{}", scenario(&discord, &bot));
        }
    }
}
