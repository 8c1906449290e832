//! Random small fights, as plain data and as text.

use fastrand::Rng;
use oddjutant::Request;

pub const MOST_MODELS: usize = 3;
/// In the order that a hero who is short of Might still declares them.
pub const HEROIC_ACTIONS: [&str; 5] =
    ["heroic strike", "heroic defence", "heroic strength", "heroic combat", "heroic challenge"];
/// Each with one chance in so many.
#[rustfmt::skip]
const KEYWORDS: &[(u8, &[&str])] = &[
    (5, &["banner", "lotw", "monster"]),
    (8, &[
        "2h", "burly", "elven", "spear", "pike", "shielding", "trapped", "prone", "charge", "lance",
        "bane", "monstrous charge", "mighty blow", "reroll wounds", "reroll 1s", "heroic strike",
        "heroic defence", "heroic strength", "backstabbers", "unyielding",
    ]),
    (14, &[
        "mounted", "rend", "barrier", "transfixed", "hatred", "bearer", "unarmed", "shieldwall",
        "blades of the dead", "heroic combat", "heroic challenge", "targeted", "on foot",
    ]),
];
const CONTRADICTIONS: [(&[&str], &[&str]); 6] = [
    (&["on foot"], &["mounted"]),
    (&["2h", "spear", "pike"], &["shielding"]),
    (&["spear", "pike", "prone"], &["charge", "monstrous charge"]),
    (&["spear", "pike"], &["mounted", "heroic challenge"]),
    (&["bane"], &["mighty blow"]),
    (&["spear"], &["pike"]),
];

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Model {
    pub fight: i32,
    pub strength: i32,
    pub defence: i32,
    pub attacks: i32,
    pub wounds: i32,
    /// After any heroic actions.
    pub might: i32,
    pub fate: i32,
    pub courage: i32,
    pub duel_modifier: i32,
    pub wound_modifier: i32,
    /// The Fight, Strength and Attacks of what it rides.
    pub mount: Option<[i32; 3]>,
    pub keywords: Vec<&'static str>,
    /// Empty until its duel dice are down.
    pub rolled: Vec<i32>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Fight {
    /// Good, then Evil.
    pub sides: [Vec<Model>; 2],
    pub is_2024: bool,
}

impl Model {
    fn random(rng: &mut Rng, is_2024: bool) -> Self {
        let mut pick = |values: &[i32]| values[rng.usize(..values.len())];
        let mut model = Self {
            fight: pick(&[4, 4, 4, 5, 9]),
            strength: pick(&[2, 3, 4, 5, 6]),
            defence: pick(&[3, 5, 6, 8, 10]),
            attacks: pick(&[1, 1, 1, 1, 1, 1, 2, 2, 2, 0]),
            wounds: pick(&[1, 1, 2, 3]),
            might: pick(&[0, 0, 1, 2, 3]),
            fate: pick(&[0, 0, 1, 2]),
            courage: pick(&[3, 4, 7]),
            duel_modifier: pick(&[0, 0, 0, 0, 0, 0, -1, -2, 1]),
            wound_modifier: pick(&[0, 0, 0, 0, 0, -1, 1]),
            mount: None,
            keywords: Vec::new(),
            rolled: Vec::new(),
        };
        for (one_in, keywords) in KEYWORDS {
            for &keyword in *keywords {
                let is_barred = keyword == "heroic challenge" && !is_2024;
                if rng.u8(..one_in) == 0 && !is_barred && !model.contradicts(keyword) {
                    model.keywords.push(keyword);
                }
            }
        }
        if rng.u8(..6) == 0 && !model.contradicts("mounted") {
            model.mount = Some([rng.i32(3..=5), rng.i32(3..=6), rng.i32(0..=2)]);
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

    pub fn lose(&mut self, keywords: &[&str]) {
        self.keywords.retain(|keyword| !keywords.contains(keyword));
    }

    pub fn supports(&self) -> bool {
        self.has("spear") || self.has("pike")
    }

    fn is_mounted(&self) -> bool {
        let charges_on_a_horse = self.has("charge") && !self.has("monster") && !self.has("on foot");
        self.has("mounted") || self.mount.is_some() || charges_on_a_horse
    }

    fn attacks_in_the_fight(&self) -> i32 {
        let charges = self.has("charge") || self.has("monstrous charge");
        match self.attacks.max(self.mount.map_or(0, |[.., attacks]| attacks)) {
            0 => 0,
            _ if self.supports() => 1,
            attacks => attacks + i32::from(charges) + i32::from(self.has("heroic challenge")),
        }
    }

    /// Of a model in a settled fight.
    pub fn dice(&self) -> i32 {
        self.attacks_in_the_fight() * if self.has("shielding") { 2 } else { 1 }
    }

    pub fn strikes(&self) -> i32 {
        let makes_none = ["shielding", "prone", "transfixed"].iter().any(|it| self.has(it));
        if makes_none { 0 } else { self.attacks_in_the_fight() }
    }

    fn text(&self) -> String {
        let Self { fight, strength, defence, attacks, wounds, fate, courage, .. } = self;
        let heroics = HEROIC_ACTIONS.iter().filter(|action| self.has(action)).count();
        let faces = self.rolled.iter().map(|face| format!(" {face}")).collect::<String>();
        let mount = self.mount.map_or(String::new(), |[f, s, a]| format!(" on F{f} S{s} D4 A{a}"));
        format!(
            "F{fight} S{strength} D{defence} A{attacks} W{wounds} M{} Fate{fate} C{courage} duel {:+} wound {:+}{mount}, {}{}",
            self.might + heroics as i32,
            self.duel_modifier,
            self.wound_modifier,
            self.keywords.join(", "),
            if faces.is_empty() { faces } else { format!(" rolled{faces}") }
        )
    }
}

impl Fight {
    pub fn random(seed: u64, most_dice: i32) -> Self {
        let mut rng = Rng::with_seed(seed);
        loop {
            let is_2024 = rng.bool();
            let sides: [Vec<_>; 2] = [(); 2].map(|()| {
                let models = 0..rng.usize(1..=MOST_MODELS);
                models.map(|_| Model::random(&mut rng, is_2024)).collect()
            });
            let models = || sides.iter().flatten();
            if models().map(Model::dice).sum::<i32>() <= most_dice
                && !sides.iter().any(|side| side.iter().all(Model::supports))
            {
                return Self { sides, is_2024 };
            }
        }
    }

    /// Puts down the duel dice of most models.
    pub fn with_dice_down(mut self, seed: u64) -> Self {
        let (mut rng, settled) = (Rng::with_seed(seed), self.settled());
        for (model, settled) in self.sides.iter_mut().flatten().zip(settled.sides.iter().flatten())
        {
            if rng.u8(..4) > 0 {
                model.rolled = (0..settled.dice()).map(|_| rng.i32(1..=6)).collect();
            }
        }
        self
    }

    pub fn is_shielding(&self, side: usize) -> bool {
        let mut front = self.sides[side].iter().filter(|model| !model.supports());
        front.all(|model| model.has("shielding") && !model.is_mounted())
    }

    /// Without the words that the other models void, and with plain modifiers in the numbers.
    pub fn settled(&self) -> Self {
        let mut settled = self.clone();
        for (side, models) in settled.sides.iter_mut().enumerate() {
            let enemies = &self.sides[1 - side];
            let has_barrier = enemies.iter().any(|it| it.has("barrier") && !it.supports());
            for model in models {
                if let Some([fight, strength, _]) = model.mount {
                    (model.fight, model.strength) =
                        (model.fight.max(fight), model.strength.max(strength));
                }
                if !model.is_mounted() {
                    model.lose(&["charge"]);
                }
                if self.is_2024 && model.has("transfixed") {
                    model.lose(&["charge", "monstrous charge"]);
                }
                let is_brutal = self.is_2024 && model.has("rend");
                let one = |keyword| i32::from(model.has(keyword));
                let lance = one("lance") * one("charge") * i32::from(!has_barrier);
                let to_duel = -one("bearer") - one("unarmed");
                let to_wound = one("2h") + one("hatred") + one("heroic challenge") - one("unarmed");
                model.defence += one("shieldwall");
                model.duel_modifier += to_duel;
                model.wound_modifier += if is_brutal { 0 } else { to_wound + lance };
                if is_brutal {
                    model.lose(&[
                        "heroic strength",
                        "backstabbers",
                        "reroll wounds",
                        "reroll 1s",
                        "bane",
                        "mighty blow",
                    ]);
                }
                model
                    .keywords
                    .extend((model.has("bearer") && !model.has("prone")).then_some("banner"));
                if has_barrier {
                    model.lose(&["charge", "monstrous charge"]);
                } else if enemies.iter().any(Model::is_mounted) {
                    model.lose(&["charge"]);
                }
                if !self.is_shielding(side) {
                    model.lose(&["shielding"]);
                } else if model.supports() {
                    (model.fight, model.attacks, model.keywords) = (0, 0, vec!["spear", "out"]);
                }
            }
        }
        settled
    }

    pub fn request(&self) -> Request {
        let [good, evil] = self
            .sides
            .each_ref()
            .map(|side| side.iter().map(Model::text).collect::<Vec<_>>().join(" + "));
        super::request(&good, &evil).with("edition", if self.is_2024 { 2024 } else { 2018 })
    }
}
