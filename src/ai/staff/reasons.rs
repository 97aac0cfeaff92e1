//! Why the staff gave a unit its order, and how that is put to the player.

use super::{drafting::Staff, merit::Mover, task::Purpose};
use crate::model::{Hex, Map, MissionKind, Work};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reason {
    StaysPut,
    Attacks {
        target: Hex,
        odds: f32,
    },
    AttacksOffTheMarch(Hex),
    Supports(Hex),
    Shells(Hex),
    ShellsBlind(Hex),
    Covers(Hex),
    NoTarget,
    Grounded,
    Flies(MissionKind, Hex),
    Lands,
    WaitsToLand,
    Advances(Hex),
    ClosesUp,
    Occupies(Hex),
    Garrisons(Hex),
    Waits,
    GoesToStation(Hex),
    KeepsStation,
    FallsBack(Hex),
    Rearguard,
    GivesGround,
    Gathers(Hex),
    Rests,
    Refits,
    Leaves,
    Works(Work),
    GoesToWork(Work),
    TendsPontoon,
    KeepsClear,
    Commands,
    KeepsInRange,
    Follows,
    /// The rest replace an order that the check before committing would have warned of.
    StopsAtMines(Hex),
    OddsTooPoor(Hex),
    WayIsFull(Hex),
    Holds,
}

impl Reason {
    pub fn sentence(self, map: &Map) -> String {
        let name = |hex| map.name_of(hex);
        match self {
            Self::StaysPut => "It has been told to stay put.".into(),
            Self::Attacks { target, odds } => {
                format!(
                    "It attacks {}, where the staff reckon on odds of {odds:.1} to 1.",
                    name(target)
                )
            }
            Self::AttacksOffTheMarch(hex) => {
                format!(
                    "It can beat the enemy in {} alone, so it attacks off the march.",
                    name(hex)
                )
            }
            Self::Supports(hex) => format!("It fires in support of the attack on {}.", name(hex)),
            Self::Shells(hex) => format!(
                "It shells the enemy in {}, which nobody attacks.",
                name(hex)
            ),
            Self::ShellsBlind(hex) => format!(
                "It fires blind on {}, where the enemy probably is.",
                name(hex)
            ),
            Self::Covers(hex) => format!(
                "It fires in defence of {}, which is hard pressed.",
                name(hex)
            ),
            Self::NoTarget => "It has no target that is worth its fire.".into(),
            Self::Grounded => "Nothing flies this turn.".into(),
            Self::Flies(kind, hex) => mission_sentence(kind, &name(hex)),
            Self::Lands => "It goes ashore.".into(),
            Self::WaitsToLand => "It waits for a beach that it can land on.".into(),
            Self::Advances(hex) => format!("It advances towards {}.", name(hex)),
            Self::ClosesUp => "It closes with the enemy, to attack next turn.".into(),
            Self::Occupies(hex) => format!("It goes into {}, to take and keep it.", name(hex)),
            Self::Garrisons(hex) => format!("It stays as the garrison of {}.", name(hex)),
            Self::Waits => "It waits here for more troops or better odds.".into(),
            Self::GoesToStation(hex) => format!("It makes for its station, {}.", name(hex)),
            Self::KeepsStation => "It is in position.".into(),
            Self::FallsBack(hex) => format!("It falls back towards {}.", name(hex)),
            Self::Rearguard => "It is the rearguard, and stays until the rest are clear.".into(),
            Self::GivesGround => "It gives ground before a stronger enemy.".into(),
            Self::Gathers(hex) => format!("It gathers with the reserve at {}.", name(hex)),
            Self::Rests => "It rests in reserve.".into(),
            Self::Refits => "It is worn, and refits behind the line.".into(),
            Self::Leaves => "It leaves the map.".into(),
            Self::Works(work) => format!("It is where it can {}.", work.verb_phrase()),
            Self::GoesToWork(work) => format!("It goes to {}.", work.verb_phrase()),
            Self::TendsPontoon => "It stays to keep its pontoon up.".into(),
            Self::KeepsClear => "It gets out of the enemy's reach.".into(),
            Self::Commands => "It keeps its troops in command, from behind them.".into(),
            Self::KeepsInRange => "It keeps behind its troops, and in range of their fight.".into(),
            Self::Follows => "It follows the troops.".into(),
            Self::StopsAtMines(hex) => format!("It stops short of the mines in {}.", name(hex)),
            Self::OddsTooPoor(hex) => format!("The odds are too poor to attack {}.", name(hex)),
            Self::WayIsFull(hex) => format!("It waits, since there is no room in {}.", name(hex)),
            Self::Holds => "It does most good by staying where it is.".into(),
        }
    }
}

fn mission_sentence(kind: MissionKind, place: &str) -> String {
    match kind {
        MissionKind::Recon => format!("It looks for the enemy around {place}."),
        MissionKind::Interdict => format!("It slows the enemy and his supplies around {place}."),
        MissionKind::CounterAir => {
            format!("It keeps enemy aircraft off our troops around {place}.")
        }
        MissionKind::Raid => format!("It raids the enemy's supplies around {place}."),
    }
}

impl Staff<'_> {
    /// For troops that end the turn in a hex.
    pub fn reason_for_going(&self, mover: &Mover, hex: Hex) -> Reason {
        let stays = hex == mover.at;
        if self.view.setup.map.is_water(mover.at) {
            return if stays {
                Reason::WaitsToLand
            } else {
                Reason::Lands
            };
        }
        if self.place_for(mover, hex).is_some() {
            return if stays {
                Reason::Garrisons(hex)
            } else {
                Reason::Occupies(hex)
            };
        }
        let Some(task) = mover.task else {
            return Reason::Holds;
        };
        let goal = mover
            .post
            .and_then(|post| post.station)
            .unwrap_or(task.place());
        let is_onward = self.assignment.is_onward(mover.unit, mover.at, hex);
        let clearance = &self.survey.clearance;
        match task.purpose {
            Purpose::Reserve if stays => Reason::Rests,
            _ if stays && hex == goal => Reason::KeepsStation,
            _ if stays => Reason::Waits,
            Purpose::FallBack => Reason::FallsBack(goal),
            _ if !is_onward && clearance[hex] > clearance[mover.at] => Reason::GivesGround,
            Purpose::Reserve => Reason::Gathers(task.place()),
            Purpose::Hold | Purpose::Screen => Reason::GoesToStation(goal),
            Purpose::Take | Purpose::Leave if self.survey.router.in_enemy_zoc(hex) => {
                Reason::ClosesUp
            }
            Purpose::Take | Purpose::Leave => Reason::Advances(goal),
        }
    }
}
