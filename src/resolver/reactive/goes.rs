//! Moves and declarations.

use bevy_ecs::prelude::*;

use super::Decided;
use crate::{
    model::{
        Change, Step,
        reactive::{Arrival, Deed, Go},
    },
    resolver::field::Field,
};

pub(super) fn move_unit(mut field: Field, decided: Res<Decided>) {
    let Go::Move(order) = &decided.go else { return };
    let id = order.unit;
    field.record(Deed::Activated(id));
    if order.limber && !field.unit(id).limbered {
        field.change(id, Change::Limbered(true));
    }
    for &to in &order.path {
        let step = field.unit(id).at().map_or(Change::Arrived { at: to, due_at: to }, |from| Change::Moved {
            from,
            to,
            why: Step::Order,
        });
        field.change(id, step);
    }
    if order.unlimber {
        field.change(id, Change::Limbered(false));
    }
    if field.contest().is_in_contact(field.unit(id)) {
        field.record(Deed::Owes(id));
        field.record(Deed::Closed(Arrival { unit: id, charges: order.charge }));
    }
}

pub(super) fn declare(mut field: Field, mut decided: ResMut<Decided>) {
    let round = &field.situation().round;
    let deed = match decided.go {
        Go::Build(at) => {
            decided.is_free = round.arrival.is_none();
            Deed::Built { side: round.to_act, at }
        }
        Go::Pass => Deed::Passed(round.to_act),
        Go::Done => Deed::Done(round.to_act),
        _ => return,
    };
    field.record(deed);
}
