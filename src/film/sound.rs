//! Which sound a report makes. The `audio` module makes the samples.

use crate::{
    knowledge::{News, Party, Report},
    model::{
        Award, Battle, BattleKind, Change, Feature, MissionKind, Role, reactive::ReactiveEvent,
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sound {
    Rifles,
    Shells,
    Aircraft,
    Blast,
    Contact,
    Objective,
    Signal,
}

impl Sound {
    #[cfg(any(test, sound))]
    pub const ALL: [Self; 7] = [
        Self::Rifles,
        Self::Shells,
        Self::Aircraft,
        Self::Blast,
        Self::Contact,
        Self::Objective,
        Self::Signal,
    ];

    pub(super) fn of(report: &Report) -> Option<Self> {
        match report {
            Report::Battle(battle) => Some(Self::of_battle(battle)),
            Report::Reactive(ReactiveEvent::Fought(combat)) if combat.attack.is_bombardment() => {
                Some(Self::Shells)
            }
            Report::Reactive(ReactiveEvent::Fought(_)) => Some(Self::Rifles),
            Report::Fired { .. } => Some(Self::Shells),
            Report::Mission(mission) if mission.kind != MissionKind::Raid => Some(Self::Aircraft),
            Report::Unit(_, Change::Dropped { .. }) => Some(Self::Aircraft),
            Report::Feature {
                feature: Feature::Bridge(_) | Feature::Fort(..) | Feature::Depot(..),
                stands: false,
            } => Some(Self::Blast),
            Report::Contact(_, _, News::Sighted) => Some(Self::Contact),
            Report::Objective { .. }
            | Report::Scored {
                award: Award::Term(_) | Award::Exit(_),
                ..
            }
            | Report::GameOver(_) => Some(Self::Objective),
            Report::Message { .. } => Some(Self::Signal),
            _ => None,
        }
    }

    fn of_battle(battle: &Battle<Party>) -> Self {
        let attack = &battle.breakdown.attack;
        let is_air_strike = attack.iter().all(|line| line.role == Role::Aircraft);
        if battle.kind == BattleKind::AntiAir || is_air_strike {
            Self::Aircraft
        } else if battle.kind.is_on_the_ground() {
            Self::Rifles
        } else {
            Self::Shells
        }
    }
}
