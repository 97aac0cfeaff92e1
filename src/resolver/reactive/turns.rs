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

/// The initiative is rolled for in odd turns, and kept through the even ones.
pub(super) fn roll_for_initiative(mut field: Battlefield) {
    let turn = field.situation().turn;
    if turn.is_multiple_of(2) {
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
    for id in field.ids_where(|unit| board.is_in_contact(unit)) {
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
    if !field.end_the_game_if_it_is_over() {
        let next = field.situation().turn + 1;
        field.emit(Event::TurnBegan(next));
    }
}

impl Battlefield<'_, '_> {
    fn side_key(&self, purpose: Purpose, side: Side) -> Key {
        self.key(purpose).named(&self.setup().sides[side].key)
    }

    /// Gives a side its go, or its opponent if it fails its activation roll. The opponent then
    /// makes no roll.
    fn offer_go(&mut self, side: Side) {
        self.record(ReactiveEvent::GoBegan(side));
        self.lapse_building(side);
        if let Some(go_lost) = self.failed_activation_roll(side) {
            self.record(go_lost);
            self.offer_go(side.enemy());
        }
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
        let limits = board.rules.limits[side].as_ref()?;
        if limits.mode != LimitMode::Dice {
            return None;
        }
        let enemy = side.enemy();
        if board.round.done[enemy] || board.round.idled[enemy] || !board.due(side).is_empty() {
            return None;
        }
        let limit = limits.in_turn(board.turn);
        let roll = self
            .side_key(Purpose::Activation, side)
            .with(board.round.goes[side].into())
            .sum_of(board.rules.tables.dice_for(limit)?);
        (u16::from(roll) > limit).then_some(ReactiveEvent::GoLost { side, roll, limit })
    }
}
