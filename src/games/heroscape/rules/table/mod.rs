//! Every power that is counted, a row each, grouped by what it mostly does.

mod again;
mod d20;
mod dice;
mod harmless;
mod healing;
mod moves;
mod saves;
mod specials;
mod symbols;
mod terms;

pub use dice::{EXTRA_ATTACK, EXTRA_DEFENSE, EXTRA_LIFE};
pub use harmless::is_harmless;
pub use symbols::{EXTRA_SHIELDS, EXTRA_SKULLS};

use super::powers::Rule;

pub struct Group {
    pub title: &'static str,
    pub rules: &'static [Rule],
}

pub static GROUPS: [Group; 14] = [
    Group { title: "Special attacks", rules: specials::SPECIALS },
    Group { title: "Its own dice", rules: dice::OWN },
    Group { title: "Dice from a friend", rules: dice::AURAS },
    Group { title: "The other side's dice", rules: dice::FOES },
    Group { title: "Dice that grow", rules: dice::GROWING },
    Group { title: "Skulls and shields", rules: symbols::SYMBOLS },
    Group { title: "Saves", rules: saves::SAVES },
    Group { title: "Wounds back", rules: saves::BACK },
    Group { title: "More attacks", rules: again::AGAIN },
    Group { title: "Harm from a d20", rules: d20::D20 },
    Group { title: "Harm after the roll", rules: symbols::RIDERS },
    Group { title: "Healing", rules: healing::HEALING },
    Group { title: "Coming closer", rules: moves::MOVES },
    Group { title: "Not counted", rules: healing::NOT_COUNTED },
];

pub fn all_rules() -> impl Iterator<Item = &'static Rule> + Clone {
    GROUPS.iter().flat_map(|group| group.rules)
}
