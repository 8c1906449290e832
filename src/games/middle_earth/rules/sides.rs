use crate::games::sides::two_sides;

two_sides!(Good as good, Evil as evil);

impl<T> Sides<T> {
    pub fn with(mut self, side: Side, value: T) -> Self {
        self[side] = value;
        self
    }
}

impl Sides<f64> {
    pub fn add(&mut self, other: Self, weight: f64) {
        self.good += other.good * weight;
        self.evil += other.evil * weight;
    }
}
