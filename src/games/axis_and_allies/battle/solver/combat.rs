//! The rules of a round: who fires when and at what, and when the fighting stops.

use strum::{EnumCount, VariantArray};

use super::rules::{Arms, Dice, Force, ForceSummary, Rules, Side, Sides, Theatre, Unit};
use super::{Convoy, Question, Retreat};

/// The two forces at one moment.
pub type Facing<'a> = Sides<&'a ForceSummary>;

#[derive(Debug, Clone, Copy)]
pub struct Combat {
    pub rules: &'static Rules,
    pub rounds: Option<u16>,
    retreat_at: u16,
    pub retreat: Option<Retreat>,
    pub retreat_at_lead: Option<i16>,
    theatre: Theatre,
    submerges: Sides<bool>,
    /// Whether submarines may submerge before the next shot is fired.
    pub submerges_at_once: bool,
}

/// The step that follows a round.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Next {
    Round,
    /// The defender's transports or AA guns are alone, and are destroyed with no dice.
    MopUp,
    Submerge(Sides<bool>),
    /// The attacker retreats from a landing, and leaves the landed units to fight on.
    Withdraw,
    End,
}

/// Dice that are rolled together, by what their hits may strike. A limit that rules out nothing
/// in the enemy's force is no limit.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Volley {
    pub not_on_planes: Dice,
    pub not_on_submarines: Dice,
    pub on_anything: Dice,
    /// Its hits may strike anything too, but low luck adds them up apart.
    pub bombardment: Dice,
    /// Whether the submarines that it hits still fire in this round.
    pub submarines_fire_back: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    FirstStrike,
    GeneralFire,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumCount, VariantArray)]
pub enum Outcome {
    AttackerWins,
    DefenderWins,
    BothDestroyed,
    Retreat,
    /// The defender has only submarines, which are submerged or cannot be hit.
    DefendingSubmarinesLeft,
    AttackingSubmarinesLeft,
    Stalemate,
}

impl Next {
    /// Each side's force after this step, if no dice are rolled in it.
    pub fn leaves(self, facing: Facing, attacker: &Arms) -> Sides<Force> {
        Sides::from_fn(|side| match self {
            Self::MopUp if side == Side::Defender => facing[side].force.wiped_out(),
            Self::Submerge(leaving) if leaving[side] => facing[side].force.submerging(),
            Self::Withdraw if side == Side::Attacker => attacker.withdrawing(facing[side].force),
            _ => facing[side].force,
        })
    }
}

impl Outcome {
    pub fn all() -> impl Iterator<Item = Self> {
        Self::VARIANTS.iter().copied()
    }

    pub fn is_undecided(self) -> bool {
        !matches!(self, Self::AttackerWins | Self::DefenderWins | Self::BothDestroyed)
    }

    pub fn is_submarines_left(self) -> bool {
        matches!(self, Self::DefendingSubmarinesLeft | Self::AttackingSubmarinesLeft)
    }
}

impl Combat {
    pub fn new(question: &Question) -> Self {
        let is_on_land = question.theatre == Theatre::Land;
        Self {
            rules: question.rules(),
            rounds: question.rounds,
            retreat_at: question.retreat_at.unwrap_or(0),
            retreat: question.retreat.filter(|it| *it != Retreat::Planes || is_on_land),
            retreat_at_lead: question.retreat_at_lead,
            theatre: question.theatre,
            submerges: Sides::from_fn(|side| question.submerges(side)),
            submerges_at_once: question.rules().submerges_before_firing || question.is_under_way(),
        }
    }

    #[inline(always)]
    pub fn next(&self, facing: Facing, rounds_fought: u16) -> Next {
        if self.mops_up(facing) {
            return Next::MopUp;
        }
        let leaving = Sides::from_fn(|side| {
            self.submerges[side]
                && (self.submerges_at_once || rounds_fought > 0)
                && facing[side].submarines.units > 0
                && !facing[side.enemy()].has_destroyer()
        });
        let retreats = Some(rounds_fought) == self.rounds
            || (rounds_fought > 0
                && (self.is_too_weak(facing.attacker) || self.is_outnumbered(facing)));
        if leaving.attacker || leaving.defender {
            Next::Submerge(leaving)
        } else if !self.can_go_on(facing) {
            Next::End
        } else if retreats {
            Self::retreat(facing.attacker)
        } else {
            Next::Round
        }
    }

    /// The step taken when the attacker wants to leave.
    pub fn retreat(attacker: &ForceSummary) -> Next {
        match attacker.committed {
            0 => Next::End,
            committed if committed < attacker.in_the_fight() => Next::Withdraw,
            _ => Next::Round,
        }
    }

    /// Whether the states after this many rounds stand for those after any more, too.
    pub fn repeats(&self, rounds_fought: u16) -> bool {
        rounds_fought == self.rounds.unwrap_or(1)
    }

    /// Whether a round that leaves the attacker with this is its last.
    pub fn is_too_weak(&self, attacker: &ForceSummary) -> bool {
        attacker.in_the_fight() <= self.retreat_at
            || (self.retreat == Some(Retreat::Planes) && attacker.land_units == 0)
    }

    pub fn is_outnumbered(&self, facing: Facing) -> bool {
        let lead = || facing.attacker.in_the_fight() as i16 - facing.defender.in_the_fight() as i16;
        self.retreat_at_lead.is_some_and(|least| lead() <= least)
    }

    /// How many of a defender's units are destroyed outright if nothing else is left.
    pub fn defenceless(&self, defender: &ForceSummary) -> u16 {
        let units = &defender.force.units;
        units[Unit::AaGun]
            + if self.rules.transports_are_defenceless { units[Unit::Transport] } else { 0 }
    }

    #[inline(always)]
    pub fn mops_up(&self, facing: Facing) -> bool {
        self.defenceless(facing.defender) == facing.defender.in_the_fight()
            && self.can_hit(facing.attacker, facing.defender)
    }

    #[inline(always)]
    pub fn can_go_on(&self, facing: Facing) -> bool {
        self.can_hit(facing.attacker, facing.defender)
            || self.can_hit(facing.defender, facing.attacker)
    }

    pub fn dice_against_submarines(&self, shooter: &ForceSummary) -> Dice {
        match self.planes_miss_submarines(shooter) {
            true => shooter.surface.dice + shooter.submarines.dice,
            false => shooter.dice(),
        }
    }

    pub fn dice_against_planes(shooter: &ForceSummary) -> Dice {
        shooter.surface.dice + shooter.planes.dice
    }

    #[inline(always)]
    fn can_hit(&self, shooter: &ForceSummary, target: &ForceSummary) -> bool {
        (target.surface.units > 0 && !shooter.dice().is_empty())
            || (target.planes.units > 0 && !Self::dice_against_planes(shooter).is_empty())
            || (target.submarines.units > 0 && !self.dice_against_submarines(shooter).is_empty())
    }

    pub fn planes_miss_submarines(&self, shooter: &ForceSummary) -> bool {
        self.rules.planes_need_a_destroyer && !shooter.has_destroyer()
    }

    /// A side that has a destroyer is never struck first, so both phases of a round see the
    /// destroyers that it began with.
    #[inline(always)]
    pub fn strikes_first(&self, side: Side, facing: Facing) -> bool {
        facing[side].submarines.units > 0
            && !facing[side.enemy()].has_destroyer()
            && (side == Side::Attacker || self.rules.defending_submarines_strike_first)
    }

    #[inline]
    pub fn has_first_strike(&self, facing: Facing) -> bool {
        self.strikes_first(Side::Attacker, facing) || self.strikes_first(Side::Defender, facing)
    }

    /// The dice that `side` fires in one phase of a round.
    pub fn volley(&self, side: Side, phase: Phase, facing: Facing) -> Volley {
        let (shooter, target) = (facing[side], facing[side.enemy()]);
        let mut volley = Volley::default();
        if self.strikes_first(side, facing) == (phase == Phase::FirstStrike) {
            let is_apart = self.rules.submarines_all_fire_first;
            match target.planes.units {
                0 if !is_apart => volley.on_anything = shooter.submarines.dice,
                _ => volley.not_on_planes = shooter.submarines.dice,
            }
            // Facing a destroyer, they would not fire until after they were gone.
            volley.submarines_fire_back = is_apart
                && phase == Phase::FirstStrike
                && shooter.has_destroyer()
                && target.submarines.units > 0;
        }
        if phase == Phase::GeneralFire {
            volley.on_anything = volley.on_anything + shooter.surface.dice;
            if target.submarines.units > 0 && self.planes_miss_submarines(shooter) {
                volley.not_on_submarines = shooter.planes.dice;
            } else {
                volley.on_anything = volley.on_anything + shooter.planes.dice;
            }
        }
        volley
    }

    pub fn captures(facing: Facing) -> bool {
        facing.attacker.land_units > 0 && facing.defender.survivors() == 0
    }

    pub fn clears(facing: Facing) -> bool {
        facing.attacker.survivors() > 0
            && facing.defender.planes.units + facing.defender.surface.units == 0
    }

    pub fn sinks_every_ship(facing: Facing) -> bool {
        facing.defender.survivors() == facing.defender.planes.units
    }

    pub fn convoy(facing: Facing) -> Convoy {
        let units = &facing.attacker.force.units;
        let (transports, warships) =
            (units[Unit::Transport], units.only(Unit::can_bombard).total());
        match facing.attacker.survivors() {
            0 => Convoy::Sunk,
            _ => Convoy::Afloat { transports, warships, clears: Self::clears(facing) },
        }
    }

    /// Whether a wave that ends so leaves nothing for the next to do.
    pub fn is_settled(&self, facing: Facing) -> bool {
        match self.theatre {
            Theatre::Land => Self::captures(facing),
            Theatre::Sea => facing.defender.survivors() == 0,
        }
    }

    /// How a battle that ended with these forces came out.
    pub fn outcome(&self, facing: Facing) -> Outcome {
        let only_submarines =
            |summary: &ForceSummary| summary.planes.units + summary.surface.units == 0;
        match (facing.attacker.survivors(), facing.defender.survivors()) {
            (0, 0) => Outcome::BothDestroyed,
            (_, 0) => Outcome::AttackerWins,
            (0, _) => Outcome::DefenderWins,
            _ if facing.attacker.withdrawn > 0 || self.can_go_on(facing) => Outcome::Retreat,
            _ if only_submarines(facing.defender) => Outcome::DefendingSubmarinesLeft,
            _ if only_submarines(facing.attacker) => Outcome::AttackingSubmarinesLeft,
            _ => Outcome::Stalemate,
        }
    }
}
