//! The turn: initiative, debts, whose go it is, and the end.

use bevy_ecs::prelude::*;

use super::CurrentDecision;
use crate::{
    model::{
        Change, Hex, PerSide, Side,
        reactive::{LimitMode, ReactiveEvent},
    },
    resolver::{
        Event,
        battlefield::Battlefield,
        dice::{Key, Purpose},
    },
};

pub(super) fn roll_for_initiative(mut field: Battlefield) {
    let (turn, had_it) = (field.situation().turn, field.situation().round.initiative);
    if turn.is_multiple_of(2) {
        return;
    }
    let keys = PerSide::from_fn(|side| field.side_key(Purpose::Initiative, side));
    let rolls = PerSide::from_fn(|side| keys[side].sum_of(2));
    let wins_a_tie = |side: Side| {
        if turn == 1 {
            keys[side].lot()
        } else {
            u64::from(side != had_it)
        }
    };
    let winner = Side::BOTH
        .into_iter()
        .max_by_key(|&side| (rolls[side], wins_a_tie(side)))
        .unwrap_or(had_it);
    let fixed = field
        .reactive_board()
        .rules
        .initiative
        .filter(|_| turn == 1);
    field.record(ReactiveEvent::Initiative {
        side: fixed.unwrap_or(winner),
        rolls: fixed.is_none().then_some(rolls),
    });
}

pub(super) fn rest_cavalry(mut field: Battlefield) {
    let turn = field.situation().turn;
    for id in field
        .ids_where(|unit| unit.at().is_some() && unit.blown_until.is_some_and(|until| until < turn))
    {
        field.change(id, Change::Blown(None));
    }
}

pub(super) fn note_debts(mut field: Battlefield) {
    let board = field.reactive_board();
    for id in field.ids_where(|unit| !board.is_night() && board.is_in_contact(unit)) {
        field.record(ReactiveEvent::Owes(id));
    }
}

pub(super) fn offer_first_go(mut field: Battlefield) {
    let side = field.situation().round.initiative;
    field.offer_go(side);
}

pub(super) fn offer_next_go(mut field: Battlefield, current: Res<CurrentDecision>) {
    let round = &field.situation().round;
    let goes_on = current.is_free || round.arrival.is_some() || round.aftermath.is_some();
    if let Some(side) = [round.to_act.enemy(), round.to_act]
        .into_iter()
        .find(|&side| !goes_on && !round.done[side])
    {
        field.offer_go(side);
    }
}

pub(super) fn end_turn(mut field: Battlefield) {
    if field.situation().round.done != PerSide([true; 2]) {
        return;
    }
    field.capture_objectives();
    if !field.end_the_game_if_it_is_over() {
        let next = field.situation().turn + 1;
        field.emit(Event::TurnBegan(next));
    }
}

impl Battlefield<'_, '_> {
    fn side_key(&self, purpose: Purpose, side: Side) -> Key {
        self.key(purpose).named(&self.setup().sides[side].key)
    }

    /// Gives a side its go, or its opponent if it fails its activation roll. The opponent then makes no roll.
    fn offer_go(&mut self, side: Side) {
        self.record(ReactiveEvent::GoBegan(side));
        let board = self.reactive_board();
        let is_idle = |hex| {
            board.holder(hex) != Some(side.enemy()) || board.helpers(side, hex).next().is_none()
        };
        let marks = board
            .round
            .building
            .iter()
            .filter(|&&(builder, hex)| builder == side && is_idle(hex));
        for at in marks.map(|&(_, hex)| hex).collect::<Vec<Hex>>() {
            self.record(ReactiveEvent::Lapsed { side, at });
        }
        if let Some(lost) = self.failed_roll(side) {
            self.record(lost);
            self.offer_go(side.enemy());
        }
    }

    fn failed_roll(&self, side: Side) -> Option<ReactiveEvent> {
        let (board, enemy) = (self.reactive_board(), side.enemy());
        let limit = board.rules.limits[side]
            .as_ref()
            .filter(|limit| limit.mode == LimitMode::Dice)?
            .in_turn(board.turn);
        let is_spared =
            board.round.done[enemy] || board.round.idled[enemy] || !board.due(side).is_empty();
        let roll = self
            .side_key(Purpose::Activation, side)
            .with(board.round.goes[side].into())
            .sum_of(board.rules.tables.dice_for(limit)?);
        (!is_spared && u16::from(roll) > limit).then_some(ReactiveEvent::GoLost {
            side,
            roll,
            limit,
        })
    }
}
