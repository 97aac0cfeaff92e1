//! What a game is worth to the tuner: the lead, less penalties for bad conduct.

use super::games::Outcome;
use crate::{
    ai::{Conduct, Share},
    scenario::Scenario,
};

/// The share of all that is at stake that makes a clear lead.
const CLEAR_LEAD: f64 = 0.25;
/// It is added to the whole of each share, so that one fault in a small game does not swamp the rest.
const PRIOR_CASES: f64 = 10.0;

/// A fault, and the percentage of it that goes unpunished.
struct Fault {
    share: fn(&Conduct) -> Share,
    allowed: f64,
}

const FAULTS: [Fault; 4] = [
    Fault {
        share: |conduct| conduct.exposed,
        allowed: 1.5,
    },
    Fault {
        share: |conduct| conduct.lost,
        allowed: 7.0,
    },
    Fault {
        share: |conduct| conduct.idle,
        allowed: 6.0,
    },
    Fault {
        share: |conduct| conduct.hopeless,
        allowed: 3.0,
    },
];

/// A clear lead in points, going by the objectives and the size of one army.
pub fn scale_of(scenario: &Scenario) -> f64 {
    let setup = &scenario.deployed.setup;
    let mut at_stake = 0.0;
    for objective in &setup.objectives {
        let pay = f64::from(objective.each_turn) * f64::from(setup.calendar.turns);
        at_stake += f64::from(objective.points) + pay;
    }
    for unit in scenario.deployed.units() {
        if unit.profile.whole.is_none() {
            at_stake += setup.worth(unit, 100).as_f64() / 2.0;
        }
    }
    (CLEAR_LEAD * at_stake).max(1.0)
}

/// From -1 to 1, less the penalties. A fault is punished only while the whole round has too much of
/// it. Judged by one game, a single gun lost would always be too much.
pub fn fitness(outcome: &Outcome, round: &Conduct, conduct_weight: f64) -> f64 {
    let mut penalty = 0.0;
    for fault in &FAULTS {
        if (fault.share)(round).percent() > fault.allowed {
            let share = (fault.share)(&outcome.conduct);
            let whole = f64::from(share.whole);
            let excess = f64::from(share.part) - whole * fault.allowed / 100.0;
            penalty += excess / (whole + PRIOR_CASES);
        }
    }
    let squashed = outcome.scaled_lead / (1.0 + outcome.scaled_lead.abs());
    squashed - conduct_weight * penalty
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_losses(part: u32, whole: u32) -> Conduct {
        Conduct {
            lost: Share { part, whole },
            ..Conduct::default()
        }
    }

    #[test]
    fn a_fault_costs_only_while_the_round_has_too_much_of_it() {
        let outcome = Outcome {
            has_won: true,
            lead: 10.0,
            scaled_lead: 1.0,
            conduct: with_losses(2, 10),
            decisions: 0,
            thinking_ms: 0.0,
        };
        assert_eq!(fitness(&outcome, &with_losses(5, 100), 2.0), 0.5);
        let punished = fitness(&outcome, &with_losses(20, 100), 2.0);
        assert!((punished - 0.37).abs() < 1e-9, "{punished}");
    }
}
