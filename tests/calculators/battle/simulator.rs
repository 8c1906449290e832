//! Fights sea battles with real dice, ship by ship. It shares no rule with either solver, and
//! gives hits to casualties by trying them out.

use fastrand::Rng;

use super::scenario::{Figures, Scenario, Stack};

#[derive(Debug, Clone, Copy)]
struct Unit {
    name: &'static str,
    cost: u32,
    hits_on: u32,
    has_free_hit: bool,
    is_submerged: bool,
    is_heavy: bool,
}

/// Who scored a hit.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Shot {
    Torpedo,
    UnescortedPlane,
    Gun,
}

struct Game<'a> {
    scenario: &'a Scenario,
    is_old: bool,
    dice: &'a mut Rng,
    sides: [Vec<Unit>; 2],
}

/// Cost, attack, defence, and whether it takes two hits.
fn statistics(name: &str, edition: &str) -> (u32, u32, u32, bool) {
    match (name, edition) {
        ("ftr", "classic") => (12, 3, 4, false),
        ("ftr", _) => (10, 3, 4, false),
        ("tac", _) => (11, 3, 3, false),
        ("bmb", "revised" | "classic") => (15, 4, 1, false),
        ("bmb", "balanced") => (14, 4, 1, false),
        ("bmb", _) => (12, 4, 1, false),
        ("sub", "revised" | "classic") => (8, 2, 2, false),
        ("sub", _) => (6, 2, 1, false),
        ("trn", "revised" | "classic") => (8, 0, 1, false),
        ("trn", _) => (7, 0, 0, false),
        ("dd", "revised") => (12, 3, 3, false),
        ("dd", _) => (8, 2, 2, false),
        ("cru", _) => (12, 3, 3, false),
        ("cv", "global" | "balanced") => (16, 0, 2, true),
        ("cv", "1941") => (12, 1, 2, false),
        ("cv", "revised") => (16, 1, 3, false),
        ("cv", "classic") => (18, 1, 3, false),
        ("cv", _) => (14, 1, 2, false),
        ("bb", "1941") => (16, 4, 4, true),
        ("bb", "revised" | "classic") => (24, 4, 4, edition == "revised"),
        ("bb", _) => (20, 4, 4, true),
        _ => panic!("{name} does not fight at sea"),
    }
}

fn flies(unit: &Unit) -> bool {
    ["ftr", "tac", "bmb"].contains(&unit.name)
}

fn may_strike(shot: Shot, unit: &Unit) -> bool {
    !unit.is_submerged
        && match shot {
            Shot::Torpedo => !flies(unit),
            Shot::UnescortedPlane => unit.name != "sub",
            Shot::Gun => true,
        }
}

/// Finds a shot for `victim`, moving earlier victims to other shots if need be.
fn assign(victim: Unit, shots: &mut [(Shot, Option<Unit>)], tried: &mut [bool]) -> bool {
    for index in 0..shots.len() {
        if !tried[index] && may_strike(shots[index].0, &victim) {
            tried[index] = true;
            if shots[index].1.is_none_or(|earlier| assign(earlier, shots, tried)) {
                shots[index].1 = Some(victim);
                return true;
            }
        }
    }
    false
}

/// The figures of one battle.
pub fn play(scenario: &Scenario, dice: &mut Rng) -> Figures {
    play_out(scenario, dice).0
}

/// Those, and the names of each side's survivors.
pub fn play_out(scenario: &Scenario, dice: &mut Rng) -> (Figures, [Vec<&'static str>; 2]) {
    let is_old = ["revised", "classic"].contains(&scenario.edition);
    let mut game = Game { scenario, is_old, dice, sides: Default::default() };
    let worth = |units: &[Unit]| f64::from(units.iter().map(|unit| unit.cost).sum::<u32>());
    game.deploy(1, &scenario.defender);
    let (mut attacker_lost, defender_worth) = (0.0, worth(&game.sides[1]));
    for wave in &scenario.waves {
        game.deploy(0, wave);
        game.sides[1].iter_mut().for_each(|unit| unit.is_submerged = false);
        attacker_lost += worth(&game.sides[0]);
        game.fight();
        attacker_lost += game.stranded(0) - worth(&game.sides[0]);
        if game.sides[1].is_empty() {
            break;
        }
    }
    let [attackers, defenders] = game.sides.each_ref().map(Vec::len);
    let is = |wanted| f64::from((attackers > 0, defenders > 0) == wanted);
    let outcomes = [(true, false), (false, true), (false, false), (true, true)].map(is);
    let [wins, loses, both, undecided] = outcomes;
    let defender_lost = defender_worth - worth(&game.sides[1]) + game.stranded(1);
    let figures = [
        wins,
        loses,
        both,
        undecided,
        0.0,
        attackers as f64,
        defenders as f64,
        attacker_lost,
        defender_lost,
        0.0,
    ];
    (figures, game.sides.map(|units| units.iter().map(|unit| unit.name).collect()))
}

impl Game<'_> {
    fn deploy(&mut self, side: usize, stack: &Stack) {
        let mut order = self.scenario.losses[side].clone();
        order.retain(|name| self.is_old || *name != "trn");
        order.extend(self.is_old.then_some("trn"));
        order.extend(match side {
            0 => ["sub", "dd", "ftr", "tac", "cru", "bmb", "cv", "bb", "trn"],
            _ => ["bmb", "sub", "dd", "cv", "cru", "tac", "ftr", "bb", "trn"],
        });
        let units = stack.iter().flat_map(|&(count, typed)| {
            let name = typed.rsplit(' ').next().unwrap();
            let (cost, attack, defence, is_large) = statistics(name, self.scenario.edition);
            let has = |word| self.scenario.words[side].contains(&word);
            let is_better = (name == "sub" && side == 0 && has("super subs"))
                || (name == "ftr" && (side == 1) == self.is_old && has("jets"));
            let hits_on = [attack, defence][side] + u32::from(is_better);
            let is_heavy = name == "bmb" && side == 0 && has("heavy bombers");
            let has_free_hit = is_large && name == typed;
            vec![Unit { name, cost, hits_on, has_free_hit, is_submerged: false, is_heavy }; count]
        });
        self.sides[side] = units.collect();
        self.sides[side].sort_by_key(|unit| order.iter().position(|name| *name == unit.name));
    }

    /// The cost of the planes that have nowhere to land.
    fn stranded(&self, side: usize) -> f64 {
        let units = &self.sides[side];
        let needs_to_be_whole = statistics("cv", self.scenario.edition).3;
        let decks =
            units.iter().filter(|it| it.name == "cv" && (it.has_free_hit || !needs_to_be_whole));
        let fighters =
            units.iter().filter(|unit| unit.name == "ftr").skip(side * self.scenario.scramble);
        let planes = units.iter().filter(|unit| unit.name == "tac").chain(fighters);
        let lost = planes.skip(2 * decks.count()).map(|plane| f64::from(plane.cost)).sum();
        if self.scenario.words[side].contains(&"stranded") { lost } else { 0.0 }
    }

    fn fighting(&self, side: usize) -> impl Iterator<Item = &Unit> {
        self.sides[side].iter().filter(|unit| !unit.is_submerged)
    }

    fn has_destroyer(&self, side: usize) -> bool {
        self.fighting(side).any(|unit| unit.name == "dd")
    }

    fn shot(&self, unit: &Unit, is_escorted: bool) -> Shot {
        match unit.name {
            "sub" => Shot::Torpedo,
            _ if flies(unit) && !is_escorted && !self.is_old => Shot::UnescortedPlane,
            _ => Shot::Gun,
        }
    }

    fn can_hit(&self, side: usize) -> bool {
        self.fighting(side).filter(|unit| unit.hits_on > 0).any(|unit| {
            let shot = self.shot(unit, self.has_destroyer(side));
            self.fighting(1 - side).any(|target| may_strike(shot, target))
        })
    }

    fn sink_lone_transports(&mut self) {
        if !self.is_old && self.fighting(1).all(|unit| unit.name == "trn") && self.can_hit(0) {
            self.sides[1].retain(|unit| unit.is_submerged);
        }
    }

    fn fight(&mut self) {
        for round in 0.. {
            self.sink_lone_transports();
            for side in 0..2 {
                if self.scenario.submerge[side]
                    && !self.has_destroyer(1 - side)
                    && (round > 0 || !self.is_old)
                {
                    self.sides[side]
                        .iter_mut()
                        .for_each(|unit| unit.is_submerged = unit.name == "sub");
                }
            }
            self.sink_lone_transports();
            let retreats = self.scenario.rounds == Some(round)
                || self.fighting(0).count() <= self.scenario.retreat_at;
            if (round > 0 && retreats) || !(self.can_hit(0) || self.can_hit(1)) {
                return;
            }
            let escorted = [self.has_destroyer(0), self.has_destroyer(1)];
            if self.scenario.edition == "revised" {
                self.revised_round(escorted);
                continue;
            }
            let surprise = [!escorted[1], !escorted[0] && self.scenario.edition != "classic"];
            for is_surprise in [true, false] {
                let shots = [0, 1].map(|side| {
                    self.shoot(side, escorted[side], |unit| {
                        (unit.name == "sub" && surprise[side]) == is_surprise
                    })
                });
                self.suffer(1, &shots[0]);
                self.suffer(0, &shots[1]);
            }
        }
    }

    /// Every submarine fires first. A destroyer lets the victims on its side fire before they sink.
    fn revised_round(&mut self, escorted: [bool; 2]) {
        let mut waiting = [0, 1].map(|side| self.shoot(1 - side, true, |unit| unit.name == "sub"));
        for side in (0..2).filter(|side| !escorted[*side]) {
            self.suffer(side, &std::mem::take(&mut waiting[side]));
        }
        let shots = [0, 1].map(|side| self.shoot(1 - side, true, |unit| unit.name != "sub"));
        (0..2).for_each(|side| self.suffer(side, &[&waiting[side][..], &shots[side]].concat()));
    }

    fn shoot(
        &mut self,
        side: usize,
        is_escorted: bool,
        fires: impl Fn(&Unit) -> bool,
    ) -> Vec<Shot> {
        let mut wingmen =
            self.fighting(side).filter(|unit| side == 0 && unit.name == "ftr").count();
        let mut shots = Vec::new();
        for unit in self.fighting(side).copied().filter(fires).collect::<Vec<_>>() {
            let is_paired = unit.name == "tac" && wingmen > 0;
            wingmen -= usize::from(is_paired);
            let dice = match self.scenario.edition {
                _ if !unit.is_heavy => 1,
                "classic" => 3,
                _ => 2,
            };
            let hits = (0..dice)
                .filter(|_| self.dice.u32(1..=6) <= unit.hits_on + u32::from(is_paired))
                .count();
            shots.extend(vec![
                self.shot(&unit, is_escorted);
                if self.is_old { hits } else { hits.min(1) }
            ]);
        }
        shots
    }

    fn suffer(&mut self, side: usize, shots: &[Shot]) {
        let mut shots: Vec<_> = shots.iter().map(|shot| (*shot, None)).collect();
        let mut is_hit = |unit: &Unit| {
            let mut tried = vec![false; shots.len()];
            assign(*unit, &mut shots, &mut tried)
        };
        let mut large: Vec<_> =
            self.sides[side].iter_mut().filter(|unit| unit.has_free_hit).collect();
        large.sort_by_key(|unit| unit.name != "bb");
        for unit in large {
            unit.has_free_hit = !is_hit(unit);
        }
        self.sides[side].retain(|unit| !is_hit(unit));
    }
}
