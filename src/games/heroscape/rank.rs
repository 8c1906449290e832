//! The `rank` command: every known figure in order, against the same attacks.

use serde::Serialize;
use serde_json::json;

use super::notation::{read_attacks, read_saved};
use super::notes::{Notes, listed, parts};
use super::numbers::mean;
use super::rules::{Figure, Trait, Traits, assaults};
use super::survival::odds::per_100_points;
use super::survival::question::ATTACK;
use super::survival::repeated::RepeatedAttack;
use super::survival::report::against;
use crate::budget::{Budget, Overrun};
use crate::games::sides::Side;
use crate::notation::{Choice, Input, Parameter, Refusal, choice, choices, shorten, tidy};
use crate::question::{Answer, Listing};
use crate::report::{Report, Section, Table, counted};

pub const RANK: Listing = Listing {
    name: "rank",
    summary: "Heroscape: the known figures in order of how long they last",
    parameters: &[&ATTACK, &KIND, &BY],
    build,
};

const KIND: Parameter = choice(
    &[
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
    ],
    "Rank only cards of this kind",
)
.named("kind");
const BY: Parameter = choice(
    Measure::CHOICES,
    "Attacks to kill the unit (default), one figure's Average Survival, or attacks per point",
)
.named("by")
.or("attacks");

/// A list longer than this is shown in part, with the whole of it in a wide table.
const LONGEST_SHORT_LIST: usize = 30;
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

    fn meaning(self) -> &'static str {
        match self {
            Self::Attacks => "attacks to kill the unit",
            Self::Figure => "Average Survival of one figure",
            Self::Points => "attacks to kill per 100 points",
        }
    }

    fn column(self) -> &'static str {
        match self {
            Self::Attacks => "Attacks",
            Self::Figure => "Survival",
            Self::Points => "Per 100",
        }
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
        let attacks_to_kill = repeated.graph(budget)?.mean(budget)?;
        notes.add_powers(figure, &parts(Side::Defender, &repeated.volleys));
        Ok(Self {
            rank: 0,
            name: tidy(name),
            kind: class(unit.traits).join(" "),
            figures: unit.figures,
            points: figure.points(),
            threat_range: figure.card().threat_range(),
            average_survival: repeated.own_average_survival(attacks_to_kill, budget)?,
            attacks_to_kill,
            attacks_per_100_points: per_100_points(attacks_to_kill, figure.points()),
            not_counted: notes.not_counted,
            traits: unit.traits,
        })
    }

    /// With a mark if some power of its card is not counted.
    fn short_name(&self) -> String {
        match self.not_counted.is_empty() {
            true => shorten(&self.name, LONGEST_SHORT_NAME),
            false => shorten(&self.name, LONGEST_SHORT_NAME - 1) + "*",
        }
    }
}

fn class(traits: Traits) -> Vec<String> {
    traits.among(Traits::RARITIES | Traits::KINDS).words()
}

fn build(input: &Input, budget: &Budget) -> Result<Answer, Refusal> {
    let attacks = read_attacks(input.line(&ATTACK)?)?;
    let kind = input.get::<Option<Choice>>(&KIND)?.map(|it| it.value);
    let measure: Measure = input.get(&BY)?;

    let assaults = assaults(&attacks);
    let (mut rows, mut repeats, mut held) = (Vec::new(), Vec::new(), budget.holding_nothing());
    for name in input.names().iter() {
        // A saved run of attacks is no figure.
        let Ok(figure) = read_saved(name) else { continue };
        let unit = figure.unit();
        let own = class(unit.traits);
        if kind.iter().flat_map(|kind| kind.split(' ')).all(|word| own.iter().any(|it| it == word))
        {
            held.grow::<u8>(assaults.len() * BYTES_PER_VOLLEY)?;
            let repeated = RepeatedAttack::new(unit, &assaults, budget)?;
            rows.push(Row::new(&name.name, &figure, &repeated, budget)?);
            repeats.push(repeated);
        }
    }
    put_in_order(&mut rows, measure);

    let mut report = against(&attacks, &repeats, &headline(&rows, measure));
    describe(&mut report, &rows, measure, kind);
    let means = json!({
        "heroes": measure.mean(&rows, Trait::Hero),
        "squads": measure.mean(&rows, Trait::Squad),
    });
    let json = json!({ "by": measure.to_string(), "kind": kind, "figures": rows, "means": means });
    Ok(Answer::new(report.into(), json))
}

/// Figures that are level share a rank and stay in alphabetical order. Those with no points, and
/// so no measure, come last.
fn put_in_order(rows: &mut [Row], measure: Measure) {
    // Single precision hides the rounding that could part two equal figures.
    let key = |row: &Row| measure.of(row).unwrap_or(-1.0) as f32;
    rows.sort_by(|one, other| key(other).total_cmp(&key(one)));
    let mut rank = 1;
    for level in rows.chunk_by_mut(|one, other| key(one) == key(other)) {
        level.iter_mut().for_each(|row| row.rank = rank);
        rank += level.len();
    }
}

fn headline(rows: &[Row], measure: Measure) -> String {
    let Some(first) = rows.first() else { return "No known figure is of that kind".to_owned() };
    let level = rows.iter().filter(|row| row.rank == 1).count();
    let who = match level - 1 {
        0 => format!("{} is first", first.name),
        others => format!("{} and {others} more are first", first.name),
    };
    format!("{who}: {} {}", shown(measure.of(first)), measure.meaning())
}

fn describe(report: &mut Report, rows: &[Row], measure: Measure, kind: Option<&str>) {
    if rows.is_empty() {
        report.lines.push("`/saved add` and `/saved import` add figures.".to_owned());
        return;
    }
    let cards = counted(rows.len() as u64, "card", "cards");
    let kind = kind.map(|kind| format!(" ({kind})")).unwrap_or_default();
    report.lines.insert(0, format!("{cards}{kind}, by {}", measure.meaning()));
    let groups = [("heroes", Trait::Hero), ("squads", Trait::Squad)].into_iter();
    let means: Vec<_> = groups
        .filter_map(|(name, group)| Some(format!("{name} {}", mean(measure.mean(rows, group)?))))
        .collect();
    if !means.is_empty() {
        report.lines.push(format!("Mean: {}", means.join(" · ")));
    }
    report.footer.push("each card's known powers are counted".to_owned());
    let shown = if rows.len() > LONGEST_SHORT_LIST { &rows[..TOP_ROWS] } else { rows };
    let marked = shown.iter().filter(|row| !row.not_counted.is_empty());
    let marked = marked.map(|row| format!("{} ({})", row.not_counted.join(", "), row.name));
    report.warnings.extend(listed("Not counted, where marked *", &marked.collect::<Vec<_>>()));
    report.sections = if rows.len() > LONGEST_SHORT_LIST {
        vec![
            Section::table(format!("The top {TOP_ROWS}"), narrow(shown, measure)),
            Section::table(format!("All {cards}"), wide(rows)),
        ]
    } else {
        vec![Section::table("Ranking", narrow(rows, measure))]
    };
}

fn shown(value: Option<f64>) -> String {
    value.map_or("-".to_owned(), mean)
}

fn narrow(rows: &[Row], measure: Measure) -> Table {
    let mut table = Table::new(["#", "Figure", measure.column()]);
    for row in rows {
        table.push([row.rank.to_string(), row.short_name(), shown(measure.of(row))]);
    }
    table
}

fn wide(rows: &[Row]) -> Table {
    let measures = [Measure::Attacks, Measure::Figure, Measure::Points];
    let header = ["#", "Figure", "Kind", "Figures", "Points", "Threat"];
    let mut table =
        Table::new(header.into_iter().chain(measures.map(Measure::column)).chain(["Not counted"]));
    for row in rows {
        let words = [row.rank.to_string(), row.name.clone(), row.kind.clone()];
        let counts = [Some(row.figures), row.points, row.threat_range]
            .map(|count| count.map_or("-".to_owned(), |count| count.to_string()));
        let means = measures.map(|it| shown(it.of(row)));
        table
            .push(words.into_iter().chain(counts).chain(means).chain([row.not_counted.join(", ")]));
    }
    table
}
