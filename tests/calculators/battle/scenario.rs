//! A battle as plain data, for the witnesses. It holds no rule.

use oddjutant::Request;

/// Counts of units by their short names. A `damaged bb` or a `landed inf` is a kind of its own.
pub type Stack = Vec<(usize, &'static str)>;

#[derive(Debug, Clone, Default)]
pub struct Scenario {
    pub edition: &'static str,
    pub is_at_sea: bool,
    pub waves: Vec<Stack>,
    pub defender: Stack,
    /// The attacker's, then the defender's: entries such as `1 dd last`, or `weakest` or `best`.
    /// With none it is `cheapest`, and [`GOOD`] leaves the option out.
    pub losses: [Vec<&'static str>; 2],
    pub submerge: [bool; 2],
    pub keep_land: usize,
    pub rounds: Option<usize>,
    pub retreat_at: usize,
    pub low_luck: bool,
    pub retreat: &'static str,
    pub aim: &'static str,
    pub territory: Option<i32>,
    /// Each side's technologies, and `stranded`.
    pub words: [Vec<&'static str>; 2],
    /// For the second wave and the third.
    pub reinforcements: Vec<Stack>,
    /// What each side has at sea before a landing. The defender may have nothing.
    pub fleets: Option<[Stack; 2]>,
    /// How many of the defender's fighters may go to sea.
    pub scramble: usize,
    pub counter: Stack,
    /// For the plain rules: whether the wave in hand has landed units.
    pub is_a_landing: bool,
}

pub const GOOD: &str = "";

/// The keys of the JSON answer that a witness gives figures for, in order.
pub const KEYS: [&str; 10] = [
    "attacker_wins",
    "defender_wins",
    "both_destroyed",
    "undecided",
    "captures",
    "attacker.survivors",
    "defender.survivors",
    "attacker.ipc_lost",
    "defender.ipc_lost",
    "holds",
];

pub type Figures = [f64; KEYS.len()];

/// Reads `3 inf, 1 damaged bb`.
pub fn stack(text: &'static str) -> Stack {
    let parts = text.split(", ").map(|part| part.split_once(' ').unwrap());
    parts.map(|(count, unit)| (count.parse().unwrap(), unit)).collect()
}

/// The `bb` of `damaged bb`.
pub fn kind(typed: &str) -> &str {
    typed.rsplit(' ').next().unwrap()
}

pub fn line(stack: &Stack) -> String {
    stack.iter().map(|(count, unit)| format!("{count} {unit}")).collect::<Vec<_>>().join(", ")
}

impl Scenario {
    pub fn request(&self) -> Request {
        let [attacking, defending] = self.fleets.clone().unwrap_or_default();
        let mut defender = self.defender.clone();
        defender.extend((self.scramble > 0).then_some((self.scramble, "ftr can scramble")));
        let attacker = [vec![attacking], self.waves.clone()].concat();
        let defender = [vec![defending, defender], self.reinforcements.clone()].concat();
        let army = |stages: &[Stack], words: &[&str]| {
            let stages: Vec<_> = stages.iter().filter(|it| !it.is_empty()).map(line).collect();
            [&[stages.join(" then ").as_str()], words].concat().join(", ")
        };
        let submerge = match self.submerge {
            [true, true] => "both",
            [true, false] => "attacker",
            [false, true] => "defender",
            [false, false] => "",
        };
        let count = |count: usize| if count == 0 { String::new() } else { count.to_string() };
        let losses = |side: usize| match &self.losses[side][..] {
            [] => "cheapest".to_owned(),
            entries => entries.join(", "),
        };
        let options = [
            ("attacker", army(&attacker, &self.words[0])),
            ("defender", army(&defender, &self.words[1])),
            ("counter", line(&self.counter)),
            ("edition", self.edition.to_owned()),
            ("attacker_losses", losses(0)),
            ("defender_losses", losses(1)),
            ("submerge", submerge.to_owned()),
            ("keep_land", count(self.keep_land)),
            ("rounds", count(self.rounds.unwrap_or(0))),
            ("retreat_at", count(self.retreat_at)),
            ("retreat", self.retreat.to_owned()),
            ("aim", self.aim.to_owned()),
            ("territory", self.territory.map(|worth| worth.to_string()).unwrap_or_default()),
            ("low_luck", self.low_luck.to_string()),
        ];
        let given = options.into_iter().filter(|(_, value)| !value.is_empty());
        given.fold(Request::new("battle"), |request, (name, value)| request.with(name, value))
    }
}

/// The six battles that speed is measured on.
pub const LARGE: [&str; 6] = ["land100", "land200", "land100aa", "sea30", "sea50", "subair20"];

pub fn large(name: &str) -> Scenario {
    const HUNDRED: &str = "45 inf, 20 art, 20 tank, 10 ftr, 5 bmb";
    let (attacker, defender) = match name {
        "land100" => (HUNDRED, "70 inf, 10 art, 10 tank, 10 ftr"),
        "land100aa" => (HUNDRED, "3 aa, 67 inf, 10 art, 10 tank, 10 ftr"),
        "land200" => {
            ("90 inf, 40 art, 40 tank, 20 ftr, 10 bmb", "140 inf, 20 art, 20 tank, 20 ftr")
        }
        "sea30" => (
            "7 sub, 5 dd, 3 cru, 3 cv, 6 ftr, 3 bb, 3 trn",
            "5 sub, 6 dd, 3 cru, 3 cv, 6 ftr, 2 bb, 5 trn",
        ),
        "sea50" => (
            "12 sub, 9 dd, 5 cru, 5 cv, 10 ftr, 5 bb, 4 trn",
            "9 sub, 10 dd, 4 cru, 5 cv, 10 ftr, 4 bb, 8 trn",
        ),
        "subair20" => ("10 sub, 10 ftr", "10 sub, 10 ftr"),
        _ => panic!("there is no battle {name}"),
    };
    let order =
        if name.starts_with("sea") { vec!["sub", "dd", "cv", "cru", "ftr", "bb"] } else { vec![] };
    Scenario {
        edition: "1942",
        is_at_sea: !name.starts_with("land"),
        waves: vec![stack(attacker)],
        defender: stack(defender),
        losses: [order.clone(), order],
        ..Scenario::default()
    }
}

/// A battle's options, with `cheapest` for each side that has no order of loss.
#[allow(dead_code, reason = "the benchmarks share this file")]
pub fn cheapest(options: &str) -> String {
    let missing =
        ["attacker_losses", "defender_losses"].into_iter().filter(|it| !options.contains(it));
    missing.fold(options.to_owned(), |options, name| format!("{options} {name}:cheapest"))
}
