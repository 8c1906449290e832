//! One question with no decision in it. Searches and alternatives are made of these.

use serde_json::json;

use super::decision::TARGET;
use super::{Answer, Calculator, Luck, luck};
use crate::budget::Budget;
use crate::notation::{Input, Mention, Refusal, Request, Source, shorten};
use crate::report::{Report, Section, Unused};

/// A question as read, with the options that every game shares.
pub(super) struct Asked<'a, C: Calculator> {
    input: Input<'a>,
    pub question: C::Question,
    pub target: Option<f64>,
    got: Option<i64>,
    wants_working: bool,
}

pub(super) struct Solved<C: Calculator> {
    pub odds: C::Odds,
    pub luck: Option<Luck>,
    pub answer: Answer,
}

pub(super) fn answer<C: Calculator>(
    input: &Input,
    wants_working: bool,
    budget: &Budget,
) -> Result<Answer, Refusal> {
    let asked = Asked::<C>::read(input.clone(), wants_working)?;
    let mut answer = asked.solve(budget)?.answer;
    answer.report.unused.extend(asked.unused_target());
    note_saved_names(&mut answer.report, &asked.mentions());
    Ok(answer)
}

impl<'a, C: Calculator> Asked<'a, C> {
    pub fn read(input: Input<'a>, wants_working: bool) -> Result<Self, Refusal> {
        let question = C::read(&input)?;
        let target = input.percent(&TARGET)?;
        let got = C::GOT.map(|got| input.whole(got)).transpose()?.flatten();
        Ok(Self { input, question, target, got, wants_working })
    }

    pub fn mentions(&self) -> Vec<Mention> {
        self.input.mentions()
    }

    pub fn canonical(&self) -> Request {
        let request = C::write(&self.question).with_some(TARGET.name, self.target);
        C::GOT.into_iter().fold(request, |request, got| request.with_some(got.name, self.got))
    }

    pub fn unused_target(&self) -> Option<Unused> {
        self.target.map(|_| Unused::word(TARGET.name, "there is no `?` to solve for"))
    }

    pub fn solve(&self, budget: &Budget) -> Result<Solved<C>, Refusal> {
        let odds = C::solve(&self.question, budget)?;
        let luck = self.got.map(|got| C::luck(&self.question, &odds, got, budget)).transpose()?;
        let mut answer = Answer {
            report: C::report(&self.question, &odds),
            working: if self.wants_working {
                C::working(&self.question, &odds)
            } else {
                Vec::new()
            },
            json: json!(odds),
        };
        answer.report.question = Some(self.canonical());
        if let Some(luck) = &luck {
            answer.report.lines.insert(0, luck::verdict(luck));
            answer.json["got"] = json!(luck);
        }
        Ok(Solved { odds, luck, answer })
    }
}

/// Says which names were saved lines and whose, so that the other player can check them.
pub(super) fn note_saved_names(report: &mut Report, mentions: &[Mention]) {
    let (mut lists, mut meanings, mut hidden) = (Vec::new(), Vec::new(), Vec::new());
    for (owner, whose) in [(Source::Mine, "the asker's"), (Source::Server, "the server's")] {
        let mut names = Vec::new();
        for Mention { name, stands_for, hides, .. } in
            mentions.iter().filter(|used| used.source == owner)
        {
            let meaning = format!("{name} is {whose} saved `{stands_for}`");
            if !meanings.contains(&meaning) {
                meanings.push(meaning);
                names.push(name.as_str());
                hidden.extend(hides.map(|it| it.to_string()).filter(|it| !hidden.contains(it)));
            }
        }
        if !names.is_empty() {
            lists.push(format!("{} ({whose})", shorten(&names.join(", "), 60)));
        }
    }
    if !lists.is_empty() {
        lists.extend((!hidden.is_empty()).then(|| format!("in place of {}", hidden.join(" and "))));
        report.lines.push(format!("Saved: {}", lists.join(", ")));
        report.details.push(Section::lines("Saved names", meanings));
    }
}
