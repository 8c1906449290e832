//! `courage`: one Courage test for each model, which is two dice against a number.

use super::notation::{self, Word, describe_one};
use super::rules::{EDITION, Edition, Effect, Group, Item, Profile, Role, Roll, Stat};
use super::rules::{model_count, present};
use super::unused::{Criteria, not_counted, not_counted_warning};
use super::wording::{count_table, lone_label};
use crate::budget::Budget;
use crate::dice::{Chance, Distribution, ROUNDING};
use crate::notation::{Finish, Input, Line, Parameter, Refusal, Request, line, options};
use crate::question::{Calculator, Claim, Goal, Registration, Score, Search};
use crate::report::Figure::{Decimal, WithOdds};
use crate::report::{Fact, Facts, Plot, Rank, Section, Share, Tint, Unused, abridged, fact};

/// In 2018, the dice and Courage together must reach this.
const TOTAL_TO_REACH: i32 = 10;
const MOST_SHOWN: usize = 8;

pub static COURAGE: Registration<Question> =
    Registration::new("courage", "Middle-earth Strategy Battle Game: who passes a Courage test")
        .with_search()
        .recognising(|question, _| Claim::by_own_words(is_about_courage(question)));

options! {
    pub struct Question {
        model as MODEL = line(
            "Who tests, such as: 6x C7+ war horn, or in the 2018 rules, C3 Will1",
            || notation::keywords(Role::Tested),
        )
        .required(),
        // Once finished, it is 2018 if any model takes that test.
        edition: Edition = EDITION,
    }
    finished {
        /// The form of each one's Courage says which edition's test it takes.
        models: Vec<Group>,
        /// No edition was given for a Courage with no plus, so these are the models in the other one.
        other_reading: Option<Vec<Group>>,
        /// A Courage whose plus belongs to the edition that was not asked for.
        misfit: Option<Item>,
    }
}

#[derive(serde::Serialize)]
pub struct Odds {
    passes: f64,
    all_pass: Chance,
    passed: Distribution,
    /// With no Will or Might spent.
    passes_unaided: f64,
    not_counted: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
struct Test {
    /// The total that the dice must show, after modifiers.
    need: i32,
    /// Will and Might, which are spent only as far as they are needed.
    points: i32,
}

impl Finish for Question {
    fn finish(&mut self, input: &Input) -> Result<(), Refusal> {
        let typed = notation::read(input.line(&MODEL)?, Role::Tested)?;
        let is_given = input.is_given(&EDITION);
        let lacks_plus = |group: &Group| group.profile.stat(Stat::Courage).is_some();
        // A typed Courage is likely to be as printed, but a spreadsheet may have lost the plus.
        let is_as_printed = present(&typed).any(|it| lacks_plus(it) && it.has_typed(Stat::Courage));
        let is_2018 = if is_given { self.edition == Edition::Of2018 } else { is_as_printed };
        let misfit = present(&typed).find_map(|group| group.profile.stat(Stat::CourageRoll));
        self.misfit =
            misfit.filter(|_| is_given && is_2018).map(|it| Item::Stat(Stat::CourageRoll, it));
        let is_open = !is_given && present(&typed).any(lacks_plus);
        let mut with_pluses = typed.clone();
        for Group { profile, .. } in with_pluses.iter_mut().filter(|it| lacks_plus(it)) {
            profile.set(Item::Stat(Stat::CourageRoll, profile.value(Stat::Courage)));
        }
        let (models, other) = if is_2018 { (typed, with_pluses) } else { (with_pluses, typed) };
        self.edition =
            if present(&models).any(lacks_plus) { Edition::Of2018 } else { Edition::Of2024 };
        (self.models, self.other_reading) = (models, is_open.then_some(other));
        Ok(())
    }

    fn write_finished(&self, request: Request) -> Request {
        request.with(MODEL.name, notation::write(&self.models))
    }
}

/// A battle's `3c` is three cruisers, so Courage must come before its number.
fn is_about_courage(question: &Line) -> bool {
    let words = notation::words_in(question);
    let has_value = question.tokens().array_windows().any(|[word, value]| {
        (word.is_word("c") && value.touches_previous) || word.is_word("courage")
    });
    let has_rule = words.iter().any(|word| word.serves(Role::Tested));
    let has_two_sides = question.tokens().iter().any(|it| it.is_word("v") || it.is_word("vs"));
    (has_value || has_rule) && !has_two_sides && !words.contains(&Word::Stat(Stat::Fight))
}

impl Test {
    const FEARLESS: Self = Self { need: i32::MIN / 2, points: 0 };

    fn of(profile: &Profile) -> Self {
        let value = |stat| i32::from(profile.value(stat));
        let (edition, need) = match profile.stat(Stat::CourageRoll) {
            Some(need) => (Edition::Of2024, need.into()),
            None => (Edition::Of2018, TOTAL_TO_REACH - value(Stat::Courage)),
        };
        let effects = profile.effects(Role::Tested, edition);
        let need = need - i32::from(effects.modifier(Roll::Courage));
        let points = value(Stat::Will) + value(Stat::Might);
        if effects.has(Effect::PassesCourage) { Self::FEARLESS } else { Self { need, points } }
    }

    fn unaided(self) -> Self {
        Self { points: 0, ..self }
    }

    /// Of the 36.
    fn rolls_that_pass(self) -> usize {
        let totals = (1..=6).flat_map(|one| (1..=6).map(move |other| one + other));
        totals.filter(|total| total + self.points >= self.need).count()
    }

    fn chance(self) -> Chance {
        let passes = self.rolls_that_pass() as f64;
        Chance::exact(passes / 36.0, (36.0 - passes) / 36.0)
    }

    fn in_words(self) -> Fact {
        match self.need - self.points {
            ..=2 => "cannot fail".into(),
            13.. => "cannot pass".into(),
            least => fact!("needs {} on 2d6", Fact::term(format!("{least}+"))),
        }
    }
}

impl Odds {
    fn new(models: &[Group]) -> Self {
        let passed = |test: fn(Test) -> Test| {
            models.iter().fold(Distribution::always(0), |sum, group| {
                let chance = test(Test::of(&group.profile)).chance().value();
                sum.plus(&Distribution::binomial(group.count as usize, chance))
            })
        };
        let (passed, passes_unaided) = (passed(|test| test), passed(Test::unaided).mean());
        let (passes, all_pass) = (passed.mean(), passed.at_least(model_count(models)));
        let not_counted = not_counted(&[(models, Role::Tested)]);
        Self { passes, all_pass, passed, passes_unaided, not_counted }
    }

    fn is_aided(&self) -> bool {
        self.passes > self.passes_unaided + ROUNDING
    }
}

impl Calculator for Question {
    type Odds = Odds;

    fn solve(&self, budget: &Budget) -> Result<Odds, Refusal> {
        budget.poll()?;
        Ok(Odds::new(&self.models))
    }

    fn facts(&self, odds: &Odds) -> Facts {
        let (count, edition) = (model_count(&self.models), self.edition);
        let mut facts = if count == 1 { self.of_one(odds) } else { self.of_several(odds) };
        if let Some(other) = &self.other_reading {
            let other = Odds::new(other);
            let how = match edition {
                Edition::Of2018 => "2024 rules, where Courage is the roll needed",
                Edition::Of2024 => "2018 rules, where Courage adds to the dice",
            };
            let figure = match count {
                1 => fact!("it passes {}", other.all_pass),
                _ => fact!("{} pass", Decimal(other.passes, 1)),
            };
            facts.headline = fact!("By the {edition} rules: {}", facts.headline);
            facts = facts.finding(Rank::High, fact!("By the {how}, {}", figure));
        }
        let misfit = |it| format!("`{it}` is a Courage of 2024, so that edition's test is used");
        let each = self.for_each_group(|who, test| format!("`{who}`: {}", test.chance()));
        facts
            .warn(self.misfit.map(misfit))
            .warn(not_counted_warning(&self.models))
            .unused(self.unused())
            .footer([edition.title()])
            .footer(odds.is_aided().then_some("Will and Might are spent as needed"))
            .details([Section::lines("Each passes", each)])
            .details((count > 1).then(|| count_table(&odds.passed, "Models that pass")))
    }

    fn working(&self, odds: &Odds) -> Vec<Section> {
        let mut lines = self.for_each_group(|who, test| {
            format!("`{who}` {}: {} rolls in 36", test.in_words(), test.rolls_that_pass())
        });
        if model_count(&self.models) > 1 {
            lines.push(format!("Passes: the chances added up = {}", Decimal(odds.passes, 2)));
            lines.push(format!("All pass: the chances multiplied = {}", odds.all_pass));
        }
        vec![Section::lines("The tests", lines)]
    }
}

impl Question {
    fn all_pass(&self) -> String {
        match model_count(&self.models) {
            1 => format!("{} passes", lone_label(&self.models).unwrap_or("It".to_owned())),
            2 => "Both pass".to_owned(),
            count => format!("All {count} pass"),
        }
    }

    /// The test that every model takes, if all take the same.
    fn only_test(&self) -> Option<Test> {
        let mut tests = present(&self.models).map(|group| Test::of(&group.profile));
        tests.next().filter(|first| tests.all(|test| test == *first))
    }

    fn of_one(&self, odds: &Odds) -> Facts {
        let test = self.only_test();
        let unaided = test.filter(|_| odds.is_aided()).map(|test| test.unaided().chance());
        Facts::new(fact!("{} {}", self.all_pass(), WithOdds(odds.all_pass)))
            .findings(Rank::High, test.map(|test| fact!("It {}", test.in_words())))
            .findings(Rank::Middle, unaided.map(|it| fact!("With no Will or Might: {}", it)))
            .chart([Plot::shares([
                Share::new("passes", odds.all_pass, Tint::First),
                Share::new("fails", odds.all_pass.complement(), Tint::Second),
            ])])
    }

    fn of_several(&self, odds: &Odds) -> Facts {
        let (count, none) = (model_count(&self.models), odds.passed.at_least(1).complement());
        let extremes = [fact!("{} {}", self.all_pass(), odds.all_pass), fact!("none {}", none)];
        let each = self.only_test().map(|it| fact!("Each {}: {}", it.in_words(), it.chance()));
        let unaided = fact!("With no Will or Might, {} pass", Decimal(odds.passes_unaided, 1));
        Facts::new(fact!("{} of {count} pass on average", Decimal(odds.passes, 1)))
            .finding(Rank::High, Fact::beside(extremes))
            .findings(Rank::Middle, each)
            .findings(Rank::Low, odds.is_aided().then_some(unaided))
            .chart([Plot::counts("models that pass", &odds.passed)])
    }

    /// A line for each, from its description and its test.
    fn for_each_group(&self, line: fn(String, Test) -> String) -> Vec<String> {
        let each = |it: &Group| line(describe_one(it, Role::Tested), Test::of(&it.profile));
        abridged(present(&self.models).map(each), MOST_SHOWN)
    }

    fn unused(&self) -> Vec<Unused> {
        let is_exempt =
            &|it: Item, _: &_| it.is_stat(Stat::Courage) || it == Item::Stat(Stat::Will, 0);
        let reason = &|item, profile: &_| {
            let is_fearless = Test::of(profile) == Test::FEARLESS;
            (is_fearless && !matches!(item, Item::Carried(_))).then_some("it always passes")
        };
        Criteria { role: Role::Tested, edition: self.edition, is_exempt, reason }
            .unused(&self.models, |all| Vec::from_iter(all.iter().map(|it| Test::of(&it.profile))))
    }
}

impl Goal for Question {
    fn goal(&self, _: &Parameter) -> Result<String, Refusal> {
        Ok(self.all_pass())
    }

    fn score(&self, odds: &Odds, _: &Parameter) -> Score {
        let mean = fact!("{} pass on average", Decimal(odds.passes, 2));
        Score::new(Some(odds.all_pass), odds.passes, [mean])
    }
}

impl Search for Question {}
