//! How means and numbers of attacks are printed.

use crate::dice::ROUNDING;
use crate::report::{decimal, grouped};

/// A half is rounded up, on whichever side of it the arithmetic fell: 1.95 is 2.0.
pub fn mean(value: f64) -> String {
    match value * (1.0 + ROUNDING) {
        f64::INFINITY => "endless".to_owned(),
        value @ ..0.995 => decimal(value, 2),
        value => decimal(value, 1),
    }
}

/// A whole number of attacks, which can be astronomical.
pub fn whole(attacks: f64) -> String {
    if attacks < 1e12 { grouped(attacks) } else { decimal(attacks, 0) }
}

pub fn attacks_to_kill(attacks: f64) -> String {
    match attacks {
        f64::INFINITY => "never dies".to_owned(),
        _ => format!("{} attacks to kill", mean(attacks)),
    }
}
