use strum::VariantNames;

#[derive(Debug, Clone, Copy, PartialEq, strum::Display, strum::EnumString, VariantNames)]
pub enum Edition {
    #[strum(serialize = "2024")]
    Of2024,
    #[strum(serialize = "2018")]
    Of2018,
}

impl Edition {
    pub fn heroic_strike_die(self) -> u8 {
        match self {
            Self::Of2024 => 3,
            Self::Of2018 => 6,
        }
    }
}
