//! Keeps a bot that is restarted again and again from spending the day's identifies.
//!
//! Discord allows 1,000 a day, and resets the token after that. It also says how many are left,
//! so nothing has to be remembered from one start to the next.

use std::time::Duration;

use serenity::all::SessionStartLimit;
use tokio::time::sleep;
use tracing::warn;

use crate::discord::config::Shards;

/// This many can be spent with no wait, or four for each shard if that is more.
const FREE: u32 = 50;
/// One more is earned in this time, which makes 96 a day.
const TIME_TO_EARN_ONE: Duration = Duration::from_secs(15 * 60);
const LONGEST_WAIT: Duration = Duration::from_secs(60 * 60);
const DAY: Duration = Duration::from_secs(24 * 60 * 60);

pub(in crate::discord) async fn wait_to_identify(limit: &SessionStartLimit, shards: &Shards) {
    let until_reset = Duration::from_millis(limit.reset_after).min(DAY);
    if limit.remaining < shards.count().into() {
        warn!(wait = ?until_reset, "today's identifies are spent, and one more would reset the token; waiting");
        return sleep(until_reset).await;
    }
    let spent = limit.total.saturating_sub(limit.remaining).try_into().unwrap_or(u32::MAX);
    let wait = wait(spent, until_reset, shards);
    if !wait.is_zero() {
        warn!(spent, ?wait, "the bot has started very often today; waiting, to save identifies");
        sleep(wait).await;
    }
}

fn wait(spent: u32, until_reset: Duration, shards: &Shards) -> Duration {
    let time_to_earn =
        TIME_TO_EARN_ONE * spent.saturating_sub(FREE.max(shards.total.saturating_mul(4)));
    time_to_earn.saturating_sub(DAY - until_reset).min(until_reset).min(LONGEST_WAIT)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A refused start spends one identify, or up to five after close 4012.
    #[test]
    fn a_crash_loop_spends_under_200_identifies_a_day() {
        for each_start in 1..=5 {
            let (mut spent, mut until_reset) = (0, DAY);
            while !until_reset.is_zero() {
                spent += each_start;
                let wait = wait(spent, until_reset, &Shards::all(1));
                until_reset = until_reset.saturating_sub(wait + Duration::from_secs(1));
            }
            assert!((100..200).contains(&spent), "{spent} at {each_start} a start");
        }
    }

    #[test]
    fn ordinary_restarts_do_not_wait() {
        assert!(wait(50, DAY, &Shards::all(1)).is_zero());
        assert!(wait(90, DAY / 2, &Shards::all(1)).is_zero());
        assert!(wait(120, DAY, &Shards::all(40)).is_zero());
    }
}
