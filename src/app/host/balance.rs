//! How a scenario comes out when the computer plays both sides.

use crate::{
    ai::{Match, Player, confidence},
    game::Options,
    model::{PerSide, Side},
    progress::Progress,
    scenario::Scenario,
};

pub struct Balance {
    pub wins: PerSide<usize>,
    /// The first side's.
    pub median_lead: f64,
}

impl Balance {
    pub const GAMES: usize = 20;

    pub fn of(scenario: &Scenario, progress: &Progress) -> Self {
        let mut wins = PerSide::default();
        let mut leads = Vec::new();
        progress.expect(Self::GAMES);
        for seed in 0..Self::GAMES as u64 {
            let played = Match::play(scenario, Options::default(), seed, |view, rng| {
                (!progress.is_cancelled()).then(|| Player::Normal.decide(view, rng))
            });
            if progress.is_cancelled() {
                break;
            }
            if let Ok(played) = played {
                if let Some(winner) = played.winner() {
                    wins[winner] += 1;
                }
                leads.push(played.lead());
            }
            progress.step();
        }
        leads.sort_by(f64::total_cmp);
        Self {
            wins,
            median_lead: leads.get(leads.len() / 2).copied().unwrap_or(0.0),
        }
    }

    /// "12 of 20 (39–78%)", with the 95% interval.
    pub fn record(&self, side: Side) -> String {
        let [low, high] = confidence(self.wins[side], Self::GAMES).map(|share| share * 100.0);
        format!(
            "{} of {} ({low:.0}–{high:.0}%)",
            self.wins[side],
            Self::GAMES
        )
    }
}
