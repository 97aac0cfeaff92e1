//! Rolling a fight or bombardment, and reading what its result demands.

use std::collections::BTreeSet;

use bevy_ecs::prelude::*;

use super::CurrentDecision;
use crate::{
    model::{
        Change, Harm, UnitId,
        reactive::{Aftermath, Combat, CombatResult, Losses, ReactiveDecision, ReactiveEvent},
    },
    resolver::{battlefield::Battlefield, dice::Purpose},
    rules::reactive::Board,
};

pub(super) fn fight(mut field: Battlefield, current: Res<CurrentDecision>) {
    let ReactiveDecision::Attack(attack) = &current.decision else {
        return;
    };
    let board = field.reactive_board();
    let (side, setup, Some(&at)) = (board.round.to_act, board.setup, attack.targets.first()) else {
        return;
    };
    let earlier = board
        .round
        .struck
        .iter()
        .filter(|&&struck| struck == (side, at))
        .count();
    let key = field
        .key(Purpose::Battle)
        .at(at)
        .named(&setup.sides[side].key)
        .with(earlier as u64);
    let (column, roll) = (board.column(attack), key.roll(setup.dice));
    let (dice, result) = (
        key.faces(setup.dice),
        board.rules.tables.result(column, roll),
    );
    let combat = Combat {
        side,
        attack: attack.clone(),
        strengths: board.strengths(attack),
        column,
        dice,
        roll,
        result,
    };
    let charger = board
        .round
        .arrival
        .filter(|arrival| arrival.charges)
        .map(|arrival| arrival.unit);
    let (destroyed, aftermath) = demands(&board, &combat, charger);

    field.record(ReactiveEvent::Fought(Box::new(combat)));
    if let Some(id) = charger {
        let until = field.situation().turn + 1;
        field.change(id, Change::Blown(Some(until)));
    }
    destroyed
        .into_iter()
        .for_each(|id| field.eliminate(id, Harm::Defending));
    field.record(ReactiveEvent::Aftermath(Some(aftermath)));
}

/// The units that a result destroys outright, and what else it leaves to be settled. Guns firing from afar are
/// in neither.
fn demands(
    board: &Board,
    Combat {
        attack,
        strengths,
        result,
        ..
    }: &Combat,
    charger: Option<UnitId>,
) -> (BTreeSet<UnitId>, Aftermath) {
    let defenders: BTreeSet<UnitId> = strengths.defence.iter().map(|share| share.unit).collect();
    let (winners, losers) = if result.attacker_wins() {
        (&attack.attackers, &defenders)
    } else {
        (&defenders, &attack.attackers)
    };
    let [attacking, defending] = [&strengths.attack, &strengths.defence]
        .map(|shares| shares.iter().map(|share| share.printed).sum::<u32>());
    let up_to = |strength| {
        if board.rules.losses == Losses::Classic {
            u32::MAX
        } else {
            strength
        }
    };
    let (toll, destroyed) = match result {
        CombatResult::Ar | CombatResult::Dr => (None, BTreeSet::new()),
        CombatResult::Ae => (Some((losers.clone(), up_to(defending))), BTreeSet::new()),
        CombatResult::De => (Some((losers.clone(), up_to(attacking))), BTreeSet::new()),
        CombatResult::Ex => (Some((winners.clone(), defending)), defenders.clone()),
    };
    let aftermath = Aftermath {
        toll: toll.filter(|(among, _)| !among.is_empty()),
        retreating: losers - &destroyed,
        chain: Vec::new(),
        winners: winners.clone(),
        ground: losers
            .iter()
            .filter_map(|&id| board.unit(id).at())
            .collect(),
        charger: charger.filter(|_| result.attacker_wins()),
    };
    (destroyed, aftermath)
}
