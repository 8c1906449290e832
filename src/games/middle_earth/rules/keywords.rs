//! Every keyword, as one table. Parsing, help, completion, imports and the solvers all read it.

use super::edition::Edition::{self, Of2024};
use super::role::Role;
use super::rule::Effect::{self, *};
use super::rule::{Roll, Row, Usage};
use super::stat::Stat;
use super::wound_roll::{Damage, Rerolls};

/// Wargear, a special rule, or what a model is doing: a row of [`TABLE`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rule(usize);

const FIGHT: &[Role] = &[Role::Fighter];
const WOUNDING: &[Role] = &[Role::Fighter, Role::Shooter];
const STRUCK: &[Role] = &[Role::Fighter, Role::Target];
const SHOOTER: &[Role] = &[Role::Shooter];
const TARGET: &[Role] = &[Role::Target];
const CASTER: &[Role] = &[Role::Caster];
const RESISTER: &[Role] = &[Role::Resister];
const TESTED: &[Role] = &[Role::Tested];

const fn missile(spellings: &'static [&'static str], effects: &'static [Effect]) -> Row {
    Row::new(spellings, SHOOTER, effects, "")
}

/// In the order that they are written, in which no two may read back as one: `bow` and `blades`
/// come before `elven`, and `bearer` before `banner`. The first spelling is the one that is written.
#[rustfmt::skip]
static TABLE: &[Row] = &[
    missile(&["sling", "slingshot"], &[Missile(1), ShootsTwiceIfStill]),
    missile(&["whip"], &[Missile(1)]),
    missile(&["bow"], &[Missile(2), Bow]),
    missile(&["orc bow"], &[Missile(2), Bow]),
    missile(&["short bow", "shortbow"], &[Missile(2), Bow]),
    missile(&["blowpipe"], &[Missile(2), RerollsWounds(Rerolls::Ones)]),
    missile(&["elf bow", "elven bow", "bow of the galadhrim", "galadhrim bow"], &[Missile(3), Bow]),
    missile(&["longbow", "long bow"], &[Missile(3), Bow]),
    missile(&["dwarf bow"], &[Missile(3), Bow]),
    missile(&["dwarf longbow"], &[Missile(3), Bow, WeakerIn2018]),
    missile(&["esgaroth bow"], &[Missile(3), Bow]),
    missile(&["uruk-hai bow", "uruk bow"], &[Missile(3), Bow]),
    missile(&["throwing spear"], &[Missile(3)]),
    missile(&["throwing weapon", "throwing axe", "throwing dagger"], &[Missile(3)]),
    missile(&["crossbow"], &[Missile(4), Bow, CannotMoveAndShoot]),
    missile(&["great bow", "greatbow"], &[Missile(4), Bow]),
    Row::new(&["moved", "moving"], SHOOTER, &[Moved, Modifies(Roll::Hit, -1)],
        "one harder to hit. A crossbow that moved cannot shoot.").action(),
    Row::new(&["expert shot"], SHOOTER, &[ShootsTwice], "two shots, unless `shots` is typed."),
    Row::new(&["sharpshooter"], SHOOTER, &[PicksOutTheRider], "no test for a target's mount."),
    Row::new(&["heroic accuracy"], SHOOTER, &[RerollsTests], "failed tests are rolled again.").action(),
    Row::new(&["in combat", "into combat"], &[Role::Shooter, Role::Target], &[InCombat],
        "one more test at 4+. A shot that fails it hits a friend.").action(),
    Row::new(&["blinding light"], TARGET, &[HitOnlyBySixes], "only a 6 hits it.").action(),
    Row::new(&["elven cloak"], TARGET, &[Cloaked], "one harder to hit, on foot.").only(Of2024),
    Row::new(&["light armour", "light armor"], TARGET, &[Raises(Stat::Defence, 1)],
        "+1 Defence against shots.").only(Of2024),

    Row::new(&["2h", "two handed", "two handed weapon", "2 handed", "2-handed", "2hw", "2 hander", "twohanded",
            "two hander", "2 handed weapon", "2h weapon", "2h sword", "2h axe", "two handed sword",
            "two handed axe", "two hands"], FIGHT, &[TwoHanded, Modifies(Roll::Wound, 1)],
        "-1 to the duel roll and +1 to wound. In 2024, a natural 6 stays a 6.").own(),
    Row::new(&["burly"], FIGHT, &[Burly], "takes away the -1 of `2h`."),
    Row::new(&["master-forged", "masterforged", "master forged weapon"], FIGHT, &[Burly], "as `burly`.").own(),
    Row::new(&["hand-and-a-half", "hand and a half weapon", "hand and a half sword", "hand and a half axe"],
        FIGHT, &[HandAndAHalf], "one hand unless `2h` is typed. The answer says if two are better.").own(),
    Row::new(&["unarmed"], FIGHT, &[Modifies(Roll::Duel, -1), Modifies(Roll::Wound, -1)],
        "-1 to the duel roll and to wound.").own(),
    Row::new(&["bearer", "banner bearer", "bannerbearer"], FIGHT, &[Banner, Bears, Modifies(Roll::Duel, -1)],
        "`banner` unless it is prone, with -1 to its own duel dice.").own(),
    Row::new(&["banner", "in banner range"], FIGHT, &[Banner], "the side may re-roll one duel die.").own(),
    Row::new(&["spear", "spear support", "support", "supporting", "supporting spear"], FIGHT, &[Spear],
        "supports with one die and one strike, lends its Fight, and cannot be struck.").action(),
    Row::new(&["pike", "pike support", "supporting pike"],
        FIGHT, &[Pike], "as `spear`, and two may stand behind one model.").action(),
    Row::new(&["encumbered"], FIGHT, &[Encumbered, Modifies(Roll::Duel, -1)],
        "-1 to the duel roll. A pike with a shield or a missile weapon brings it.").own(),
    Row::new(&["phalanx"], &[], &[ShieldWithPike], ""),
    Row::new(&["expert rider"], &[], &[ShieldWithBow], ""),
    Row::new(&["war spear"], FIGHT, &[Lance, MaySupport], "a lance when mounted, and otherwise a spear.").own(),
    Row::new(&["blades of the dead"], FIGHT, &[WoundsAgainstCourage],
        "wounds against Courage in 2018, or 10 less Courage in 2024."),
    Row::new(&["elven", "elven made", "elven blade", "elven weapon", "elvish", "elven sword",
            "elven made sword", "elven made weapon", "elvenmade"], FIGHT, &[Elven],
        "wins 2 roll-offs in 3, unless it is shielding or the other side is elven too."),
    Row::new(&["shield"], STRUCK, &[Shield], "+1 Defence after a saved name, but not with a bow, a pike or `2h`. A typed Defence includes it."),
    Row::new(&["shieldwall", "shield wall"], STRUCK, &[Raises(Stat::Defence, 1)], "+1 Defence.").action(),
    Row::new(&["shielding"], FIGHT, &[Shielding],
        "twice the duel dice, and no strikes or supports. The whole side must do it, on foot.").action(),
    Row::new(&["prone", "knocked down", "knocked prone", "knocked over", "on the ground"],
        FIGHT, &[Down, NoStrikes, FirstTurnOnly],
        "makes no strikes, and each strike at it is two rolls.").action(),
    Row::new(&["trapped"], FIGHT, &[Down], "each strike at it is two rolls. It does not stack with `prone`.").action(),
    Row::new(&["transfixed"], FIGHT, &[NoStrikes], "makes no strikes. In 2024 its charge gains nothing.").action(),
    Row::new(&["targeted", "targetted"], FIGHT, &[Targeted], "every strike goes to it while it lives.").action(),
    Row::new(&["barrier", "behind a barrier", "defending a barrier"], STRUCK, &[Barrier],
        "each wound roll at it must first pass a 4+, and charging it gives no bonus.").action(),
    Row::new(&["mounted", "horse", "cav", "cavalry", "horseback"], STRUCK, &[Mounted],
        "cavalry, against which `charge` gains nothing. A shot at it hits the mount on 1 to 3.").own(),
    Row::new(&["on foot", "dismounted"], STRUCK, &[OnFoot], "it leaves its mount, and `charge` gains it nothing.").action(),
    Row::new(&["charge", "charging", "cavalry charge", "cav charge", "charged", "on the charge"],
        FIGHT, &[Charges, FirstTurnOnly],
        "cavalry against infantry: +1 Attack, and losers under Strength 6 fall prone. A saved name needs a mount.").action(),
    Row::new(&["monstrous charge"], FIGHT, &[MonstrousCharge, FirstTurnOnly],
        "+1 Attack, and losers of lower Strength fall prone.").action(),
    Row::new(&["lance"], FIGHT, &[Lance], "+1 to wound with `charge`.").own(),
    Row::new(&["unyielding", "unyielding combat stance"], FIGHT, &[KeepsFooting],
        "a charge knocks it down only on 1 to 3."),
    Row::new(&["monster"], STRUCK, &[Monster],
        "cavalry cannot knock it down. In 2024, a kill gives a free strike at each of that model's supports."),
    Row::new(&["rend", "rending"], FIGHT, &[Rends],
        "all its Attacks at one model, against its Strength. No doubling or free strikes, and in 2024 no other rule for strikes.").action(),
    Row::new(&["lotw", "lord of the west"], FIGHT, &[OwnRerolls],
        "Lord of the West: re-rolls one of its duel dice, and one wound die."),
    Row::new(&["backstabbers"], FIGHT, &[WoundsTheDown], "+1 to wound a trapped or prone model."),
    Row::new(&["hatred"], WOUNDING, &[StrikesOnly, Modifies(Roll::Wound, 1)], "+1 to wound."),
    Row::new(&["bane", "bane weapon"], WOUNDING, &[StrikesOnly, Deals(Damage { least: 1, most: 3 })],
        "an unsaved wound takes D3 Wounds. So does `orcbane` and its like."),
    Row::new(&["mighty blow"], WOUNDING, &[StrikesOnly, Deals(Damage { least: 2, most: 2 })],
        "an unsaved wound takes 2 Wounds."),
    Row::new(&["reroll wounds", "re-roll wounds", "reroll failed wounds", "re-roll failed wounds",
            "reroll to wound", "rerolling wounds", "re-rolling wounds"],
        WOUNDING, &[RerollsWounds(Rerolls::All)], "may re-roll every failed wound die."),
    Row::new(&["venom"], WOUNDING, &[StrikesOnly, RerollsWounds(Rerolls::All)], "as `reroll wounds`."),
    Row::new(&["bane of kings"], WOUNDING, &[RerollsWounds(Rerolls::All)], "as `reroll wounds`."),
    Row::new(&["reroll 1s", "re-roll 1s", "reroll ones", "re-roll ones", "reroll 1", "re-roll 1",
            "reroll 1s to wound", "re-roll 1s to wound", "rerolling 1s", "re-rolling 1s", "rerolling ones",
            "re-rolling ones"],
        WOUNDING, &[RerollsWounds(Rerolls::Ones)], "may re-roll wound dice that show a 1."),
    Row::new(&["poisoned", "poison", "poisoned attacks", "poisoned weapons", "poisoned arrows"],
        WOUNDING, &[RerollsWounds(Rerolls::Ones)], "as `reroll 1s`."),
    Row::new(&["ancient enemies"], WOUNDING, &[StrikesOnly, RerollsWounds(Rerolls::Ones)], "as `reroll 1s`."),
    Row::new(&["heroic strike", "striking", "striking up", "strike up"], FIGHT, &[HeroicAction, RaisesFight],
        "Fight +D3 in 2024, or +D6 in 2018, up to 10.").action(),
    Row::new(&["heroic defence", "heroic defense"], FIGHT, &[HeroicAction, WoundedOnlyBySixes],
        "only natural 6s wound it.").action(),
    Row::new(&["heroic strength"], FIGHT, &[HeroicAction, RaisesStrength],
        "Strength doubled for wound rolls in 2024, or +D3 in 2018, up to 10.").action(),
    Row::new(&["heroic combat"], FIGHT, &[HeroicAction, SeeksEveryKill],
        "the answer leads with the chance to slay every enemy.").action(),
    Row::new(&["heroic challenge"], FIGHT, &[HeroicAction, PaidOnce, Raises(Stat::Attacks, 1), Modifies(Roll::Wound, 1)],
        "+1 Attack and +1 to wound.").action().only(Of2024),

    Row::new(&["channelled", "channeled", "channelling", "channeling", "heroic channelling", "heroic channeling"],
        CASTER, &[Channelled], "the roll counts as a 6.").action().only(Of2024),
    Row::new(&["resistant", "resistant to magic"], RESISTER, &[Raises(Stat::Dice, 1)], "a free die."),
    Row::new(&["heroic resolve"], RESISTER, &[Raises(Stat::Dice, 1)], "a free die.").action(),
    Row::new(&["fortify spirit"], RESISTER, &[Raises(Stat::Dice, 1)], "a free die.").action(),

    Row::new(&["war horn", "warhorn"], TESTED, &[Modifies(Roll::Courage, 1)], "+1 to the roll."),
    Row::new(&["harbinger", "harbinger of evil"], TESTED, &[Modifies(Roll::Courage, -1)],
        "-1 to the roll, for an enemy's Harbinger of Evil.").action(),
    Row::new(&["fearless"], TESTED, &[PassesCourage], "it always passes."),
    Row::new(&["bodyguard"], TESTED, &[PassesCourage], "it always passes, while its hero lives.").action(),
    Row::new(&["sworn protector"], TESTED, &[PassesCourage], "as `bodyguard`.").action(),
];

impl Rule {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..TABLE.len()).map(Self)
    }

    /// The first rule that has this effect.
    pub fn with(effect: Effect) -> Self {
        Self::all().find(|rule| rule.has(effect)).expect("each effect is in the table")
    }

    fn row(self) -> &'static Row {
        &TABLE[self.0]
    }

    pub fn spellings(self) -> &'static [&'static str] {
        self.row().spellings
    }

    pub fn keyword(self) -> &'static str {
        self.spellings()[0]
    }

    pub fn effects(self) -> &'static [Effect] {
        self.row().effects
    }

    pub fn has(self, effect: Effect) -> bool {
        self.effects().contains(&effect)
    }

    pub fn supports(self) -> bool {
        self.has(Spear) || self.has(Pike)
    }

    /// The Strength that it shoots at, if it is a missile weapon.
    pub fn missile(self) -> Option<u8> {
        self.effects().iter().find_map(|effect| match effect {
            Missile(strength) => Some(*strength),
            _ => None,
        })
    }

    pub fn usage(self) -> Usage {
        self.row().usage
    }

    pub fn serves(self, role: Role) -> bool {
        role == Role::Saved || self.row().roles.contains(&role)
    }

    pub fn is_in(self, edition: Edition) -> bool {
        self.row().edition.is_none_or(|only| only == edition)
    }

    /// "`lance`: +1 to wound with `charge`."
    pub fn help(self) -> String {
        let edition = self.row().edition.map(|only| format!(" ({only})")).unwrap_or_default();
        format!("`{}`{edition}: {}", self.keyword(), self.row().help)
    }

    /// Why no model can have both rules, if none can.
    pub fn contradicts(self, other: Self) -> Option<&'static str> {
        let has_charged = |rule: Self| rule.has(Charges) || rule.has(MonstrousCharge);
        let deals = |rule: Self| rule.effects().iter().any(|effect| matches!(effect, Deals(_)));
        [(self, other), (other, self)].into_iter().find_map(|(one, other)| {
            let is_prone = one.has(Down) && one.has(NoStrikes);
            let pairs = [
                (
                    one.has(TwoHanded) && other.has(Shielding),
                    "a two-handed weapon leaves no hand for the shield",
                ),
                (one.supports() && other.has(Shielding), "a supporting model cannot shield"),
                (one.supports() && has_charged(other), "a supporting model has not charged"),
                (one.supports() && other.has(Mounted), "cavalry cannot support"),
                (one.has(OnFoot) && other.has(Mounted), "a model either rides or does not"),
                (is_prone && has_charged(other), "a prone model has not charged"),
                (one != other && deals(one) && deals(other), "a wound deals either 2 or D3"),
            ];
            pairs.into_iter().find_map(|(clashes, why)| clashes.then_some(why))
        })
    }
}
