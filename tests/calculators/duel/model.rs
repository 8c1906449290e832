//! Random small fights, as plain data and as text.

use fastrand::Rng;
use oddjutant::Request;

pub const MOST_MODELS: usize = 3;
const KEYWORDS: [&str; 20] = [
    "2h",
    "burly",
    "elven",
    "banner",
    "spear",
    "pike",
    "shielding",
    "trapped",
    "prone",
    "charge",
    "lance",
    "lotw",
    "bane",
    "monstrous charge",
    "mighty blow",
    "reroll wounds",
    "reroll 1s",
    "heroic strike",
    "heroic defence",
    "heroic strength",
];
const CONTRADICTIONS: [(&[&str], &[&str]); 4] = [
    (&["2h", "spear", "pike"], &["shielding"]),
    (&["spear", "pike", "prone"], &["charge", "monstrous charge"]),
    (&["bane"], &["mighty blow"]),
    (&["spear"], &["pike"]),
];

#[derive(Debug, Clone)]
pub struct Model {
    pub fight: i32,
    pub strength: i32,
    pub defence: i32,
    pub attacks: i32,
    pub wounds: i32,
    /// After any heroic actions.
    pub might: i32,
    pub fate: i32,
    pub duel_modifier: i32,
    pub wound_modifier: i32,
    pub keywords: Vec<&'static str>,
}

#[derive(Debug, Clone)]
pub struct Fight {
    /// Good, then Evil.
    pub sides: [Vec<Model>; 2],
    pub is_2024: bool,
}

impl Model {
    fn random(rng: &mut Rng) -> Self {
        let mut pick = |values: &[i32]| values[rng.usize(..values.len())];
        let mut model = Self {
            fight: pick(&[4, 4, 4, 5, 9]),
            strength: pick(&[2, 3, 4, 5, 6]),
            defence: pick(&[3, 5, 6, 8, 10]),
            attacks: pick(&[1, 1, 1, 2]),
            wounds: pick(&[1, 1, 2, 3]),
            might: pick(&[0, 0, 0, 1, 2]),
            fate: pick(&[0, 0, 1, 2]),
            duel_modifier: pick(&[0, 0, 0, 0, 0, 0, -1, -2, 1]),
            wound_modifier: pick(&[0, 0, 0, 0, 0, -1, 1]),
            keywords: Vec::new(),
        };
        for keyword in KEYWORDS {
            let one_in = if ["banner", "lotw"].contains(&keyword) { 5 } else { 8 };
            if rng.u8(..one_in) == 0 && !model.contradicts(keyword) {
                model.keywords.push(keyword);
            }
        }
        model
    }

    fn contradicts(&self, keyword: &str) -> bool {
        let clash = |one: &[&str], other: &[&str]| {
            one.contains(&keyword) && other.iter().any(|other| self.has(other))
        };
        CONTRADICTIONS.iter().any(|(one, other)| clash(one, other) || clash(other, one))
    }

    pub fn has(&self, keyword: &str) -> bool {
        self.keywords.contains(&keyword)
    }

    pub fn supports(&self) -> bool {
        self.has("spear") || self.has("pike")
    }

    fn attacks_in_the_fight(&self) -> i32 {
        let charges = self.has("charge") || self.has("monstrous charge");
        if self.supports() { 1 } else { self.attacks + i32::from(charges) }
    }

    pub fn dice(&self) -> i32 {
        self.attacks_in_the_fight() * if self.has("shielding") { 2 } else { 1 }
    }

    pub fn strikes(&self) -> i32 {
        if self.has("shielding") || self.has("prone") { 0 } else { self.attacks_in_the_fight() }
    }

    fn text(&self) -> String {
        let Self { fight, strength, defence, attacks, wounds, fate, .. } = self;
        let heroics = self.keywords.iter().filter(|keyword| keyword.starts_with("heroic")).count();
        format!(
            "F{fight} S{strength} D{defence} A{attacks} W{wounds} M{} Fate{fate} duel {:+} wound {:+} {}",
            self.might + heroics as i32,
            self.duel_modifier,
            self.wound_modifier,
            self.keywords.join(" ")
        )
    }
}

impl Fight {
    pub fn random(seed: u64, most_dice: i32) -> Self {
        let mut rng = Rng::with_seed(seed);
        loop {
            let sides: [Vec<_>; 2] = [(); 2].map(|()| {
                (0..rng.usize(1..=MOST_MODELS)).map(|_| Model::random(&mut rng)).collect()
            });
            let dice: i32 = sides.iter().flatten().map(Model::dice).sum();
            if dice <= most_dice && !sides.iter().any(|side| side.iter().all(Model::supports)) {
                return Self { sides, is_2024: rng.bool() };
            }
        }
    }

    pub fn request(&self) -> Request {
        let [good, evil] = self
            .sides
            .each_ref()
            .map(|side| side.iter().map(Model::text).collect::<Vec<_>>().join(" + "));
        super::request(&good, &evil).with("edition", if self.is_2024 { 2024 } else { 2018 })
    }
}
