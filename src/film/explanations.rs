//! The rule behind a battle or a setback, in a sentence or two.

use crate::{
    english,
    knowledge::SideView,
    model::{BattleKind, Change, Delay, Halt, Harm, Hex, Intensity, Setup, Step, Supply, Unit},
};

const SCOUTS_PULL_BACK: &str =
    "Scouts leave an enemy zone of control, unless they are attacking or hold at all costs.";

pub fn of_battle(kind: BattleKind, intensity: Intensity) -> String {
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

/// `unit` and `view` are as they were just before the change.
pub fn of_change(change: &Change, unit: &Unit, view: &SideView) -> Option<String> {
    let setup = &view.setup;
    match *change {
        Change::HeldUp { towards, .. } => Some(stacking(unit, towards, view)),
        Change::Delayed(delay) => command(delay, unit, view),
        Change::Halted { why, .. } => halt(why, setup),
        Change::Hit {
            why: Harm::Mines, ..
        } => Some(mines(setup)),
        Change::Moved {
            why: Step::PullBack,
            ..
        } => Some(SCOUTS_PULL_BACK.to_owned()),
        Change::Eliminated { why, .. } => elimination(why, setup),
        Change::Supply(state) if state != Supply::Supplied => Some(supply(state, setup)),
        _ => None,
    }
}

fn stacking(unit: &Unit, hex: Hex, view: &SideView) -> String {
    let occupants: Vec<String> = view
        .units
        .iter()
        .chain(&view.opponents)
        .filter(|other| other.at() == Some(hex))
        .map(|other| format!("{} ({})", other.name(), other.profile.size))
        .collect();
    let others = if occupants.is_empty() {
        "others took the room first".to_owned()
    } else {
        format!("it held {}", english::list(occupants))
    };
    format!(
        "A hex takes {} points of size. It needs {}, and {others}.",
        view.setup.stacking, unit.profile.size
    )
}

fn command(delay: Delay, unit: &Unit, view: &SideView) -> Option<String> {
    if delay.slow_hq == 0 && delay.out_of_command == 0 {
        return None;
    }
    let hq = view.unit(unit.profile.hq?);
    Some(format!(
        "{} is prompt {}% of the time, and commands within {} hexes.",
        hq.name(),
        hq.profile.efficiency,
        hq.profile.range
    ))
}

fn halt(why: Halt, setup: &Setup) -> Option<String> {
    let rule = match why {
        Halt::Retreated | Halt::Withdrew => {
            "A unit that leaves its hex under attack loses its order."
        }
        Halt::Engaged | Halt::Pinned => {
            "A unit that stands against odds better than 1:1 is held to the fight."
        }
        Halt::Contact => {
            "Only a move with attack fights its way into a hex that the enemy holds or wants."
        }
        Halt::Ambushed => "A road march ends where it steps into an enemy zone of control.",
        Halt::PulledBack => SCOUTS_PULL_BACK,
        Halt::Mines => return Some(mines(setup)),
        _ => return None,
    };
    Some(rule.to_owned())
}

fn mines(setup: &Setup) -> String {
    format!(
        "Enemy mines end a move and cost {} strength, until engineers breach them.",
        setup.tables.losses.mines
    )
}

fn elimination(why: Harm, setup: &Setup) -> Option<String> {
    if why == Harm::Surrender {
        return Some("It was beaten, and had no hex to fall back to.".to_owned());
    }
    if setup.rules.has_brigade_counters() {
        return None;
    }
    Some(format!(
        "A unit is lost when its strength falls below {}.",
        setup.tables.losses.eliminated_below
    ))
}

fn supply(state: Supply, setup: &Setup) -> String {
    let row = &setup.tables.supply[&state];
    format!(
        "Supply runs {} MP from a source or a supplied Hq, and not through the enemy or its zones \
         of control. It now fights at {}% and moves at {}%.",
        setup.supply_range, row.power, row.movement
    )
}
