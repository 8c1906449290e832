//! The built-in cards: those most played at tournaments. Points are those of April 2026.

use std::sync::LazyLock;

use crate::notation::{Name, Source};

pub fn built_in_names() -> &'static [Name] {
    static NAMES: LazyLock<Vec<Name>> = LazyLock::new(|| {
        let name = |(name, card): &(&str, &str)| Name::new(*name, *card, Source::BuiltIn);
        let added = ADDED.iter().map(name).map(Name::added_later);
        FIRST_RELEASE.iter().map(name).chain(added).collect()
    });
    &NAMES
}

#[rustfmt::skip]
const FIRST_RELEASE: &[(&str, &str)] = &[
    ("4th Massachusetts Line", "4x D2 L1 move 5 range 6 attack 2 points 100 common squad medium jandar [Wait Then Fire, Valiant Army Defense Bonus] aka [4th, 4th mass]"),
    ("Braxas", "D3 L8 move 6 range 1 attack 5 points 210 unique hero huge wild [Poisonous Acid Breath, Flying]"),
    ("Brunak", "D7 L3 move 6 range 1 attack 4 points 110 unique hero huge utgar [Carry, Blood Hungry Special Attack, Lava Resistant]"),
    ("Charos", "D5 L9 move 5 range 1 attack 5 points 210 unique hero huge [Improved Counter Strike, Flying]"),
    ("Deathreavers", "4x D4 L1 move 6 range 1 attack 1 points 60 common squad small soulborg utgar [Scatter, Disengage, Climb X2] aka [rats, reavers]"),
    ("Deathstalkers", "3x D5 L1 move 7 range 1 attack 3 points 100 common squad large soulborg wild utgar [Maul] aka [stalkers]"),
    ("Deathwalker 9000", "D9 L1 move 5 range 7 attack 4 points 140 unique hero large soulborg utgar [Explosion Special Attack, Range Enhancement] aka [DW9K, DW9000, DW9]"),
    ("Isamu", "D1 L1 move 6 range 1 attack 3 points 10 unique hero medium utgar [Vanish 9, Phantom Walk, Dishonorable Attack]"),
    ("Izumi Samurai", "3x D5 L1 move 6 range 1 attack 2 points 60 unique squad medium samurai [Counter Strike] aka [izumi]"),
    ("Jotun", "D4 L7 move 6 range 1 attack 8 points 225 unique hero huge wild [Wild Swing Special Attack, Throw 14]"),
    ("Knights of Weston", "4x D4 L1 move 4 range 1 attack 3 points 70 common squad medium jandar [Human Champion Bonding, A Coward's Reward] aka [knights, KoW]"),
    ("Krug", "D3 L8 move 5 range 1 attack 2 points 120 unique hero huge beast utgar [Wounded Smash, Double Attack]"),
    ("Major Q9", "D7 L4 move 5 range 8 attack 4 points 250 unique hero large soulborg [Queglix Gun Special Attack] aka [Q9]"),
    ("Marrden Hounds", "3x D5 L1 move 1 range 1 attack 3 points 90 common squad large wulsinu wild utgar [Wild Pack Movement, Marro Plague] aka [hounds]"),
    ("Mimring", "D3 L5 move 6 range 1 attack 4 points 150 unique hero huge beast utgar [Fire Line Special Attack, Flying]"),
    ("Minions of Utgar", "3x D6 L1 move 4 range 1 attack 2 points 110 common squad medium utgar [Utgar's Orders, Deadly Strike, Flying] aka [minions]"),
    ("Ne-Gok-Sa", "D6 L5 move 5 range 1 attack 3 points 90 unique hero medium utgar [Mind Shackle 20] aka [NGS]"),
    ("Su-Bak-Na", "D3 L5 move 6 range 1 attack 7 points 160 unique hero huge utgar [Hive Supremacy, Flying] aka [SBN]"),
    ("Tagawa Samurai", "3x D5 L1 move 6 range 1 attack 3 points 120 unique squad medium samurai [Counter Strike, Bloodlust] aka [tagawa]"),
    ("Tarn Viking Warriors", "4x D4 L1 move 4 range 1 attack 3 points 50 unique squad medium wild jandar [Berserker Charge] aka [tarn]"),
    ("Thorgrim the Viking Champion", "D4 L4 move 5 range 1 attack 3 points 80 unique hero medium jandar [Defensive Aura 1, Warrior's Armor Spirit 1]"),
    ("Tor-Kul-Na", "D5 L6 move 6 range 1 attack 6 points 220 unique hero huge utgar [Trample Stomp] aka [TKN]"),
    ("Valguard", "D4 L7 move 5 range 1 attack 2 points 110 unique hero medium wild [First Assault 3, Berserker Charge Enhancement]"),
    ("Venoc Vipers", "3x D0 L1 move 7 range 1 attack 3 points 40 common squad medium [Slither, Frenzy]"),
    ("Warriors of Ashra", "3x D3 L1 move 5 range 1 attack 3 points 50 common squad medium [Defensive Agility] aka [ashra, WoA]"),
    ("Zettian Guards", "2x D7 L1 move 4 range 7 attack 2 points 70 unique squad medium soulborg utgar [Zettian Targeting] aka [zettians]"),
];

/// New cards go here, so that `major` still finds Major Q9.
#[rustfmt::skip]
const ADDED: &[(&str, &str)] = &[
    ("10th Regiment of Foot", "4x D2 L1 move 5 range 6 attack 2 points 95 common squad medium [Wait Then Fire, Melee Defense 1, Bayonet Attack 1] aka [10th, redcoats]"),
    ("Agent Carr (RotV)", "D4 L4 move 5 range 6 attack 2 points 100 unique hero medium [Ghost Walk, Sword of Reckoning 4, Disengage] aka [carr, agent carr]"),
    ("Airborne Elite", "4x D2 L1 move 4 range 8 attack 3 points 110 unique squad medium jandar [Grenade Special Attack, The Drop] aka [airborne, AE]"),
    ("Alastair MacDirk", "D3 L6 move 5 range 1 attack 5 points 110 unique hero medium jandar [Overextend Attack] aka [alastair]"),
    ("Arrow Gruts", "3x D1 L1 move 6 range 6 attack 1 points 40 common squad medium wild utgar [Beast Bonding, Disengage] aka [arrows]"),
    ("Aubrien Archers", "3x D2 L1 move 5 range 7 attack 2 points 70 common squad medium [Frenzy] aka [aubriens]"),
    ("The Axegrinders of Burning Forge", "4x D3 L1 move 4 range 1 attack 3 points 70 common squad small [Dwarven Strategic Bonding, Fearless Advantage, Climb X2] aka [axegrinders, dwarves]"),
    ("Blade Gruts", "4x D2 L1 move 6 range 1 attack 2 points 40 common squad medium wild utgar [Orc Champion Bonding, Disengage] aka [blades]"),
    ("Blastatrons", "4x D2 L1 move 5 range 7 attack 1 points 60 common squad medium soulborg [Gladiatron Movement Bonding, Homing Device] aka [blasts]"),
    ("Cyprien Esenwein", "D4 L6 move 8 range 1 attack 3 points 150 unique hero medium undead utgar [Life Drain, Chilling Touch, Stealth Flying] aka [cyprien, cyp]"),
    ("Darrak Ambershard", "D2 L4 move 5 range 1 attack 4 points 60 unique hero medium [Sneak Attack 2, Disarm Traps, Hide in Darkness]"),
    ("Death Chasers of Thesk", "3x D2 L1 move 5 range 1 attack 4 points 55 common squad medium wild [Taskmaster Bonding, Orc Battle Rush] aka [chasers]"),
    ("Death Knights of Valkrill", "2x D5 L1 move 5 range 1 attack 2 points 60 common squad medium undead [Soul Weapons, Unholy Bonding] aka [DKs]"),
    ("Deathwalker 8000", "D8 L1 move 5 range 7 attack 3 points 130 unique hero large soulborg utgar [Rapid Fire Special Attack] aka [DW8K, DW8000, DW8]"),
    ("Eldgrim the Viking Champion", "D2 L3 move 5 range 1 attack 2 points 30 unique hero medium jandar [Overextend Attack, Warrior's Swiftness Spirit]"),
    ("Eltahale", "D4 L6 move 6 range 1 attack 5 points 140 unique hero medium jandar [Thunder Ram Assault Special Attack, Thunder Step]"),
    ("Fen Hydra", "D6 L4 move 5 range 1 attack 4 points 120 uncommon hero huge utgar [Hydra Heads, Reach, Slither] aka [hydra]"),
    ("Finn the Viking Champion", "D4 L4 move 5 range 1 attack 3 points 80 unique hero medium jandar [Attack Aura 1, Warrior's Attack Spirit 1] aka [finn]"),
    ("Fire Elemental", "D4 L1 move 5 range 1 attack 4 points 35 common hero medium utgar [Lava Resistant, Searing Intensity, Negative Element]"),
    ("Gladiatrons", "4x D3 L1 move 5 range 1 attack 2 points 80 common squad medium soulborg [Cyberclaw, Melee Defense 1] aka [glads]"),
    ("Goblin Cutters", "4x D1 L1 move 6 range 1 attack 2 points 50 common squad small utgar [Mob Attack, Scurry, Scale] aka [cutters]"),
    ("Greenscale Warriors", "3x D3 L1 move 6 range 1 attack 2 points 60 common squad medium [Loyalty to the Lizard King, Lizard King Bonding] aka [greenscales]"),
    ("Grimnak", "D4 L5 move 5 range 1 attack 2 points 160 unique hero huge utgar [Chomp, Orc Warrior Enhancement]"),
    ("Heavy Gruts", "4x D3 L1 move 5 range 1 attack 3 points 70 common squad medium wild utgar [Orc Champion Bonding, Disengage] aka [heavies]"),
    ("Heirloom", "D2 L4 move 5 range 1 attack 4 points 90 unique hero medium [Force Orb Special Attack, Mage Hand, Warforged Resolve]"),
    ("Kaemon Awa", "D4 L4 move 5 range 7 attack 4 points 120 unique hero medium samurai [Quick Release Special Attack, Counter Strike] aka [kaemon]"),
    ("Krav Maga Agents", "3x D3 L1 move 6 range 7 attack 3 points 100 unique squad medium [Stealth Dodge] aka [krav, KMA]"),
    ("Kurrok the Elementalist", "D3 L5 move 5 range 1 attack 3 points 120 unique hero medium utgar [Summon Elemental, Master of the Elements]"),
    ("Laglor", "D3 L6 move 5 range 7 attack 3 points 110 unique hero medium [Vydar's Range Enhancement Aura, Autoload Special Attack]"),
    ("Major Q10", "D5 L4 move 5 range 8 attack 4 points 150 unique hero large soulborg [Machine Pistol Special Attack, Wrist Rocket Special Attack] aka [Q10]"),
    ("Marcu Esenwein", "D1 L6 move 7 range 1 attack 4 points 20 unique hero medium undead utgar [Life Drain, Eternal Hatred, Flying] aka [marcu]"),
    ("Marcus Decimus Gallus", "D3 L6 move 5 range 1 attack 3 points 100 unique hero medium [Soldier Leadership, Soldier Attack Enhancement] aka [marcus, MDG]"),
    ("Marrden Nagrubs", "3x D2 L1 move 6 range 1 attack 2 points 30 common squad small utgar [Hivelord Life Bonding, Climb X2] aka [nagrubs, grubs]"),
    ("Marro Dividers", "3x D3 L1 move 5 range 1 attack 3 points 50 common squad medium wild utgar [Cell Divide, Self Replicating] aka [dividers]"),
    ("Marro Stingers", "3x D3 L1 move 5 range 5 attack 3 points 60 common squad medium wild utgar [Stinger Drain] aka [stingers]"),
    ("Marro Warriors", "4x D3 L1 move 6 range 6 attack 2 points 105 unique squad medium wild utgar [Water Clone] aka [MW]"),
    ("Me-Burq-Sa", "D3 L3 move 8 range 6 attack 3 points 70 unique hero large wild utgar [Paralyzing Stare 16] aka [MBS]"),
    ("Mezzodemon Warmongers", "2x D3 L1 move 5 range 4 attack 3 points 65 common squad medium [Poison Cloud, Exoskeleton] aka [mezzos]"),
    ("Microcorp Agents", "3x D3 L1 move 5 range 7 attack 2 points 100 common squad medium [Stealth Armor 15, Water Suits, Sighting] aka [microcorp]"),
    ("Mogrimm Forgehammer", "D2 L6 move 5 range 1 attack 4 points 120 unique hero medium [Combat Leader, Commander's Strike, Tough]"),
    ("Moltenclaw", "D3 L6 move 5 range 1 attack 5 points 170 unique hero huge utgar [Burning Breath Special Attack, Lava Resistant, Flying]"),
    ("Nakita Agents", "3x D3 L1 move 5 range 6 attack 3 points 120 unique squad medium [Smoke Powder 13, Engagement Strike 15, Gorillinator Movement Bonding] aka [nakitas]"),
    ("Nerak the Glacian Swog Rider", "D3 L3 move 8 range 1 attack 3 points 50 unique hero large wild utgar [Disengage, Orc Defensive Aura 1, Snow Strength] aka [nerak]"),
    ("Nilfheim", "D4 L6 move 6 range 1 attack 6 points 240 unique hero huge jandar [Ice Shard Breath Special Attack, Flying] aka [nilf]"),
    ("Ninjas of the Northern Wind", "3x D3 L1 move 6 range 1 attack 4 points 110 unique squad medium [Disappearing Ninja, Ghost Walk, Disengage] aka [ninjas]"),
    ("Omnicron Snipers", "3x D3 L1 move 5 range 7 attack 1 points 100 common squad medium soulborg jandar [Deadly Shot] aka [snipers]"),
    ("Phantom Knights", "3x D4 L1 move 6 range 1 attack 3 points 70 common squad medium undead utgar [Insubstantial 3, Stealth Flying] aka [PKs]"),
    ("Raelin the Kyrie Warrior (RotV)", "D3 L5 move 6 range 1 attack 3 points 125 unique hero medium jandar [Defensive Aura, Flying]"),
    ("Raelin the Kyrie Warrior (SotM)", "D3 L5 move 6 range 1 attack 3 points 120 unique hero medium jandar [Whirlwind Assault, Extended Defense Aura, Flying]"),
    ("Roman Legionnaires", "4x D2 L1 move 4 range 1 attack 3 points 50 common squad medium [Warlord Bonding, Shield Wall] aka [romans]"),
    ("Sacred Band", "4x D2 L1 move 4 range 1 attack 3 points 50 common squad medium [Einar Warlord Bonding, Disciplined Army Defense Bonus] aka [greeks]"),
    ("Sentinels of Jandar", "3x D4 L1 move 4 range 1 attack 3 points 110 common squad medium jandar [Shields of Valor, Flying] aka [sentinels]"),
    ("Sgt. Drake Alexander (RotV)", "D3 L5 move 5 range 1 attack 6 points 110 unique hero medium jandar [Thorian Speed, Grapple Gun 25]"),
    ("Sgt. Drake Alexander (SotM)", "D4 L6 move 6 range 1 attack 6 points 170 unique hero medium jandar [Thorian Speed, Grapple Arm, Pistol Fire Special Attack]"),
    ("Sir Gilbert", "D4 L6 move 5 range 1 attack 3 points 160 unique hero medium jandar [Jandar's Dispatch, Attack Aura 1] aka [gilbert]"),
    ("Swog Rider", "D3 L1 move 8 range 1 attack 3 points 25 common hero large beast wild utgar [Disengage, Orc Archer Enhancement] aka [swog]"),
    ("Syvarris (RotV)", "D2 L4 move 5 range 9 attack 3 points 100 unique hero medium [Double Attack] aka [syvarris]"),
    ("Zelrig", "D4 L6 move 6 range 1 attack 4 points 185 unique hero huge [Majestic Fires Special Attack, Flying]"),
    ("Zetacron", "D4 L2 move 5 range 8 attack 2 points 60 unique hero large soulborg jandar [Deadly Shot]"),
];
