//! Whether standing orders and attachments are legal.
//!
//! Rulebook: "Attachment" and "Standing orders" in docs/rules-wego.md.

use std::collections::{BTreeMap, BTreeSet};

use super::{Objection, order_legality::check_in_play};
use crate::{
    knowledge::SideView,
    model::{
        Declined, Duty, Intent, Kind, LONGEST_LINE, MOST_ATTACHED, MOST_LINE_POINTS, Map, Unit,
        UnitId, Whereabouts,
    },
    rules::require,
};

impl SideView {
    /// Whether a unit can be put under an Hq, as the chain of command stands in this view. The Hq
    /// that it already serves under is no objection.
    pub fn check_attachment(&self, unit: &Unit, hq: UnitId) -> Result<(), Objection> {
        require(self.owns(hq), Objection::NotUnderAnHq)?;
        check_in_play(unit)?;
        let at = unit.at().ok_or(Objection::AssetHasNoHq)?;
        require(unit.id != hq, Objection::AttachedToItself)?;
        let superior = self.unit(hq);
        require(superior.kind() == Kind::Hq, Objection::NotUnderAnHq)?;
        if unit.profile.hq == Some(hq) {
            return Ok(());
        }
        let hq_at = superior.at().ok_or(Objection::HqOffMap)?;
        require(
            !superior.is_under(unit.id, &self.units),
            Objection::CommandCircle,
        )?;
        let too_far = Objection::BeyondHqRange {
            range: superior.profile.range,
            distance: hq_at.distance(at),
        };
        require(superior.commands(unit), too_far)?;
        if unit.own_hq() == Some(hq) {
            return Ok(());
        }
        let mut attached = self.attached_under(hq);
        attached.insert(whole_of(unit));
        require(attached.len() <= MOST_ATTACHED, Objection::HqIsFull)
    }

    /// The units on the map that count against an Hq's [`MOST_ATTACHED`]. A split one is there as
    /// its whole.
    pub fn attached_under(&self, hq: UnitId) -> BTreeSet<UnitId> {
        self.on_map()
            .filter(|(unit, _)| unit.attached_to() == Some(hq))
            .map(|(unit, _)| whole_of(unit))
            .collect()
    }

    /// Judges attachments by the chain of command that they make together, so that two full Hqs
    /// can exchange units, and an Hq can change places with its superior.
    pub(super) fn refused_attachments(
        &self,
        attach: &BTreeMap<UnitId, UnitId>,
    ) -> BTreeMap<UnitId, Objection> {
        let mut refused = BTreeMap::new();
        if attach.is_empty() {
            return refused;
        }
        let mut rebuilt = self.clone();
        for (id, &hq) in attach {
            let unit = &mut rebuilt.units[id.index()];
            if unit.profile.hq != Some(hq) {
                unit.put_under(None);
            }
        }
        for (&id, &hq) in attach {
            match rebuilt.check_attachment(rebuilt.unit(id), hq) {
                Ok(()) => rebuilt.units[id.index()].put_under(Some(hq)),
                Err(objection) => {
                    refused.insert(id, objection);
                }
            }
        }
        refused
    }

    /// `None` takes the Hq's own intent away.
    pub fn check_intent(&self, hq: &Unit, intent: Option<&Intent>) -> Result<(), Objection> {
        require(hq.kind() == Kind::Hq, Objection::IntentNeedsHq)?;
        let Some(intent) = intent else {
            return Ok(());
        };
        let is_commanded =
            |unit: &Unit| has_a_part_to_play(unit) && unit.is_under(hq.id, &self.units);
        require(
            has_a_part_to_play(hq) || self.units.iter().any(is_commanded),
            Objection::NobodyLeft,
        )?;
        check_places(intent, &self.setup.map)
    }

    /// `None` takes the unit's duty away.
    pub fn check_duty(&self, unit: &Unit, duty: Option<Duty>) -> Result<(), Objection> {
        let Some(duty) = duty else {
            return Ok(());
        };
        check_in_play(unit)?;
        match duty {
            Duty::Support => require(unit.kind().can_fire(), Objection::KindCannotSupport),
            Duty::StayPut => Ok(()),
        }
    }

    pub(super) fn check_declined(&self, unit: &Unit, declined: Declined) -> Result<(), Objection> {
        check_in_play(unit)?;
        require(
            unit.at() == Some(declined.from),
            Objection::DeclinesElsewhere,
        )?;
        require(
            self.setup.map.contains(declined.target),
            Objection::TargetOffMap(declined.target),
        )
    }
}

/// Whether an intent's place or line suits the map.
pub fn check_places(intent: &Intent, map: &Map) -> Result<(), Objection> {
    let points = intent.points();
    require(
        *intent == Intent::Manual || (1..=MOST_LINE_POINTS).contains(&points.len()),
        Objection::LinePoints(points.len()),
    )?;
    for &hex in points {
        require(map.contains(hex), Objection::TargetOffMap(hex))?;
    }
    if let Intent::Take { at, .. } | Intent::Reserve { at, .. } = *intent {
        require(!map.is_water(at), Objection::PlaceIsWater(at))?;
    }
    let length = intent.length();
    require(length <= LONGEST_LINE, Objection::LineTooLong(length))
}

fn whole_of(unit: &Unit) -> UnitId {
    unit.profile.whole.unwrap_or(unit.id)
}

/// Whether it is in play, or is still to come.
fn has_a_part_to_play(unit: &Unit) -> bool {
    match unit.whereabouts {
        Whereabouts::At(_)
        | Whereabouts::OffMap
        | Whereabouts::Due { .. }
        | Whereabouts::OnCall(_)
        | Whereabouts::AssetDue(_) => true,
        Whereabouts::Folded
        | Whereabouts::Eliminated
        | Whereabouts::Exited
        | Whereabouts::Withdrawn => false,
    }
}
