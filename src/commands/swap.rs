//! The same question from the other side of the table.

use super::calculator;
use crate::notation::Request;
use crate::question::AnyCalculator;

pub(crate) fn can_swap(request: &Request) -> bool {
    calculator(request.command()).is_some_and(|calculator| !calculator.opposites().is_empty())
}

/// Each side takes the other's place and its options. The result may not be a legal question.
pub(crate) fn swapped(request: &Request) -> Request {
    let Some(calculator) = calculator(request.command()) else { return request.clone() };
    // A real result belongs to the fight that was really had.
    let kept = calculator.parameters().into_iter().filter(|parameter| parameter.name != "got");
    kept.fold(Request::new(request.command()), |swapped, parameter| {
        let value = request.get(opposite(calculator, parameter.name));
        // A choice may name a side, as `submerge:attacker` does.
        let value = value
            .map(|value| if parameter.is_line() { value } else { opposite(calculator, value) });
        swapped.with_some(parameter.name, value)
    })
}

fn opposite<'a>(calculator: &dyn AnyCalculator, name: &'a str) -> &'a str {
    let pairs = calculator.opposites().iter().flat_map(|[one, other]| [(one, other), (other, one)]);
    pairs.into_iter().find(|(one, _)| one.name == name).map_or(name, |(_, other)| other.name)
}
