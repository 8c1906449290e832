//! The `rank` command: every known figure in order, against the same attacks.

use serde::Serialize;
use serde_json::json;

use super::notation::read_saved;
use super::notes::{Notes, listed, parts, side_by_side};
use super::rules::{Attack, Figure, Trait, Traits, assaults};
use super::survival::odds::{ATTACK, per_100_points};
use super::survival::repeated::RepeatedAttack;
use super::survival::report::against;
use crate::budget::{Budget, Overrun};
use crate::games::sides::Side;
use crate::notation::{Choice, Input, Options, Refusal, choice, choices, options, shorten, tidy};
use crate::question::{Answer, Listing};
use crate::report::Figure::Mean;
use crate::report::{Fact, Facts, Rank, Section, Table, counted, fact, row};

pub const RANK: Listing = Listing {
    name: "rank",
    summary: "Heroscape: the known figures in order of how long they last",
    parameters: Question::PARAMETERS,
    build,
};

options! {
    pub struct Question {
        attacks: Vec<Attack> = ATTACK,
        kind: Option<Choice> = choice(KINDS, "Rank only cards of this kind"),
        by: Measure = choice(
            Measure::CHOICES,
            "Attacks to kill the unit (default), one figure's Average Survival, or attacks per point",
        )
        .or("attacks"),
    }
}

const KINDS: &[Choice] = &[
    Choice::new("hero", "Heroes"),
    Choice::new("squad", "Squads"),
    Choice::new("unique", "Unique cards"),
    Choice::new("uncommon", "Uncommon cards"),
    Choice::new("common", "Common cards"),
    Choice::new("unique hero", "Unique heroes"),
    Choice::new("uncommon hero", "Uncommon heroes"),
    Choice::new("common hero", "Common heroes"),
    Choice::new("unique squad", "Unique squads"),
    Choice::new("uncommon squad", "Uncommon squads"),
    Choice::new("common squad", "Common squads"),
];

/// A list longer than this may be shown in part, with the whole of it in a wide table.
const LONGEST_SHORT_LIST: usize = 10;
const TOP_ROWS: usize = 15;
const LONGEST_SHORT_NAME: usize = 20;
/// A generous guess, with the rolls that it remembers.
const BYTES_PER_VOLLEY: usize = 2000;

choices! {
    pub enum Measure {
        Attacks = "attacks", "Attacks to kill the unit";
        Figure = "figure", "Average Survival of one figure";
        Points = "points", "Attacks to kill per 100 points";
    }
}

#[derive(Debug, Serialize)]
struct Row {
    rank: usize,
    name: String,
    /// "unique hero".
    kind: String,
    figures: u32,
    points: Option<u32>,
    threat_range: Option<u32>,
    average_survival: f64,
    attacks_to_kill: f64,
    attacks_per_100_points: Option<f64>,
    not_counted: Vec<String>,
    #[serde(skip)]
    traits: Traits,
}

impl Measure {
    fn of(self, row: &Row) -> Option<f64> {
        match self {
            Self::Attacks => Some(row.attacks_to_kill),
            Self::Figure => Some(row.average_survival),
            Self::Points => row.attacks_per_100_points,
        }
    }

    /// Its title, for the middle of a sentence.
    fn meaning(self) -> String {
        Self::CHOICES[self as usize].title.replace("Attacks", "attacks")
    }

    fn column(self) -> &'static str {
        ["Attacks", "Survival", "Per 100"][self as usize]
    }

    fn mean(self, rows: &[Row], group: Trait) -> Option<f64> {
        let in_group = rows.iter().filter(|row| row.traits.has(group));
        let values: Vec<f64> = in_group.filter_map(|row| self.of(row)).collect();
        (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64)
    }
}

impl Row {
    fn new(
        name: &str,
        figure: &Figure,
        repeated: &RepeatedAttack,
        budget: &Budget,
    ) -> Result<Self, Overrun> {
        let (unit, mut notes) = (&repeated.unit, Notes::default());
        let attacks_to_kill = repeated.graph(budget)?.mean()?;
        notes.add_powers(figure, &parts(Side::Defender, &repeated.volleys));
        Ok(Self {
            rank: 0,
            name: tidy(name),
            kind: unit.traits.among(Traits::RARITIES | Traits::KINDS).words().join(" "),
            figures: unit.figures,
            points: figure.points(),
            threat_range: figure.card().threat_range(),
            average_survival: repeated.own_survival(attacks_to_kill, budget)?,
            attacks_to_kill,
            attacks_per_100_points: per_100_points(attacks_to_kill, figure.points()),
            not_counted: Vec::from_iter(notes.not_counted),
            traits: unit.traits,
        })
    }

    /// With a mark if some power of its card is not counted.
    fn short_name(&self) -> String {
        let mark = if self.not_counted.is_empty() { "" } else { "*" };
        shorten(&self.name, LONGEST_SHORT_NAME - mark.len()) + mark
    }
}

fn build(input: &Input, budget: &Budget) -> Result<Answer, Refusal> {
    let question = Question::read(input)?;
    let (kind, measure) = (question.kind.map(|it| it.value), question.by);
    let wanted = Traits::named(kind.iter().flat_map(|kind| kind.split(' ')));
    let assaults = assaults(&question.attacks);
    let (mut rows, mut repeats, mut held) = (Vec::new(), Vec::new(), budget.holding_nothing());
    for name in input.names().iter() {
        // A saved run of attacks is no figure.
        let Ok(figure) = read_saved(name) else { continue };
        let unit = figure.unit();

        if wanted.without(unit.traits).is_empty() {
            held.grow::<u8>(assaults.len() * BYTES_PER_VOLLEY)?;
            let repeated = RepeatedAttack::new(unit, &assaults, budget)?;
            rows.push(Row::new(&name.name, &figure, &repeated, budget)?);
            repeats.push(repeated);
        }
    }
    put_in_order(&mut rows, measure);

    let facts = facts(&question, &rows, &repeats);
    let [heroes, squads] = [Trait::Hero, Trait::Squad].map(|group| measure.mean(&rows, group));
    let means = json!({ "heroes": heroes, "squads": squads });
    let json = json!({ "by": measure.to_string(), "kind": kind, "figures": rows, "means": means });
    Ok(Answer::new(facts, json))
}

/// Figures that are level share a rank and stay in alphabetical order. A figure with no points, and
/// so no measure, comes last.
fn put_in_order(rows: &mut [Row], measure: Measure) {
    // Single precision hides the rounding that could separate two equal figures.
    let key = |row: &Row| measure.of(row).unwrap_or(-1.0) as f32;
    rows.sort_by(|one, other| key(other).total_cmp(&key(one)));
    let mut rank = 1;
    for level in rows.chunk_by_mut(|one, other| key(one) == key(other)) {
        level.iter_mut().for_each(|row| row.rank = rank);
        rank += level.len();
    }
}

fn facts(Question { attacks, kind, by }: &Question, rows: &[Row], all: &[RepeatedAttack]) -> Facts {
    let Some(first) = rows.first() else {
        return against(Facts::new("No known figure is of that kind"), attacks, all)
            .finding(Rank::High, "`/saved add` and `/saved import` add figures.");
    };
    let who = match rows.iter().filter(|row| row.rank == 1).count() - 1 {
        0 => format!("{} is first", first.name),
        others => format!("{} and {others} more are first", first.name),
    };
    let (cards, meaning) = (counted(rows.len() as u64, "card", "cards"), by.meaning());
    let kind = kind.map(|kind| format!(" ({})", kind.value));
    let facts = Facts::new(fact!("{who}: {} {meaning}", or_dash(by.of(first).map(Mean))))
        .finding(Rank::High, fact!("{cards}{}, by {meaning}", kind));
    let mean = |name, group| Some(format!("{name} {}", Mean(by.mean(rows, group)?)).into());
    let means = side_by_side([mean("heroes", Trait::Hero), mean("squads", Trait::Squad)]);

    let is_long = rows.len() > LONGEST_SHORT_LIST;
    let shown = &rows[..rows.len().min(TOP_ROWS)];
    let title = if is_long { "At the top" } else { "Ranking" };
    let short = shown.iter().map(|it| row![it.rank, it.short_name(), or_dash(by.of(it).map(Mean))]);
    let marked = shown.iter().filter(|row| !row.not_counted.is_empty());
    let marked = marked.map(|row| format!("{} ({})", row.not_counted.join(", "), row.name));
    against(facts, attacks, all)
        .findings(Rank::Middle, means.map(|means| fact!("Mean: {}", means)))
        .warn(listed("Not counted, where marked *", marked))
        .sections([Section::table(title, Table::of(["#", "Figure", by.column()], short))])
        .sections(is_long.then(|| Section::table(format!("All {cards}"), wide(rows))))
        .footer(["each card's known powers are counted"])
}

fn or_dash(value: Option<impl Into<Fact>>) -> Fact {
    value.map_or("-".into(), Into::into)
}

fn wide(rows: &[Row]) -> Table {
    let header = ["#", "Figure", "Kind", "Figures", "Points", "Threat"].into_iter();
    let header = header.chain(Measure::ALL.iter().map(|it| it.column())).chain(["Not counted"]);
    let rows = rows.iter().map(|it| {
        let (points, threat) = (or_dash(it.points), or_dash(it.threat_range));
        let card = row![it.rank, &it.name, &it.kind, it.figures, points, threat];
        let means = Measure::ALL.iter().map(|by| or_dash(by.of(it).map(Mean)).into());
        card.into_iter().chain(means).chain(row![it.not_counted.join(", ")])
    });
    Table::of(header, rows)
}
