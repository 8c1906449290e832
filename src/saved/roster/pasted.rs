//! A table of profiles as a book prints it: a name and then its numbers, with only spaces between.

use super::record::{Draft, Place, Roster, Row};
use crate::games::middle_earth::{GAME, is_a_stat};
use crate::notation::Line;
use crate::report::counted;

/// `None` if no line of it is a profile.
pub(super) fn read(text: &str) -> Option<Roster> {
    let (mut header, mut title, mut rows, mut left) = (String::new(), "", Vec::new(), 0_u64);
    let lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
    for (number, line) in lines.take(super::record::MOST_RECORDS + 1) {
        let words: Vec<_> = line.split_whitespace().collect();
        let is_number = |word: &&str| word.contains(|it: char| it.is_ascii_digit());
        let Some(first) = words.iter().position(is_number) else {
            let columns: Vec<_> =
                words.iter().copied().filter(|word| word.split('/').all(is_a_stat)).collect();
            if columns.len() >= 5 {
                header = columns.join(" ");
            } else {
                left += u64::from(!std::mem::replace(&mut title, line).is_empty());
            }
            continue;
        };
        let numbers =
            words[first..].iter().take_while(|it| is_number(it) || ["-", "–"].contains(it));
        let (numbers, rules) = words[first..].split_at(numbers.count());
        let rules =
            if rules.is_empty() { String::new() } else { format!(" Rules: {}", rules.join(" ")) };
        let own_name = words[..first].join(" ");
        let name =
            if first == 0 { std::mem::take(&mut title) } else { own_name.trim_end_matches(':') };
        let is_bare = numbers[0].starts_with(|it: char| it.is_ascii_digit());
        let line = format!("{} {}{rules}", if is_bare { &header } else { "" }, numbers.join(" "));
        let (place, draft) = (Place { tab: None, number }, Ok(Draft::new(&GAME, line)));
        rows.push(Row { place, name: name.to_owned(), draft });
    }
    let is_profile = |draft: &Draft| {
        draft.line.len() < 500
            && (GAME.resolve)(&Line::alone(&draft.line)).is_ok_and(|it| it.starts_with('F'))
    };
    let is_table = rows.iter().take(20).any(|row| row.draft.as_ref().is_ok_and(is_profile));
    let left = left + u64::from(!title.is_empty());
    let notes =
        (left > 0).then(|| format!("Left: {} with no numbers", counted(left, "line", "lines")));
    let reading = vec!["Read as duel profiles, one to a line".to_owned()];
    let roster = Roster { reading, notes: Vec::from_iter(notes), rows };
    (is_table && roster.rows.len() <= super::record::MOST_RECORDS).then_some(roster)
}
