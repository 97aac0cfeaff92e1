//! Moves and declarations.
//!
//! Rulebook: "Units and movement" and "Owing an attack" in docs/rules-reactive.md.

use bevy_ecs::prelude::*;

use super::CurrentDecision;
use crate::{
    model::{
        Change, Step, UnitId,
        reactive::{Arrival, ReactiveDecision, ReactiveEvent},
    },
    resolver::battlefield::Battlefield,
};

pub(super) fn move_unit(mut field: Battlefield, current: Res<CurrentDecision>) {
    let ReactiveDecision::Move(order) = &current.decision else {
        return;
    };
    let id = order.unit;
    field.record(ReactiveEvent::Activated(id));
    if order.limber && !field.unit(id).limbered {
        field.change(id, Change::Limbered(true));
    }
    for &to in &order.path {
        let step = match field.unit(id).at() {
            Some(from) => Change::Moved {
                from,
                to,
                why: Step::Order,
            },
            None => Change::Arrived { at: to, due_at: to },
        };
        field.change(id, step);
    }
    if order.unlimber {
        field.change(id, Change::Limbered(false));
    }
    if order.exit {
        field.exit(id);
    } else if field.reactive_board().is_in_contact(field.unit(id)) {
        make_contact(&mut field, id, order.charge);
    }
}

fn make_contact(field: &mut Battlefield, unit: UnitId, charges: bool) {
    field.record(ReactiveEvent::Owes(unit));
    field.record(ReactiveEvent::Closed(Arrival { unit, charges }));
    let challenged = field.reactive_board().challenged_by(field.unit(unit));
    for enemy in challenged {
        field.record(ReactiveEvent::Owes(enemy));
    }
}

pub(super) fn declare(mut field: Battlefield, mut current: ResMut<CurrentDecision>) {
    let round = &field.situation().round;
    let reactive_event = match current.decision {
        ReactiveDecision::Build(at) => {
            current.is_free = round.arrival.is_none();
            ReactiveEvent::Built {
                side: round.to_act,
                at,
            }
        }
        ReactiveDecision::Pass => ReactiveEvent::Passed(round.to_act),
        ReactiveDecision::Done => ReactiveEvent::Done(round.to_act),
        _ => return,
    };
    field.record(reactive_event);
}
