//! Dice for the referee: every way that they can fall, or one way at random.

use std::collections::BTreeMap;

use fastrand::Rng;

pub trait Rolls {
    /// The place of one of `weights`.
    fn pick(&mut self, weights: &[u64]) -> usize;

    /// Whether a d20 shows `least` or more.
    fn d20(&mut self, least: u64) -> bool {
        self.pick(&[least - 1, 21 - least]) == 1
    }

    /// How many of `dice` show one of `faces` faces.
    fn count(&mut self, dice: i32, faces: u64) -> i32 {
        let mut ways = vec![1];
        for _ in 0..dice {
            let (misses, hits) = (ways.iter().chain(&[0]), [0].iter().chain(&ways));
            ways = misses.zip(hits).map(|(miss, hit)| miss * (6 - faces) + hit * faces).collect();
        }
        self.pick(&ways) as i32
    }
}

impl Rolls for Rng {
    fn pick(&mut self, weights: &[u64]) -> usize {
        let (drawn, mut so_far) = (self.u64(..weights.iter().sum::<u64>()), 0);
        let is_drawn = |weight: &u64| {
            so_far += weight;
            drawn < so_far
        };
        weights.iter().position(is_drawn).unwrap()
    }
}

/// Gives the picks in `path`, and then the first of everything.
struct Replay {
    /// Each pick, and how many there were to pick from.
    path: Vec<(usize, usize)>,
    made: usize,
    chance: f64,
}

impl Rolls for Replay {
    fn pick(&mut self, weights: &[u64]) -> usize {
        if self.made == self.path.len() {
            self.path.push((0, weights.len()));
        }
        let (pick, _) = self.path[self.made];
        self.made += 1;
        self.chance *= weights[pick] as f64 / weights.iter().sum::<u64>() as f64;
        pick
    }
}

/// Plays once for every way that the dice can fall, and gives the chance of each result.
pub fn every_way<T: Ord>(play: impl Fn(&mut dyn Rolls) -> T) -> BTreeMap<T, f64> {
    let (mut results, mut path) = (BTreeMap::new(), Vec::new());
    loop {
        let mut replay = Replay { path, made: 0, chance: 1.0 };
        let result = play(&mut replay);
        *results.entry(result).or_default() += replay.chance;
        path = replay.path;
        while path.pop_if(|(pick, of)| *pick + 1 == *of).is_some() {}
        match path.last_mut() {
            Some((pick, _)) => *pick += 1,
            None => return results,
        }
    }
}
