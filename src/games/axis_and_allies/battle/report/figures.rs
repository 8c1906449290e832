//! Means, in few words.

use crate::games::sides::{Side, Sides};
use crate::report::decimal;

/// A lesser outcome is in the answer once it is this likely. The details have them all.
pub const WORTH_MENTIONING: f64 = 0.01;

/// With a decimal only if it is under `small`.
pub fn roughly(mean: f64, small: f64) -> String {
    decimal(mean, usize::from(mean < small))
}

pub fn ipc(mean: f64) -> String {
    roughly(mean, 10.0)
}

/// "about 3", with `stress` on the number.
pub fn units_kept(mean: f64, stress: fn(String) -> String) -> String {
    match mean {
        0.0 => "nothing".to_owned(),
        ..0.05 => "almost nothing".to_owned(),
        _ => format!("about {}", stress(roughly(mean, 1.5))),
    }
}

/// From the side of whoever attacks.
pub fn exchange(lost: Sides<f64>) -> String {
    format!("loses {} IPC, kills {}", ipc(lost.attacker), ipc(lost.defender))
}

pub fn swing(ipc_swing: f64) -> String {
    let gainer = if ipc_swing > 0.0 { Side::Attacker } else { Side::Defender };
    match ipc_swing.abs() {
        ..0.05 => "IPC swing: even".to_owned(),
        swing => format!("IPC swing: {} to the {}", decimal(swing, 1), gainer.name()),
    }
}
