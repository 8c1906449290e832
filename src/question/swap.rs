//! The same question from the other side of the table.

use super::{Calculator, calculator};
use crate::notation::Request;

pub(crate) fn can_swap(request: &Request) -> bool {
    calculator(request.command()).is_some_and(|game| !game.opposites().is_empty())
}

/// Each side takes the other's place and its options. The result may not be a legal question.
pub(crate) fn swapped(request: &Request) -> Request {
    let Some(game) = calculator(request.command()) else { return request.clone() };
    // A real result belongs to the fight that was really had.
    let kept = game.parameters().into_iter().filter(|parameter| parameter.name != "got");
    kept.fold(Request::new(request.command()), |swapped, parameter| {
        let value = request.get(opposite(game, parameter.name));
        // A choice may name a side, as `submerge:attacker` does.
        let value =
            value.map(|value| if parameter.is_line() { value } else { opposite(game, value) });
        swapped.with_some(parameter.name, value)
    })
}

fn opposite<'a>(game: &dyn Calculator, name: &'a str) -> &'a str {
    let pairs = game.opposites().iter().flat_map(|[one, other]| [(one, other), (other, one)]);
    pairs.into_iter().find(|(one, _)| one.name == name).map_or(name, |(_, other)| other.name)
}
