//! Best play by plain recursion over lists of pieces. It tries every set of casualties, and shares
//! no code with the solver.

use std::collections::HashMap;

use super::plain_rules::{ATTACKER, ByReach, DECK, DEFENDER, FREE_HIT, Line, Piece};
use super::scenario::Scenario;

type Lines = [Line; 2];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
struct Moment {
    wave: usize,
    fought: usize,
}

/// What the landing is worth after each ending of its sea battle.
type Onward<'a> = &'a mut dyn FnMut(&Lines) -> f64;

struct Minimax<'a, 'b> {
    /// For each wave.
    scenarios: &'a [Scenario],
    onward: Option<Onward<'b>>,
    before_round: HashMap<(Lines, Moment), f64>,
    /// By whether each side has struck first, too.
    after_first_strike: HashMap<(Lines, Moment, [bool; 2]), f64>,
}

/// The attacker's figure for the scenario's aim.
pub fn value(scenario: &Scenario, onward: Option<Onward>) -> f64 {
    let scenarios: Vec<_> = (0..scenario.waves.len()).map(|wave| scenario.in_wave(wave)).collect();
    let (before_round, after_first_strike) = Default::default();
    Minimax { scenarios: &scenarios, onward, before_round, after_first_strike }
        .wave(0, &scenario.line(&scenario.defender, DEFENDER))
}

fn best(side: usize, values: impl Iterator<Item = f64>) -> f64 {
    values.reduce(if side == ATTACKER { f64::max } else { f64::min }).unwrap()
}

/// Every way to lose `count` of the pieces that `may_go`.
fn ways_to_lose(line: &Line, count: usize, may_go: &dyn Fn(&Piece) -> bool) -> Vec<Line> {
    (0..count).fold(vec![line.clone()], |lines, _| {
        let mut next = Vec::new();
        for line in &lines {
            for piece in line.pieces.iter().filter(|piece| may_go(piece)) {
                let left = line.without(1, |other| other.name == piece.name);
                if !next.contains(&left) {
                    next.push(left);
                }
            }
        }
        next
    })
}

impl<'a> Minimax<'a, '_> {
    /// For the rules that are the same in every wave.
    fn scenario(&self) -> &'a Scenario {
        &self.scenarios[0]
    }

    fn picks(&self, side: usize) -> bool {
        self.scenario().losses[side] == ["best"]
    }

    fn wave(&mut self, wave: usize, defender: &Line) -> f64 {
        let scenario = self.scenario();
        let whole = scenario.line(&scenario.waves[wave], ATTACKER);
        let mut total = 0.0;
        for (usual, chance) in scenario.aa_fire(&whole, defender, wave) {
            let options = match self.picks(ATTACKER)
                && !matches!(scenario.edition, "anniversary" | "revised")
            {
                true => {
                    ways_to_lose(&whole, whole.pieces.len() - usual.pieces.len(), &Piece::is_plane)
                }
                false => vec![usual],
            };
            let each = options.into_iter().map(|attacker| {
                let fires_early = scenario.edition == "revised" && !attacker.pieces.is_empty();
                let ships =
                    if fires_early { scenario.bombardment(&scenario.waves[wave]) } else { vec![] };
                self.exchange(
                    &[attacker, defender.clone()],
                    &Default::default(),
                    &ships,
                    &mut |this, left| this.before_round(left, Moment { wave, fought: 0 }),
                )
            });
            total += chance * best(ATTACKER, each);
        }
        total
    }

    fn ending(&mut self, lines: &Lines, wave: usize) -> f64 {
        let (scenario, [attacker, defender]) = (self.scenario(), lines);
        let is_profit = scenario.aim == "profit" || scenario.retreat == "best";
        let own_losses =
            if is_profit { scenario.lost(&scenario.waves[wave], ATTACKER, attacker) } else { 0.0 };
        let captures = defender.survivors() == 0 && attacker.pieces.iter().any(Piece::is_land);
        let is_over = if scenario.is_at_sea { defender.survivors() == 0 } else { captures };
        if !is_over && wave + 1 < scenario.waves.len() {
            return self.wave(wave + 1, &scenario.reinforced(defender, wave + 1)) - own_losses;
        }
        let swing = scenario.lost(&scenario.garrison(wave), DEFENDER, defender) - own_losses;
        if let Some(onward) = &mut self.onward {
            return onward(lines) + if is_profit { swing } else { 0.0 };
        }
        match scenario.aim {
            _ if is_profit => {
                let territory = if captures { scenario.territory.unwrap_or(0) } else { 0 };
                swing + f64::from(territory)
            }
            "win" => f64::from(attacker.survivors() > 0 && defender.survivors() == 0),
            _ if scenario.is_at_sea => f64::from(
                attacker.survivors() > 0 && defender.in_the_fight() == defender.count("sub"),
            ),
            _ => f64::from(captures),
        }
    }

    fn before_round(&mut self, lines: Lines, now: Moment) -> f64 {
        if let Some(value) = self.before_round.get(&(lines.clone(), now)) {
            return *value;
        }
        let scenario = &self.scenarios[now.wave];
        let value = if let Some(settled) = scenario.settled(lines.each_ref(), now.fought) {
            self.before_round(settled, now)
        } else if scenario.is_over(lines.each_ref(), now.fought) {
            self.ending(&lines, now.wave)
        } else {
            // Staying is worth a + b × (the value of coming back here), so two trials give a and b.
            let [a, a_and_b] = [0.0, 1.0].map(|back| self.round(&lines, now, back));
            let staying = a / (1.0 - (a_and_b - a));
            match scenario.withdrawn(&lines[ATTACKER]) {
                _ if scenario.retreat != "best" || now.fought == 0 => staying,
                Some(left) => staying.max(self.before_round([left, lines[DEFENDER].clone()], now)),
                None if scenario.can_all_leave(&lines[ATTACKER]) => {
                    staying.max(self.ending(&lines, now.wave))
                }
                None => staying,
            }
        };
        self.before_round.insert((lines, now), value);
        value
    }

    /// One round, where coming `back` to the same state is worth what is given.
    fn round(&mut self, lines: &Lines, now: Moment, back: f64) -> f64 {
        let submarine = Piece { name: "sub", ..FREE_HIT };
        let is_early = [ATTACKER, DEFENDER]
            .map(|side| self.scenario().strikes_first(lines.each_ref(), side, &submarine));
        let dice = self.dice(lines, |side, piece| is_early[side] && piece.name == "sub");
        self.exchange(lines, &dice, &[], &mut |this, struck| {
            let struck = [ATTACKER, DEFENDER].map(|side| {
                let left = struck[side].clone();
                let is_late = this.scenario().fires_from_the_grave(lines.each_ref(), side);
                if is_late { left.sinking_since(&lines[side]) } else { left }
            });
            let key = (struck.clone(), now, is_early);
            if struck == *lines {
                return this.general_fire(&struck, now, is_early, Some(back));
            } else if !this.after_first_strike.contains_key(&key) {
                let value = this.general_fire(&struck, now, is_early, None);
                this.after_first_strike.insert(key.clone(), value);
            }
            this.after_first_strike[&key]
        })
    }

    fn general_fire(
        &mut self,
        lines: &Lines,
        now: Moment,
        is_early: [bool; 2],
        back: Option<f64>,
    ) -> f64 {
        let scenario = self.scenario();
        let dice = self.dice(lines, |side, piece| !(is_early[side] && piece.name == "sub"));
        let bombards = now.fought == 0 && scenario.edition != "revised";
        let ships = if bombards { scenario.bombardment(&scenario.waves[now.wave]) } else { vec![] };
        let next = Moment { fought: scenario.rounds.unwrap_or(1).min(now.fought + 1), ..now };
        self.exchange(lines, &dice, &ships, &mut |this, left| match back {
            Some(back) if next == now && left == *lines => back,
            _ => this.before_round(left, next),
        })
    }

    fn dice(
        &self,
        lines: &Lines,
        fires: impl Fn(usize, &Piece) -> bool,
    ) -> [ByReach<Vec<usize>>; 2] {
        [ATTACKER, DEFENDER].map(|side| {
            self.scenario().dice(&lines[side], &lines[1 - side], side, |piece| fires(side, piece))
        })
    }

    fn exchange(
        &mut self,
        lines: &Lines,
        dice: &[ByReach<Vec<usize>>; 2],
        ships: &[usize],
        then: &mut dyn FnMut(&mut Self, Lines) -> f64,
    ) -> f64 {
        let [attackers, defenders] = [ATTACKER, DEFENDER].map(|side| {
            let ships = if side == DEFENDER { ships } else { &[] };
            self.choices(&lines[side], side, &self.scenario().rolls(&dice[1 - side], ships))
        });
        let mut total = 0.0;
        for (options, chance) in &defenders {
            let each = options.iter().map(|defender| {
                let replies = attackers.iter().map(|(options, chance)| {
                    chance
                        * best(
                            ATTACKER,
                            options
                                .iter()
                                .map(|attacker| then(self, [attacker.clone(), defender.clone()])),
                        )
                });
                replies.sum()
            });
            total += chance * best(DEFENDER, each);
        }
        total
    }

    /// The chance of each set of lines that `side` may choose among.
    fn choices(
        &self,
        line: &Line,
        side: usize,
        rolls: &ByReach<Vec<f64>>,
    ) -> Vec<(Vec<Line>, f64)> {
        let mut choices: Vec<(Vec<Line>, f64)> = Vec::new();
        for (first, one) in rolls[0].iter().enumerate() {
            for (second, two) in rolls[1].iter().enumerate() {
                for (third, three) in rolls[2].iter().enumerate() {
                    let (options, chance) =
                        (self.options(line, side, [first, second, third]), one * two * three);
                    match choices.iter_mut().find(|(known, _)| *known == options) {
                        Some((_, sum)) => *sum += chance,
                        None if chance > 0.0 => choices.push((options, chance)),
                        None => {}
                    }
                }
            }
        }
        choices
    }

    fn options(&self, line: &Line, side: usize, hits: ByReach<usize>) -> Vec<Line> {
        let usual = line.after(hits);
        if !self.picks(side) {
            return vec![usual];
        }
        let planes = |line: &Line| line.pieces.iter().filter(|piece| piece.is_plane()).count();
        let line = &line.after([0; 3]);
        let mut options = ways_to_lose(line, line.pieces.len() - usual.pieces.len(), &|_| true);
        options.retain(|left| {
            left.count(FREE_HIT.name) == usual.count(FREE_HIT.name)
                && left.count(DECK.name) <= left.count("cv")
                && (!self.scenario().is_modern() || left.count("trn") == usual.count("trn"))
                && line.count("sub") - left.count("sub") <= hits[0] + hits[1]
                && planes(line) - planes(left) <= hits[0] + hits[2]
        });
        options
    }
}
