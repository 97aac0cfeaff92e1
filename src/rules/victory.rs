//! The score, and who leads by how much.
//!
//! Rulebook: "Victory" in docs/rules-wego.md and docs/rules-reactive.md.

use crate::model::{Grade, Margins, Score, Scoreboard, Setup, Side, Unit};

impl Setup {
    /// What taking this much strength from a unit scores: by its size, or by what is printed on a
    /// brigade.
    pub fn worth(&self, unit: &Unit, strength: u8) -> Score {
        let points = if self.rules.has_brigade_counters() {
            unit.profile.attack
        } else {
            unit.profile.size
        };
        Score::for_loss(points, strength)
    }
}

impl Scoreboard {
    pub fn objective_score(&self, setup: &Setup, side: Side) -> Score {
        let mut points = 0;
        for (objective, &holder) in setup.objectives.iter().zip(&self.holders) {
            if holder == Some(side) {
                points += u64::from(objective.points);
            }
        }
        Score::whole(points)
    }

    pub fn score(&self, setup: &Setup, side: Side) -> Score {
        let objectives = self.objective_score(setup, side);
        let head_start = Score::whole(setup.sides[side].head_start.into());
        Score(objectives.0 + self.destroyed[side].0 + head_start.0)
    }

    /// The winner and the grade of the win if the game ended now.
    pub fn leader(&self, setup: &Setup) -> Option<(Side, Grade)> {
        let first = self.score(setup, Side::First);
        let second = self.score(setup, Side::Second);
        if first == second {
            return None;
        }
        let side = if first > second {
            Side::First
        } else {
            Side::Second
        };
        let lead = Score(first.0.abs_diff(second.0));
        Some((side, grade(lead, setup.margins)?))
    }
}

/// `None` for a draw.
fn grade(lead: Score, margins: Margins) -> Option<Grade> {
    if lead >= Score::whole(margins.decisive.into()) {
        Some(Grade::Decisive)
    } else if lead >= Score::whole(margins.major.into()) {
        Some(Grade::Major)
    } else if lead >= Score::whole(margins.minor.into()) {
        Some(Grade::Minor)
    } else {
        None
    }
}
