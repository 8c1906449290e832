//! A stack of units, as it is typed.
//!
//! ```text
//! line    = { item | separator }
//! item    = units | name | "then" | bonus
//! units   = ["damaged"] [count] ["damaged"] unit [["("] "damaged" [")"]]
//!         | unit ("x" | ":" | "") number
//! name    = [count] saved-name | saved-name "x" number
//! count   = number ["x"] | "a" | "one" … "six"
//! bonus   = "bonus" number ["%"] | number "%" "bonus"
//! order   = unit { (separator | ">" | "then") unit }
//! ```
//!
//! A line is read in two steps. `items` needs only the line. `army` then checks the items against
//! the edition and the other side, since `t` is a tank on land and a transport at sea.

mod army;
mod items;
mod words;
mod write;

pub use army::Setting;
pub use items::{Items, read_order, theatre};
pub use words::{Word, keywords};
pub use write::write_army;

use crate::games::axis_and_allies::rules::{Domain, Edition, Theatre};
use crate::games::sides::Side;
use crate::notation::{Line, Refusal};

pub fn resolve(line: &Line) -> Result<String, Refusal> {
    let items = Items::read(Ok(line));
    let written = |theatre| {
        let army = |side| {
            Setting { edition: Edition::Global, theatre, side }.army(&items, line.parameter())
        };
        let army = army(Side::Attacker).or_else(|fault| army(Side::Defender).map_err(|_| fault));
        army.map(|army| write_army(&army))
    };
    let alone = theatre(&[&items]);
    let other = if alone == Theatre::Land { Theatre::Sea } else { Theatre::Land };
    match (written(alone), written(other)) {
        (Ok(one), Ok(other)) if one != other && !items.has(Domain::Land) => {
            Ok(write::items(&items))
        }
        (Err(_), Ok(other)) if alone == Theatre::Sea => Ok(other),
        (alone, _) => alone,
    }
}

pub fn is_notation(line: &Line) -> bool {
    let mut cursor = line.cursor();
    while cursor.phrase(&words::VOCABULARY).is_some()
        || cursor
            .count_before()
            .or_else(|| cursor.count_after())
            .or_else(|| cursor.number())
            .is_some()
        || cursor.separator()
    {}
    cursor.is_done() || Items::read(Ok(line)).fault.is_none()
}
