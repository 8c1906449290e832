//! The real binary against a fake Discord.

#![cfg(all(feature = "bot", unix))]

mod answers;
mod buttons;
mod fake;
mod faults;
mod gateway;
mod load;
mod saved;
mod startup;

const DUEL: &str = "/duel good:F7 A4 on 5+ evil:F4 A6 on 3+";
const ACTIVATE: &str = "/activate rolls:6+ 7+ 8+";
const BATTLE: &str =
    "/battle attacker:10 inf, 10 mech, 5 art, 15 tanks, 10 bombers defender:35 inf 20 art";
const SURVIVAL: &str = "/survival figure:Major Q9";

/// Within the limits on input, and far past the limit on work: it scans every count of a large fleet.
const ENDLESS: &str =
    "/battle attacker:? sub 20 dd 20 ftr 10 bb defender:40 sub 30 dd 30 ftr 20 cv 30 bb target:100";
