//! About how long a battle takes against the computer. It is an estimate from its turns and units.

use super::{Campaign, Scenario};
use crate::model::RuleSet;

/// For the film and a look at the map.
const SECONDS_A_TURN: usize = 75;
/// For each of one side's units in a turn. A Reactive unit is moved and fought one go at a time.
const SECONDS_A_UNIT: usize = 12;
const SECONDS_A_BRIGADE: usize = 15;
/// For each card of a lesson.
const SECONDS_A_PROMPT: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Length {
    Short,
    Evening,
    Long,
}

impl Length {
    pub fn of(minutes: usize) -> Self {
        match minutes {
            ..60 => Self::Short,
            60..180 => Self::Evening,
            _ => Self::Long,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Short => "under an hour",
            Self::Evening => "an evening",
            Self::Long => "several sittings",
        }
    }
}

impl Scenario {
    pub fn minutes(&self) -> usize {
        let setup = &self.deployed.setup;
        let for_each_unit = match setup.rules {
            RuleSet::Wego => SECONDS_A_UNIT,
            RuleSet::Reactive(_) => SECONDS_A_BRIGADE,
        };
        let turn = SECONDS_A_TURN + for_each_unit * self.unit_count() / 2;
        (usize::from(setup.calendar.turns) * turn + setup.prompts.len() * SECONDS_A_PROMPT) / 60
    }
}

impl Campaign {
    pub fn minutes(&self) -> usize {
        let battles = self.longest_course().into_iter();
        battles.map(|battle| battle.scenario.minutes()).sum()
    }
}

/// "about 25 min", "about 1½ hours".
pub fn about(minutes: usize) -> String {
    match (minutes + 15) / 30 {
        _ if minutes < 53 => format!("about {} min", ((minutes + 2) / 5 * 5).max(5)),
        2 => "about an hour".to_owned(),
        halves @ (3 | 5) => format!("about {}½ hours", halves / 2),
        _ => format!("about {} hours", (minutes + 30) / 60),
    }
}
