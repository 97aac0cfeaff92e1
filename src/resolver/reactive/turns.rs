//! The turn: initiative, who owes an attack, whose go it is, and the end.
//!
//! Rulebook: "The turn" and "Activations" in docs/rules-reactive.md.

use std::cmp::Ordering;

use bevy_ecs::prelude::*;

use super::CurrentDecision;
use crate::{
    model::{
        Change, PerSide, Side,
        reactive::{LimitMode, ReactiveEvent},
    },
    resolver::{
        Event,
        battlefield::Battlefield,
        dice::{Key, Purpose},
    },
};

/// After this many goes lost in a row, the next is not rolled for. Two sides whose limits are below
/// anything that their dice can show would otherwise roll for ever.
const MOST_GOES_LOST: usize = 20;

/// The initiative is kept through the turns in which it is not rolled for.
pub(super) fn roll_for_initiative(mut field: Battlefield) {
    let turn = field.situation().turn;
    if !field.reactive_board().rules.tables.is_initiative_turn(turn) {
        return;
    }
    if turn == 1
        && let Some(side) = field.reactive_board().rules.initiative
    {
        field.record(ReactiveEvent::Initiative { side, rolls: None });
        return;
    }
    let keys = PerSide::from_fn(|side| field.side_key(Purpose::Initiative, side));
    let rolls = PerSide::from_fn(|side| keys[side].sum_of(2));
    let side = match rolls[Side::First].cmp(&rolls[Side::Second]) {
        Ordering::Greater => Side::First,
        Ordering::Less => Side::Second,
        Ordering::Equal if turn != 1 => field.situation().round.initiative.enemy(),
        Ordering::Equal if keys[Side::First].lot() > keys[Side::Second].lot() => Side::First,
        Ordering::Equal => Side::Second,
    };
    let rolls = Some(rolls);
    field.record(ReactiveEvent::Initiative { side, rolls });
}

pub(super) fn rest_cavalry(mut field: Battlefield) {
    let turn = field.situation().turn;
    let rested = field.ids_where(|unit| match unit.blown_until {
        Some(until) => unit.at().is_some() && until < turn,
        None => false,
    });
    for id in rested {
        field.change(id, Change::Blown(None));
    }
}

pub(super) fn note_debts(mut field: Battlefield) {
    let board = field.reactive_board();
    if board.is_night() {
        return;
    }
    for id in field.ids_where(|unit| board.can_owe(unit)) {
        field.record(ReactiveEvent::Owes(id));
    }
}

pub(super) fn offer_first_go(mut field: Battlefield) {
    let side = field.situation().round.initiative;
    field.offer_go(side);
}

pub(super) fn offer_next_go(mut field: Battlefield, current: Res<CurrentDecision>) {
    let round = &field.situation().round;
    let go_continues = current.is_free || round.arrival.is_some() || round.aftermath.is_some();
    if go_continues {
        return;
    }
    let side = round.to_act;
    if !round.done[side.enemy()] {
        field.offer_go(side.enemy());
    } else if !round.done[side] {
        field.offer_go(side);
    }
}

pub(super) fn end_turn(mut field: Battlefield) {
    if field.situation().round.done != PerSide([true; 2]) {
        return;
    }
    field.capture_objectives();
    let called = field.play_story();
    field.place_called_units(called);
    if !field.end_the_game_if_it_is_over() {
        let next = field.situation().turn + 1;
        field.emit(Event::TurnBegan(next));
    }
}

impl Battlefield<'_, '_> {
    fn side_key(&self, purpose: Purpose, side: Side) -> Key {
        self.key(purpose).named(&self.setup().sides[side].key)
    }

    /// Gives a side its go, or its opponent if it fails its activation roll, and so on.
    fn offer_go(&mut self, mut side: Side) {
        self.begin_go(side);
        for _ in 0..MOST_GOES_LOST {
            let Some(go_lost) = self.failed_activation_roll(side) else {
                return;
            };
            self.record(go_lost);
            side = side.enemy();
            self.begin_go(side);
        }
    }

    fn begin_go(&mut self, side: Side) {
        self.record(ReactiveEvent::GoBegan(side));
        self.lapse_building(side);
    }

    /// Building against a hex ends when the enemy has left it, or nobody is left to join in.
    fn lapse_building(&mut self, side: Side) {
        let board = self.reactive_board();
        let mut lapsed = Vec::new();
        for &(builder, hex) in &board.round.building {
            if builder != side {
                continue;
            }
            if board.holder(hex) != Some(side.enemy()) || board.helpers(side, hex).next().is_none()
            {
                lapsed.push(hex);
            }
        }
        for at in lapsed {
            self.record(ReactiveEvent::Lapsed { side, at });
        }
    }

    fn failed_activation_roll(&self, side: Side) -> Option<ReactiveEvent> {
        let board = self.reactive_board();
        if board.limit_mode(side)? != LimitMode::Dice || board.is_spared_its_roll(side) {
            return None;
        }
        let limit = board.activation_limit(side)?;
        let roll = self
            .side_key(Purpose::Activation, side)
            .with(board.round.goes[side].into())
            .sum_of(board.rules.tables.dice_for(limit)?);
        (u16::from(roll) > limit).then_some(ReactiveEvent::GoLost { side, roll, limit })
    }
}
