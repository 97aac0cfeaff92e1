//! An evolution strategy with mirrored pairs. It knows nothing of games.
//!
//! A point gives, for each weight, the logarithm of what it has been multiplied by.

use rand::RngExt;

use crate::rng::Rng;

/// The share of its velocity that the search keeps from one round to the next.
const MOMENTUM: f64 = 0.6;

#[derive(Clone, Copy)]
pub struct Settings {
    pub rounds: u32,
    /// How far the two of a pair lie from the centre, along every axis.
    pub spread: f64,
    /// How far the centre moves in a round along an axis that alone decides every pair.
    pub step: f64,
    /// How far any point may be from the start, along every axis.
    pub limit: f64,
}

/// Two points on opposite sides of the centre.
pub struct Pair {
    direction: Vec<f64>,
    pub plus: Vec<f64>,
    pub minus: Vec<f64>,
}

pub struct Strategy {
    settings: Settings,
    centre: Vec<f64>,
    velocity: Vec<f64>,
    rounds_done: u32,
    /// The centres of the last third of the rounds.
    late_centres: Vec<Vec<f64>>,
}

impl Strategy {
    pub fn new(axes: usize, settings: Settings) -> Self {
        Self {
            settings,
            centre: vec![0.0; axes],
            velocity: vec![0.0; axes],
            rounds_done: 0,
            late_centres: Vec::new(),
        }
    }

    pub fn pair(&self, rng: &mut Rng) -> Pair {
        let signs = self.centre.iter().map(|_| rng.random_bool(0.5));
        let direction: Vec<f64> = signs.map(|up| if up { 1.0 } else { -1.0 }).collect();
        Pair {
            plus: self.moved(&direction, self.settings.spread),
            minus: self.moved(&direction, -self.settings.spread),
            direction,
        }
    }

    fn moved(&self, direction: &[f64], distance: f64) -> Vec<f64> {
        let limit = self.settings.limit;
        let axes = self.centre.iter().zip(direction);
        axes.map(|(at, towards)| (at + distance * towards).clamp(-limit, limit))
            .collect()
    }

    /// Ends a round. Each gain is the fitness of its pair's plus, less that of its minus.
    pub fn learn(&mut self, pairs: &[Pair], gains: &[f64]) {
        let count = gains.len() as f64;
        let typical = (gains.iter().map(|gain| gain * gain).sum::<f64>() / count).sqrt();
        for (axis, velocity) in self.velocity.iter_mut().enumerate() {
            let pulls = pairs.iter().zip(gains);
            let pull: f64 = pulls.map(|(pair, gain)| pair.direction[axis] * gain).sum();
            let slope = if typical > 0.0 {
                pull / count / typical
            } else {
                0.0
            };
            *velocity = MOMENTUM * *velocity + (1.0 - MOMENTUM) * slope;
        }
        self.centre = self.moved(&self.velocity, self.settings.step);
        self.rounds_done += 1;
        if self.rounds_done > self.settings.rounds - self.settings.rounds.div_ceil(3) {
            self.late_centres.push(self.centre.clone());
        }
    }

    /// The centre, or in the last third of the rounds its mean, which has less noise.
    pub fn best(&self) -> Vec<f64> {
        if self.late_centres.is_empty() {
            return self.centre.clone();
        }
        let mean = |axis: usize| {
            let sum: f64 = self.late_centres.iter().map(|centre| centre[axis]).sum();
            sum / self.late_centres.len() as f64
        };
        (0..self.centre.len()).map(mean).collect()
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;

    #[test]
    fn it_finds_the_top_of_a_noisy_hill_and_keeps_within_its_limit() {
        let top = [0.8, -0.5, 0.0, 1.4];
        let settings = Settings {
            rounds: 90,
            spread: 0.2,
            step: 0.15,
            limit: 1.0,
        };
        let height = |point: &[f64], rng: &mut Rng| {
            let squares = point.iter().zip(top).map(|(at, top)| (at - top).powi(2));
            rng.random_range(-0.3..0.3) - squares.sum::<f64>()
        };
        let mut rng = Rng::seed_from_u64(1);
        let mut strategy = Strategy::new(top.len(), settings);
        for _ in 0..settings.rounds {
            let pairs: Vec<Pair> = (0..16).map(|_| strategy.pair(&mut rng)).collect();
            let gain = |pair: &Pair| height(&pair.plus, &mut rng) - height(&pair.minus, &mut rng);
            let gains: Vec<f64> = pairs.iter().map(gain).collect();
            strategy.learn(&pairs, &gains);
        }
        let best = strategy.best();
        for (found, wanted) in best.iter().zip([0.8, -0.5, 0.0, 1.0]) {
            assert!((found - wanted).abs() < 0.1, "{best:?}");
        }
        assert!(best[3] <= settings.limit);
    }
}
