//! Rolling a fight or bombardment, and reading what its result demands.
//!
//! Rulebook: "Fights" and "After a fight" in docs/rules-reactive.md.

use std::collections::BTreeSet;

use bevy_ecs::prelude::*;

use super::CurrentDecision;
use crate::{
    model::{
        Change, Harm, Hex, Release, UnitId,
        reactive::{
            Aftermath, Attack, Combat, CombatResult, Losses, LossesDue, ReactiveDecision,
            ReactiveEvent, Share,
        },
    },
    resolver::{battlefield::Battlefield, dice::Purpose},
    rules::reactive::Board,
};

pub(super) fn fight(mut field: Battlefield, current: Res<CurrentDecision>) {
    let ReactiveDecision::Attack(attack) = &current.decision else {
        return;
    };
    let Some(&target) = attack.targets.first() else {
        return;
    };
    let board = field.reactive_board();
    let combat = roll_combat(&field, &board, attack, target);
    let charger = board.charger();
    let Consequences {
        destroyed,
        aftermath,
    } = consequences(&board, &combat, charger);

    let defence = &combat.strengths.defence;
    let defenders: Vec<UnitId> = defence.iter().map(|share| share.unit).collect();

    field.record(ReactiveEvent::Fought(Box::new(combat)));
    for id in defenders {
        release_defender(&mut field, id);
    }
    if let Some(id) = charger {
        let until = field.situation().turn + 1;
        field.change(id, Change::Blown(Some(until)));
    }
    for id in destroyed {
        field.eliminate(id, Harm::Defending);
    }
    field.record(ReactiveEvent::Aftermath(Some(aftermath)));
}

/// Being attacked frees a fixed unit, and cancels the debt of one that the enemy has walked up to.
fn release_defender(field: &mut Battlefield, id: UnitId) {
    field.release(id, Release::Attacked);
    if field.reactive_board().owes_for_being_approached(id) {
        field.record(ReactiveEvent::Released(id));
    }
}

/// The roll is keyed by the attack's first target, and how often the side has struck it this turn.
fn roll_combat(field: &Battlefield, board: &Board, attack: &Attack, target: Hex) -> Combat {
    let side = board.round.to_act;
    let struck = board.round.struck.iter();
    let earlier_attacks = struck.filter(|&&struck| struck == (side, target)).count();
    let key = field
        .key(Purpose::Battle)
        .at(target)
        .named(&board.setup.sides[side].key)
        .with(earlier_attacks as u64);
    let column = board.column(attack);
    let roll = key.roll(board.setup.dice);
    Combat {
        side,
        attack: attack.clone(),
        strengths: board.strengths(attack),
        column,
        dice: key.faces(board.setup.dice),
        roll,
        result: board.rules.tables.result(column, roll),
    }
}

/// What a result demands. Guns that fire from afar have no part in it.
struct Consequences {
    /// The units that it destroys outright.
    destroyed: BTreeSet<UnitId>,
    /// What it leaves to be settled.
    aftermath: Aftermath,
}

fn consequences(board: &Board, combat: &Combat, charger: Option<UnitId>) -> Consequences {
    let attackers = &combat.attack.attackers;
    let defence = &combat.strengths.defence;
    let defenders: BTreeSet<UnitId> = defence.iter().map(|share| share.unit).collect();
    let mut aftermath = Aftermath::default();
    let losers = if combat.result.attacker_wins() {
        aftermath.winners = attackers.clone();
        aftermath.charger = charger;
        &defenders
    } else {
        aftermath.winners = defenders.clone();
        attackers
    };

    let mut destroyed = BTreeSet::new();
    let toll = match combat.result {
        CombatResult::Ar | CombatResult::Dr => None,
        CombatResult::Ae => Some((losers, strength_to_lose(board, defence))),
        CombatResult::De => Some((losers, strength_to_lose(board, &combat.strengths.attack))),
        CombatResult::Ex => {
            destroyed = defenders.clone();
            Some((&aftermath.winners, printed_strength(defence)))
        }
    };
    if let Some((payers, strength)) = toll
        && !payers.is_empty()
    {
        aftermath.losses = Some(LossesDue {
            among: payers.clone(),
            at_least: strength,
        });
    }
    aftermath.retreating = losers - &destroyed;
    aftermath.ground = losers
        .iter()
        .filter_map(|&id| board.unit(id).at())
        .collect();
    Consequences {
        destroyed,
        aftermath,
    }
}

/// The losers give up as much strength as the winners have, or all of theirs under classic losses.
fn strength_to_lose(board: &Board, winners: &[Share]) -> u32 {
    if board.rules.losses == Losses::Classic {
        u32::MAX
    } else {
        printed_strength(winners)
    }
}

fn printed_strength(shares: &[Share]) -> u32 {
    shares.iter().map(|share| share.printed).sum()
}
