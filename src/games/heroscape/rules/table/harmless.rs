//! Powers that touch no dice, wounds or life: movement, range, order markers and bonding.

use std::collections::HashSet;
use std::sync::LazyLock;

use crate::notation::{Line, TokenKind};

/// Without their numbers.
const HARMLESS: &str = "
    a little suggestion, admiral's orders, bankroll, barge into battle, battle ready, become one,
    berserker charge, berserker charge enhancement, black powder pistol, black powder pistols,
    blend into shadow, break the link, business operations, call for backup, captain's orders,
    carry, chain grab, charge, charging assault, cleave to the mighty, climb, combat challenge,
    combat leader, command familiar, command of the wild, command the kraken, consume the dead,
    cover fire, create water, cyberclaw, deputize, disarm traps, disciplined influence, disengage,
    dismissive strider, dynastic leadership, eisenek advance, eldritch switch,
    elven summoning spell, eternal heartbreak, expeditionary force, eyes in the sky, false orders,
    fey step, fire when ready, gain high ground, ghost walk, glacier traverse, glide in,
    glider landing, grapple arm, grapple grab, grapple gun, grok training, guard leadership,
    guide of the dead, hire crew, hive mind, horde movement, hyper speed, ice cold,
    ice troll charge, improved cyberclaw, initiative advantage, intelligence chief,
    ironclad puppeteer, iskra's summoning, jandar's dispatch, javelin, jungle tracking,
    kato katsuro's command, knockback, kyrie leadership, lava throw, learn from the master,
    long arm of the law, lycanthropy, maddening chitter, mage hand, master manipulator,
    master of the elements, midnight raid, mind link, mine, moon frenzy, motorized zipline,
    mutiny, nage-waza, nanite smoke grenade, necrotic network, now you know, orbital deployment,
    orc battle rush, passive a, phantom protocols, phantom walk, pheromone coordination,
    pick up the trail, pirate king, queen of the crypt, ragtag armada, range enhancement, reach,
    red flag of fury aura, reload, rock throw, rolling movement, scale, scatter, scout leadership,
    self replicating, shadow dance, skyhook, slither, snow and ice enhanced movement,
    soldier leadership, spear of summoning, species splicer, stealth leap, strong-arm,
    summon the kraken, summon the rechets of bogdan, summon vines, super leap, swamp water tunnel,
    swim, swing line, swirling vortex, tactical switch, talon grab, tanuk aruki, teeming,
    teleport reinforcements, teleportation, the drop, tidal advance, tracking, tricky speed,
    ullar's amulet, underground movement, unyielding, utgar's orders, volcanic carapace,
    vydar's range enhancement aura, war cry, warp space, warrior's swiftness spirit, water tunnel,
    well-equipped, wild pack movement, witchcraft telekinesis,
";

/// Misspellings that fan collections hold, and the half of One Falls that follows its comma.
const STRAYS: &str = "command familar, disengagea, teleport reinforments, the swarm survives";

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
