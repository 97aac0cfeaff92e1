//! Why a thing happened: the rule behind it, and the earlier lines of the same film that led to it.

use super::{Entry, Topic, log::parties, narrate, place_of};
use crate::{
    english,
    knowledge::{Party, Report, SideView},
    model::{BattleKind, Change, Halt, Harm, Hex, Intensity, Step, Supply, Unit},
};

const MOST_CAUSES: usize = 3;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Why {
    /// What the unit had been told to do, and the rule that applied.
    pub reasons: Vec<String>,
    /// Places in the log.
    pub causes: Vec<usize>,
}

impl Why {
    /// `view` is the one just before the report, and `earlier` the log so far.
    pub fn of(report: &Report, view: &SideView, earlier: &[Entry]) -> Self {
        let latest = |fits: &dyn Fn(&Entry) -> bool| earlier.iter().rposition(fits);
        let Report::Unit(id, change) = report else {
            let is_combat = matches!(report, Report::Battle(_) | Report::Reactive(_));
            let mishap = |who: &Party| {
                latest(&|entry| {
                    is_combat
                        && matches!(entry.topic, Topic::Battle | Topic::Setback)
                        && entry.parties.contains(who)
                })
            };
            let mut causes: Vec<usize> = parties(report).iter().filter_map(mishap).collect();
            causes.sort_unstable();
            causes.dedup();
            let rule = if let Report::Battle(battle) = report {
                Some(battle_rule(battle.kind, battle.intensity))
            } else {
                None
            };
            return Self {
                reasons: rule.into_iter().collect(),
                causes: causes.split_off(causes.len().saturating_sub(MOST_CAUSES)),
            };
        };
        let (unit, here) = (view.unit(*id), place_of(report, view));
        let near = |hex: Option<Hex>, radius, entry: &Entry| {
            entry
                .at
                .zip(hex)
                .is_some_and(|(at, hex)| at.distance(hex) <= radius)
        };
        let its_battle =
            || latest(&|entry| entry.is_combat() && entry.parties.contains(&Party::Unit(*id)));
        let enemy_within = |radius| {
            latest(&|entry| {
                matches!(entry.topic, Topic::Enemy | Topic::Battle) && near(here, radius, entry)
            })
        };
        let cause = match *change {
            Change::Halted {
                why: Halt::NoEnemy | Halt::Friends | Halt::NoRoom,
                ..
            } => latest(&|entry| near(unit.attack_target().or(unit.fire_target()), 0, entry))
                .or_else(its_battle),
            Change::Halted {
                why: Halt::Contact | Halt::Column | Halt::Caution | Halt::PulledBack,
                ..
            }
            | Change::Moved {
                why: Step::PullBack,
                ..
            } => enemy_within(2),
            Change::Halted {
                why: Halt::Blocked, ..
            } => latest(&|entry| entry.parties.is_empty() && near(here, 1, entry)),
            Change::Halted {
                why: Halt::Mines, ..
            }
            | Change::Hit {
                why: Harm::Mines | Harm::Isolation | Harm::Drop,
                ..
            } => None,
            Change::Halted { .. } | Change::Eliminated { .. } | Change::Aborted { .. } => {
                its_battle()
            }
            Change::Delayed(delay) if delay.pinned > 0 => its_battle(),
            Change::HeldUp { towards, .. } => {
                latest(&|entry| entry.topic == Topic::Setback && near(Some(towards), 0, entry))
            }
            Change::Supply(state) if state != Supply::Supplied => enemy_within(4),
            _ => None,
        };
        let order = unit
            .order
            .as_ref()
            .map(|order| format!("Its order was: {}.", narrate::order(order, &view.setup)));
        Self {
            reasons: order.into_iter().chain(rule(change, unit, view)).collect(),
            causes: cause.into_iter().collect(),
        }
    }
}

/// What a player asks of a setback.
pub fn question(change: &Change, subject: &str) -> Option<String> {
    let (verb, rest) = match *change {
        Change::Halted { at: None, .. } | Change::Aborted { .. } => ("did", "turn back"),
        Change::Halted {
            why: Halt::NoEnemy | Halt::Friends,
            ..
        } => ("did", "not attack"),
        Change::Halted {
            why: Halt::Retreated | Halt::Withdrew | Halt::PulledBack | Halt::Combined,
            ..
        } => ("did", "give up its order"),
        Change::Halted { .. } => ("did", "stop"),
        Change::Moved {
            why: Step::PullBack,
            ..
        } => ("did", "pull back"),
        Change::HeldUp { .. } => ("was", "held up"),
        Change::Delayed(_) => ("was", "late"),
        Change::Hit { .. } => ("did", "lose strength"),
        Change::Eliminated { .. } => ("was", "lost"),
        Change::OutOfFuel => ("did", "slow down"),
        Change::Supply(state) if state != Supply::Supplied => ("is", "short of supply"),
        _ => return None,
    };
    Some(format!("Why {verb} {subject} {rest}?"))
}

fn rule(change: &Change, unit: &Unit, view: &SideView) -> Option<String> {
    let (setup, tables) = (&view.setup, &view.setup.tables);
    Some(match *change {
        Change::HeldUp { towards, .. } => {
            let there = view
                .units
                .iter()
                .chain(&view.opponents)
                .filter(|other| other.at() == Some(towards));
            let names: Vec<String> = there
                .map(|other| format!("{} ({})", other.name(), other.profile.size))
                .collect();
            let others = if names.is_empty() {
                "others took the room first".to_owned()
            } else {
                format!("it held {}", english::list(names))
            };
            format!(
                "A hex takes {} points of size. It needs {}, and {others}.",
                setup.stacking, unit.profile.size
            )
        }
        Change::Delayed(delay) => {
            let hq = view.unit(
                unit.profile
                    .hq
                    .filter(|_| delay.slow_hq + delay.out_of_command > 0)?,
            );
            format!(
                "{} is prompt {}% of the time, and commands within {} hexes.",
                hq.name(),
                hq.profile.efficiency,
                hq.profile.range
            )
        }
        Change::Halted {
            why: Halt::Retreated | Halt::Withdrew,
            ..
        } => "A unit that leaves its hex under attack loses its order.".to_owned(),
        Change::Halted {
            why: Halt::Engaged | Halt::Pinned,
            ..
        } => "A unit that stands against odds better than 1:1 is held to the fight.".to_owned(),
        Change::Halted {
            why: Halt::Contact, ..
        } => "Only a move with attack fights its way into a hex that the enemy holds or wants."
            .to_owned(),
        Change::Halted {
            why: Halt::Ambushed,
            ..
        } => "A road march ends where it steps into an enemy zone of control.".to_owned(),
        Change::Halted {
            why: Halt::Mines, ..
        }
        | Change::Hit {
            why: Harm::Mines, ..
        } => {
            format!(
                "Enemy mines end a move and cost {} strength, until engineers breach them.",
                tables.losses.mines
            )
        }
        Change::Halted {
            why: Halt::PulledBack,
            ..
        }
        | Change::Moved {
            why: Step::PullBack,
            ..
        } => {
            "Scouts leave an enemy zone of control, unless they are attacking or hold at all costs."
                .to_owned()
        }
        Change::Eliminated {
            why: Harm::Surrender,
            ..
        } => "It was beaten, and had no hex to fall back to.".to_owned(),
        Change::Eliminated { .. } if !setup.rules.has_brigade_counters() => {
            format!(
                "A unit is lost when its strength falls below {}.",
                tables.losses.eliminated_below
            )
        }
        Change::Supply(state) if state != Supply::Supplied => {
            let row = &tables.supply[&state];
            format!(
                "Supply runs {} MP from a source or a supplied Hq, and not through the enemy or its zones of control. It now fights at {}% and moves at {}%.",
                setup.supply_range, row.power, row.movement
            )
        }
        _ => return None,
    })
}

fn battle_rule(kind: BattleKind, intensity: Intensity) -> String {
    let intensity = intensity.name().to_lowercase();
    match kind {
        BattleKind::SetPiece => {
            format!("A prepared attack ({intensity}), fought before anyone moved.")
        }
        BattleKind::Bombardment => {
            "Fire alone: the losses are lighter, and nobody is driven out.".to_owned()
        }
        BattleKind::AntiAir => "Flak and fighters fire before the aircraft can strike.".to_owned(),
        BattleKind::Meeting => {
            format!("Both were on the move, so terrain did not count ({intensity}).")
        }
        BattleKind::Move => {
            format!("The attackers came off the march, one level lower than ordered ({intensity}).")
        }
        BattleKind::Overrun => {
            "At such odds off the march, any roll breaks the defence.".to_owned()
        }
        BattleKind::Ambush => "A road march stepped into an enemy zone of control.".to_owned(),
    }
}
