//! The soundness of standing orders, and of the chain of command as attachments change it.

use super::Bounds;
use crate::{
    game::TurnRecord,
    knowledge::Report,
    model::{Change, Declined, Intent, Kind, Plan, Side, Unit, UnitId},
    planning::check_places,
    resolver::{Event, GameState},
};

impl Bounds<'_> {
    pub(super) fn standing_orders(&self, side: Side, plan: &Plan) -> bool {
        self.ids_of(side, plan.intents.keys())
            && self.ids_of(side, plan.duties.keys())
            && self.ids_of(side, plan.declined.keys())
            && self.ids_of(side, plan.attach.keys())
            && self.ids_of(side, plan.attach.values())
            && plan.intents.iter().all(|(&id, intent)| {
                let hq = &self.opening.rosters[side][id.index()];
                self.intent(hq, intent.as_ref())
            })
            && plan.declined.values().all(|it| self.declined(it))
    }

    pub(super) fn standing(&self, unit: &Unit) -> bool {
        self.intent(unit, unit.standing.intent.as_ref())
            && unit.standing.declined.iter().all(|it| self.declined(it))
            && self.ids_of(unit.side(), &unit.own_hq())
    }

    pub(super) fn intent(&self, unit: &Unit, intent: Option<&Intent>) -> bool {
        intent.is_none_or(|intent| {
            unit.kind() == Kind::Hq && check_places(intent, &self.setup.map).is_ok()
        })
    }

    pub(super) fn declined(&self, declined: &Declined) -> bool {
        self.hex(&declined.from) && self.hex(&declined.target)
    }

    /// Whether every chain of command has a top at every moment of a turn, in truth and in each
    /// film. The ids in the turn are known to be in range.
    pub(super) fn attachments(&self, record: &TurnRecord) -> bool {
        let log = &record.event_log;
        // A turn without its start is from before there were attachments.
        let start = record.start.as_ref();
        let events = log.events.iter().filter_map(|(_, event)| match event {
            Event::Unit(id, change) => Some((*id, change)),
            _ => None,
        });
        self.makes_no_circle(start, events)
            && log.films.0.iter().all(|film| {
                let reports = film.iter().filter_map(|(_, report)| match report {
                    Report::Unit(id, change) => Some((*id, change)),
                    _ => None,
                });
                self.makes_no_circle(start, reports)
            })
    }

    fn makes_no_circle<'a>(
        &self,
        start: Option<&GameState>,
        changes: impl Iterator<Item = (UnitId, &'a Change)>,
    ) -> bool {
        let mut rosters = None;
        for (id, change) in changes {
            if !matches!(change, Change::Attached { .. } | Change::Formed(_)) {
                continue;
            }
            let rosters =
                rosters.get_or_insert_with(|| start.unwrap_or(self.opening).rosters.clone());
            let roster = &mut rosters[id.side()];
            roster[id.index()].apply(change);
            let unit = &roster[id.index()];
            if !has_a_chain_of_hqs(unit, roster) || (start.is_none() && unit.attachment.is_some()) {
                return false;
            }
        }
        true
    }
}

/// Only Hqs are above it, and it is not above itself. No Hq is split, since splitting and combining
/// pass an attachment on unchecked.
pub(super) fn has_a_chain_of_hqs(unit: &Unit, roster: &[Unit]) -> bool {
    let is_hq = |id: &UnitId| roster[id.index()].kind() == Kind::Hq;
    let parts = &unit.profile.parts;
    unit.profile.hq.iter().all(is_hq)
        && unit.own_hq().iter().all(is_hq)
        && !parts.iter().any(is_hq)
        && (parts.is_empty() || !is_hq(&unit.id))
        && !unit.is_under(unit.id, roster)
}
