//! The end of the turn: captures, the story, readiness and victory.
//!
//! Rulebook: "Upkeep" in docs/rules-wego.md.

use super::turn::WegoTurn;
use crate::{
    model::{Change, Feature, Harm, Supply, UnitId},
    resolver::Event,
};

/// Readiness is a percentage.
const FULL_READINESS: u16 = 100;

/// Forts, depots and drop zones that the enemy stands on are destroyed, and objectives change
/// hands.
pub fn capture(mut turn: WegoTurn) {
    let mut taken = Vec::new();
    for &feature in &turn.situation().features {
        if let Feature::Fort(hex, owner)
        | Feature::Depot(hex, owner)
        | Feature::DropZone(hex, owner) = feature
            && turn.holder(hex) == Some(owner.enemy())
        {
            taken.push(feature);
        }
    }
    for feature in taken {
        turn.emit(Event::Feature {
            feature,
            stands: false,
        });
    }
    turn.capture_objectives();
}

/// The units that it calls are due, and so come on with the other reinforcements.
pub fn play_story(mut turn: WegoTurn) {
    turn.play_story();
}

pub fn tire_and_rest(mut turn: WegoTurn) {
    for id in turn.ids_where(|unit| unit.at().is_some()) {
        if let Some(change) = readiness_change(&turn, id) {
            turn.change(id, change);
        }
        if turn.unit(id).supply == Supply::Isolated {
            let wastage = turn.tables().losses.isolation;
            turn.harm(id, wastage, Harm::Isolation);
        }
    }
}

fn readiness_change(turn: &WegoTurn, id: UnitId) -> Option<Change> {
    let unit = turn.unit(id);
    let status = turn.status(id);
    let tables = turn.tables();
    let before = u16::from(unit.readiness);
    let mp_per_fatigue = u32::from(tables.upkeep.mp_per_fatigue.max(1));
    let marching = (status.pace.spent / mp_per_fatigue).min(FULL_READINESS.into()) as u16;
    let battles = status.fatigue.min(FULL_READINESS);
    let is_kept_awake = status.was_shelled && tables.upkeep.shelling_denies_rest;
    let rest = if status.moved || status.fought_or_fired || is_kept_awake {
        0
    } else {
        tables.supply[&unit.supply]
            .recovery
            .min(FULL_READINESS - before)
    };
    let readiness = (before + rest).saturating_sub(battles + marching) as u8;
    (readiness != unit.readiness).then_some(Change::Readiness {
        readiness,
        battles,
        marching,
        rest,
    })
}

/// Ends the game, or begins the next turn.
pub fn judge_victory(mut turn: WegoTurn) {
    turn.report_losses();
    if !turn.end_the_game_if_it_is_over() {
        let next = turn.situation().turn + 1;
        turn.look_as_in_turn(next);
        turn.fade_ghosts(next);
        turn.emit(Event::TurnBegan(next));
    }
}
