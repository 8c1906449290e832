use serde::{Serialize, Serializer};

/// Two sums that are equal on paper differ by less than this in floating point.
pub(crate) const ROUNDING: f64 = 1e-12;

/// A probability that knows whether the rules make it certain.
///
/// Both sides are kept, because `1 - p` loses a rare failure to rounding. A side is zero only
/// when it cannot happen.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Chance {
    happens: f64,
    fails: f64,
}

impl Chance {
    pub const IMPOSSIBLE: Self = Self { happens: 0.0, fails: 1.0 };
    pub const CERTAIN: Self = Self { happens: 1.0, fails: 0.0 };

    /// From two sums in which nothing was trimmed, subtracted or lost to underflow, so that
    /// a zero means impossible.
    pub fn exact(happens: f64, fails: f64) -> Self {
        if happens <= 0.0 {
            Self::IMPOSSIBLE
        } else if fails <= 0.0 {
            Self::CERTAIN
        } else {
            Self::uncertain(happens, fails)
        }
    }

    /// For an event that can go either way, however the sums came out.
    pub fn uncertain(happens: f64, fails: f64) -> Self {
        Self {
            happens: happens.clamp(f64::MIN_POSITIVE, 1.0),
            fails: fails.clamp(f64::MIN_POSITIVE, 1.0),
        }
    }

    /// The probability, from 0 to 1.
    pub fn value(self) -> f64 {
        if self.happens > f64::MIN_POSITIVE { self.happens } else { 0.0 }
    }

    pub fn complement(self) -> Self {
        Self { happens: self.fails, fails: self.happens }
    }

    pub fn is_impossible(self) -> bool {
        self.happens == 0.0
    }

    pub fn is_certain(self) -> bool {
        self.fails == 0.0
    }
}

impl Serialize for Chance {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.value())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_never_makes_a_chance_certain() {
        assert!(!Chance::exact(1.0, 1e-30).is_certain());
        assert!(!Chance::uncertain(1.0, 0.0).is_certain());
        assert!(!Chance::uncertain(0.0, 1.0).is_impossible());
        assert_eq!(Chance::uncertain(0.0, 1.0).value(), 0.0);
        assert!(Chance::exact(0.999_999_999_999, 0.0).is_certain());
        assert!(Chance::exact(0.0, 1.0).complement().is_certain());
    }
}
