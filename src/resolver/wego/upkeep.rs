//! The end of the turn: captures, readiness, supply and victory.

use super::turn::WegoTurn;
use crate::{
    model::{Change, Feature, Harm, Side, Supply},
    resolver::Event,
    rules::SupplyNet,
};

pub fn capture(mut turn: WegoTurn) {
    let is_taken = |feature: &Feature| match *feature {
        Feature::Fort(hex, owner) | Feature::Depot(hex, owner) => {
            turn.holder(hex) == Some(owner.enemy())
        }
        _ => false,
    };
    for feature in turn
        .situation()
        .features
        .iter()
        .copied()
        .filter(is_taken)
        .collect::<Vec<_>>()
    {
        turn.emit(Event::Feature {
            feature,
            stands: false,
        });
    }
    turn.capture_objectives();
}

pub fn tire_and_rest(mut turn: WegoTurn) {
    for id in turn.ids_where(|unit| unit.at().is_some()) {
        let (unit, status, tables) = (turn.unit(id), turn.status(id), turn.tables());
        let marching =
            (status.pace.spent / u32::from(tables.upkeep.mp_per_fatigue.max(1))).min(100) as u16;
        let (battles, rested) = (
            status.fatigue.min(100),
            !status.moved && !status.fought_or_fired,
        );
        let rest = if rested {
            tables.supply[&unit.supply]
                .recovery
                .min(100 - u16::from(unit.readiness))
        } else {
            0
        };
        let readiness = (u16::from(unit.readiness) + rest).saturating_sub(battles + marching) as u8;
        let wastage = if unit.supply == Supply::Isolated {
            tables.losses.isolation
        } else {
            0
        };
        if readiness != unit.readiness {
            turn.change(
                id,
                Change::Readiness {
                    readiness,
                    battles,
                    marching,
                    rest,
                },
            );
        }
        turn.harm(id, wastage, Harm::Isolation);
    }
}

pub fn trace_supply(mut turn: WegoTurn) {
    for side in Side::BOTH {
        let (setup, ground) = (turn.setup(), turn.ground());
        let mut barred = setup.map.terrain.filled(false);
        for (enemy, at) in turn.on_map().filter(|(unit, _)| unit.side() != side) {
            barred[at] = true;
            ground
                .open_neighbours(at)
                .filter(|_| enemy.kind().has_zoc())
                .for_each(|hex| barred[hex] = true);
        }
        let units = turn
            .on_map()
            .filter(|(unit, _)| unit.side() == side)
            .collect();
        for (id, line) in (SupplyNet {
            setup,
            ground,
            side,
            units,
            barred,
            missions: &turn.situation().missions,
            turn: turn.coming_turn(),
            wants_paths: false,
        })
        .trace()
        {
            if turn.unit(id).supply != line.state {
                turn.change(id, Change::Supply(line.state));
            }
        }
    }
}

pub fn judge_victory(mut turn: WegoTurn) {
    turn.report_losses();
    if !turn.end_the_game_if_it_is_over() {
        let next = turn.situation().turn + 1;
        turn.look_as_in_turn(next);
        turn.fade_ghosts(next);
        turn.emit(Event::TurnBegan(next));
    }
}
