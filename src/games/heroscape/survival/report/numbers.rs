//! How numbers of attacks are printed.

use crate::report::{decimal, grouped};

/// A mean number of attacks.
pub fn mean(attacks: f64) -> String {
    match attacks {
        f64::INFINITY => "endless".to_owned(),
        ..0.995 => decimal(attacks, 2),
        _ => decimal(attacks, 1),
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
