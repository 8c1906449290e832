//! Six large battles beside the plain sweep, the growth with size, searches, best play, a landing and raids.

#[allow(dead_code, reason = "only the tests follow a battle into its later stages")]
#[path = "../../tests/calculators/battle/plain.rs"]
mod plain;
#[path = "../../tests/calculators/battle/plain_rules.rs"]
mod plain_rules;
#[path = "../../tests/calculators/battle/scenario.rs"]
mod scenario;

use divan::Bencher;
use oddjutant::{Budget, Request, internals};
use scenario::{GOOD, LARGE, Scenario, large};

fn time_answer(bencher: Bencher, request: &Request) {
    bencher.bench(|| oddjutant::answer(request, &Budget::default()).unwrap());
}

fn time_command(bencher: Bencher, command: &str) {
    time_answer(bencher, &command.parse().unwrap());
}

/// From typed text to the report and its JSON, with the hint about keeping a land unit.
#[divan::bench(args = LARGE)]
fn whole_answer(bencher: Bencher, name: &str) {
    time_answer(bencher, &large(name).request());
}

#[divan::bench(args = ["land100", "sea30", "sea50"], max_time = 2)]
fn good_play(bencher: Bencher, name: &str) {
    time_answer(bencher, &Scenario { losses: [vec![GOOD], vec![GOOD]], ..large(name) }.request());
}

#[divan::bench(max_time = 2)]
fn best_play_for_40_a_side_on_land(bencher: Bencher) {
    time_command(
        bencher,
        "/battle attacker:18 inf, 4 mech, 5 art, 6 tank, 3 ftr, 2 tac, 2 bmb \
         defender:26 inf, 4 art, 3 tank, 2 aa, 4 ftr, 1 bmb attacker_losses:best",
    );
}

#[divan::bench(args = LARGE)]
fn one_solve(bencher: Bencher, name: &str) {
    let request = large(name).request();
    bencher.bench(|| internals::attacker_wins(&request).unwrap());
}

#[divan::bench(args = LARGE, sample_count = 1, sample_size = 1)]
fn plain_sweep(bencher: Bencher, name: &str) {
    let scenario = large(name);
    bencher.bench(|| plain::follow(&scenario, drop));
}

#[divan::bench(args = [50, 100, 200, 300, 400, 500], max_time = 1)]
fn land_growth(bencher: Bencher, units: u32) {
    let [inf, art, tank, ftr, held] = [50, 20, 20, 10, 70].map(|percent| units * percent / 100);
    let command = format!(
        "/battle attacker:{inf} inf, {art} art, {tank} tank, {ftr} ftr \
         defender:{held} inf, {tank} tank, {ftr} ftr"
    );
    time_command(bencher, &command);
}

#[divan::bench(args = ["global", "revised"], sample_count = 3, sample_size = 1)]
fn land500_with_aa_guns_and_40_planes(bencher: Bencher, edition: &str) {
    let command = format!(
        "/battle attacker:240 inf, 110 art, 110 tank, 25 ftr, 15 bmb \
         defender:14 aa, 346 inf, 50 art, 50 tank, 40 ftr edition:{edition}"
    );
    time_command(bencher, &command);
}

#[divan::bench(sample_count = 3, sample_size = 1)]
fn sea150(bencher: Bencher) {
    let command = "/battle attacker:36 sub, 27 dd, 15 cru, 15 cv, 30 ftr, 15 bb, 12 trn \
                   defender:27 sub, 30 dd, 12 cru, 15 cv, 30 ftr, 12 bb, 24 trn edition:1942";
    time_command(bencher, command);
}

#[divan::bench(args = ["100 inf", "70 inf, 10 art, 10 tank, 10 ftr"], max_time = 1)]
fn how_many_infantry(bencher: Bencher, defender: &str) {
    time_command(bencher, &format!("/battle attacker:? inf defender:{defender}"));
}

#[divan::bench(args = ["land100", "sea30"])]
fn best_retreat(bencher: Bencher, name: &str) {
    time_answer(bencher, &large(name).request().with("retreat", "best"));
}

const BOTH_BEST: &str = "attacker_losses:best defender_losses:best";

#[divan::bench(args = ["8 a side on land", "8 a side at sea", "15 v 13 at sea", "80 a side on land"], max_time = 2)]
fn best_casualties(bencher: Bencher, name: &str) {
    let (attacker, defender, options) = match name {
        "8 a side on land" => {
            ("3 inf, 1 art, 2 tank, 1 ftr, 1 bmb", "4 inf, 1 art, 1 tank, 1 aa, 1 ftr", BOTH_BEST)
        }
        "8 a side at sea" => (
            "1 sub, 1 dd, 1 cru, 1 cv, 2 ftr, 1 tac, 1 bmb",
            "2 sub, 1 dd, 1 cru, 1 cv, 1 bb, 2 ftr",
            BOTH_BEST,
        ),
        "15 v 13 at sea" => (
            "3 sub, 2 dd, 3 cv, 1 bb, 3 ftr, 3 tac",
            "2 sub, 3 dd, 2 cv, 1 cru, 1 bb, 4 ftr",
            "attacker_losses:best",
        ),
        _ => (
            "36 inf, 14 art, 16 tank, 8 ftr, 3 tac, 3 bmb",
            "54 inf, 8 art, 8 tank, 2 aa, 6 ftr, 2 bmb",
            BOTH_BEST,
        ),
    };
    time_command(bencher, &format!("/battle attacker:{attacker} defender:{defender} {options}"));
}

#[divan::bench(max_time = 2)]
fn sixty_ipc_against_forty_units(bencher: Bencher) {
    time_command(
        bencher,
        "/battle attacker:20 inf, 5 art, 2 ftr, 60 ipc defender:30 inf, 4 art, 3 tank, 1 aa, 2 ftr",
    );
}

#[divan::bench(sample_count = 2, sample_size = 1)]
fn how_many_submarines(bencher: Bencher) {
    time_command(
        bencher,
        "/battle attacker:? sub 6 cv 12 ftr 4 bmb defender:16 sub 7 cv 14 ftr 3 bb",
    );
}

#[divan::bench(max_time = 2)]
fn sea_lion(bencher: Bencher) {
    time_command(
        bencher,
        "/battle attacker:1 bb 1 cru 1 cv 2 ftr 11 trn then 11 inf 3 art 8 tank 2 ftr 4 tac 2 bmb \
         defender:1 dd 1 cru then 19 inf 1 tank 4 aa 3 ftr, scramble 3 ftr",
    );
}

/// An ordinary raid, and the two largest.
#[divan::bench(args = ["ordinary", "100 planes a side", "100 bombers of three dice"])]
fn raid(bencher: Bencher, name: &str) {
    let raid = match name {
        "ordinary" => "attacker:3 bmb 2 ftr defender:major factory, 3 ftr, 4 damage",
        "100 planes a side" => "attacker:60 bmb 40 ftr defender:factory 50, 100 ftr edition:1942",
        _ => "attacker:100 heavy bombers defender:factory, aa edition:classic",
    };
    time_command(bencher, &format!("/raid {raid}"));
}
