//! The built-in figures. Points are those of April 2026.

use std::sync::LazyLock;

use crate::notation::{Name, Source};

pub fn built_in_names() -> &'static [Name] {
    static NAMES: LazyLock<Vec<Name>> = LazyLock::new(|| {
        CARDS.iter().map(|(name, card)| Name::new(*name, *card, Source::BuiltIn)).collect()
    });
    &NAMES
}

#[rustfmt::skip]
const CARDS: &[(&str, &str)] = &[
    ("4th Massachusetts Line", "4x D2 L1 move 5 range 6 attack 2 points 100 common squad [Wait Then Fire, Valiant Army Defense Bonus]"),
    ("Braxas", "D3 L8 move 6 range 1 attack 5 points 210 unique hero [Poisonous Acid Breath, Flying]"),
    ("Brunak", "D7 L3 move 6 range 1 attack 4 points 110 unique hero [Carry, Blood Hungry Special Attack, Lava Resistant]"),
    ("Charos", "D5 L9 move 5 range 1 attack 5 points 210 unique hero [Counter Strike, Flying]"),
    ("Deathreavers", "4x D4 L1 move 6 range 1 attack 1 points 60 common squad [Scatter, Disengage, Climb X2]"),
    ("Deathstalkers", "3x D5 L1 move 7 range 1 attack 3 points 100 common squad [Maul]"),
    ("Deathwalker 9000", "D9 L1 move 5 range 7 attack 4 points 140 unique hero [Explosion Special Attack, Range Enhancement]"),
    ("Isamu", "D1 L1 move 6 range 1 attack 3 points 10 unique hero [Vanish 9, Phantom Walk, Dishonorable Attack]"),
    ("Izumi Samurai", "3x D5 L1 move 6 range 1 attack 2 points 60 unique squad [Counter Strike]"),
    ("Jotun", "D4 L7 move 6 range 1 attack 8 points 225 unique hero [Wild Swing Special Attack, Throw 14]"),
    ("Knights of Weston", "4x D4 L1 move 4 range 1 attack 3 points 70 common squad [Human Champion Bonding, A Coward's Reward]"),
    ("Krug", "D3 L8 move 5 range 1 attack 2 points 120 unique hero [Wounded Smash, Double Attack]"),
    ("Major Q9", "D7 L4 move 5 range 8 attack 4 points 250 unique hero [Queglix Gun Special Attack]"),
    ("Marrden Hounds", "3x D5 L1 move 1 range 1 attack 3 points 90 common squad [Wild Pack Movement, Marro Plague]"),
    ("Mimring", "D3 L5 move 6 range 1 attack 4 points 150 unique hero [Fire Line Special Attack, Flying]"),
    ("Minions of Utgar", "3x D6 L1 move 4 range 1 attack 2 points 110 common squad [Deadly Strike, Utgar's Orders, Flying]"),
    ("Ne-Gok-Sa", "D6 L5 move 5 range 1 attack 3 points 90 unique hero [Mind Shackle 20]"),
    ("Su-Bak-Na", "D3 L5 move 6 range 1 attack 7 points 160 unique hero [Hive Supremacy, Flying]"),
    ("Tagawa Samurai", "3x D5 L1 move 6 range 1 attack 3 points 120 unique squad [Counter Strike, Bloodlust]"),
    ("Tarn Viking Warriors", "4x D4 L1 move 4 range 1 attack 3 points 50 unique squad [Berserker Charge]"),
    ("Thorgrim the Viking Champion", "D4 L4 move 5 range 1 attack 3 points 80 unique hero [Defensive Aura 1, Warrior's Armor Spirit 1]"),
    ("Tor-Kul-Na", "D5 L6 move 6 range 1 attack 6 points 220 unique hero [Trample Stomp]"),
    ("Valguard", "D4 L7 move 5 range 1 attack 2 points 110 unique hero [First Assault 3, Berserker Charge Enhancement]"),
    ("Venoc Vipers", "3x D0 L1 move 7 range 1 attack 3 points 40 common squad [Slither, Frenzy]"),
    ("Warriors of Ashra", "3x D3 L1 move 5 range 1 attack 3 points 50 common squad [Defensive Agility]"),
    ("Zettian Guards", "2x D7 L1 move 4 range 7 attack 2 points 70 unique squad [Zettian Targeting]"),
];
