//! The two sides of a fight, and a pair of anything with one for each side.

/// Declares `Side` and `Sides<T>` under a game's own names for its sides, which are also JSON keys.
macro_rules! two_sides {
    ($First:ident as $first:ident, $Second:ident as $second:ident) => {
        #[derive(
            Debug,
            Clone,
            Copy,
            PartialEq,
            Eq,
            Hash,
            PartialOrd,
            Ord,
            strum::Display,
            serde::Serialize,
            serde::Deserialize,
        )]
        #[serde(rename_all = "lowercase")]
        pub enum Side {
            $First,
            $Second,
        }

        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, serde::Serialize)]
        pub struct Sides<T> {
            pub $first: T,
            pub $second: T,
        }

        impl Side {
            pub const BOTH: [Self; 2] = [Self::$First, Self::$Second];

            pub fn enemy(self) -> Self {
                match self {
                    Self::$First => Self::$Second,
                    Self::$Second => Self::$First,
                }
            }
        }

        #[allow(dead_code, reason = "no one game needs them all")]
        impl<T> Sides<T> {
            pub fn from_fn(mut each: impl FnMut(Side) -> T) -> Self {
                Self { $first: each(Side::$First), $second: each(Side::$Second) }
            }

            pub fn try_from_fn<E>(mut each: impl FnMut(Side) -> Result<T, E>) -> Result<Self, E> {
                Ok(Self { $first: each(Side::$First)?, $second: each(Side::$Second)? })
            }

            pub fn each_ref(&self) -> Sides<&T> {
                Sides::from_fn(|side| &self[side])
            }

            pub fn map<U>(self, mut each: impl FnMut(T) -> U) -> Sides<U> {
                Sides { $first: each(self.$first), $second: each(self.$second) }
            }

            pub fn zip<U>(self, other: Sides<U>) -> Sides<(T, U)> {
                Sides {
                    $first: (self.$first, other.$first),
                    $second: (self.$second, other.$second),
                }
            }

            pub fn iter(&self) -> impl Iterator<Item = &T> {
                [&self.$first, &self.$second].into_iter()
            }
        }

        impl<T> std::ops::Index<Side> for Sides<T> {
            type Output = T;

            fn index(&self, side: Side) -> &T {
                match side {
                    Side::$First => &self.$first,
                    Side::$Second => &self.$second,
                }
            }
        }

        impl<T> std::ops::IndexMut<Side> for Sides<T> {
            fn index_mut(&mut self, side: Side) -> &mut T {
                match side {
                    Side::$First => &mut self.$first,
                    Side::$Second => &mut self.$second,
                }
            }
        }
    };
}

pub(super) use two_sides;

two_sides!(Attacker as attacker, Defender as defender);

impl Side {
    /// In lower case, for the middle of a sentence.
    pub fn name(self) -> &'static str {
        Sides { attacker: "attacker", defender: "defender" }[self]
    }
}
