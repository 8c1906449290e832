//! Powers that cannot change a fight of two cards on open ground, in which nobody backs away. They
//! need terrain, glyphs, another card or a way on to the board.

use std::collections::HashSet;
use std::sync::LazyLock;

use crate::notation::{Line, TokenKind};

/// Without their numbers.
const HARMLESS: &str = "
    a little suggestion, admiral's orders, bankroll, barge into battle, battle ready, become one,
    berserker charge enhancement, blend into shadow, break the link, business operations,
    call for backup, captain's orders, carry, charge, cleave to the mighty, climb,
    combat challenge, command familiar, command of the wild, command the kraken, consume the dead,
    cover fire, create water, cyberclaw, deputize, disarm traps, disciplined influence, disengage,
    dismissive strider, eldritch switch, elven summoning spell, eternal heartbreak,
    expeditionary force, eyes in the sky, false orders, ghost walk, glacier traverse, glide in,
    glider landing, grapple arm, grapple gun, grok training, guide of the dead, hire crew,
    hive mind, horde movement, hyper speed, i'll do it myself, ice cold, improved cyberclaw,
    intelligence chief, ironclad puppeteer, iskra's summoning, jandar's dispatch, jungle tracking,
    kato katsuro's command, learn from the master, long arm of the law, lycanthropy,
    maddening chitter, mage hand, master manipulator, master of the elements, midnight raid,
    mind link, mine, mutiny, necrotic network, now you know, orbital deployment, orc battle rush,
    passive, phantom protocols, phantom walk, pheromone coordination, pick up the trail,
    pirate king, queen of the crypt, ragtag armada, red flag of fury aura, rolling movement, scale,
    self replicating, shadow dance, skyhook, slither, snow and ice enhanced movement,
    spear of summoning, species splicer, stealth leap, strong-arm, summon the kraken,
    summon the rechets of bogdan, swamp water tunnel, swim, swing line, tactical switch,
    talon grab, tanuki aruki, teeming, teleport reinforcements, the drop, tricky speed,
    ullar's amulet, ullar's pact, underground movement, utgar's orders, volcanic carapace, war cry,
    warp space, water tunnel, well-equipped, wherever there's trouble, yo joe,
";

/// Misspellings that fan collections hold, and the half of One Falls that follows its comma.
const STRAYS: &str = "command familar, disengagea, passive a, tanuk aruki, teleport reinforments, the swarm survives";

pub fn is_harmless(name: &Line) -> bool {
    static KNOWN: LazyLock<HashSet<String>> = LazyLock::new(|| {
        let names = HARMLESS.split(',').chain(STRAYS.split(','));
        names.map(|name| letters(&Line::alone(name.trim()))).filter(|it| !it.is_empty()).collect()
    });
    let letters = letters(name);
    letters.ends_with("bonding") || KNOWN.contains(&letters)
}

fn letters(name: &Line) -> String {
    let words = name.tokens().iter().filter_map(|token| match &token.kind {
        TokenKind::Word(word) => Some(word.as_str()),
        _ => None,
    });
    words.collect()
}
