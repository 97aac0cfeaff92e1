//! How each intent stands, and what its formation does about it this turn.

use std::collections::BTreeMap;

use super::{assignment::Assignment, formations::Formation, reasons::Reason, stations::radius_for};
use crate::{
    english::{count, list},
    knowledge::SideView,
    model::{Boldness, Hex, Intent, Unit, UnitId, Whereabouts},
};

/// Troops within this many hexes of their line are in position.
const ON_THE_LINE: u32 = 1;

#[derive(Clone, Debug, PartialEq)]
pub struct IntentReport {
    pub state: IntentState,
    /// What the formation does this turn and why, in a sentence or two.
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IntentState {
    UnderWay,
    /// The place is taken, or the line is manned. The staff goes on keeping it.
    Done,
    Impossible,
}

impl Formation<'_> {
    /// A place is taken once we stand in it. A line is manned once three in four of the troops that
    /// can move are on it, and no enemy is.
    pub fn is_done(&self, view: &SideView) -> bool {
        let hexes = self.hexes(view);
        let radius = match *self.intent {
            Intent::Take { at, .. } => return view.units_at(at).next().is_some(),
            _ if hexes.len() == 1 => radius_for(self.troops().count()),
            _ => ON_THE_LINE,
        };
        let is_there = |unit: &&Unit| {
            unit.at()
                .is_some_and(|at| hexes.iter().any(|hex| hex.distance(at) <= radius))
        };
        let mobile = self.troops().filter(|unit| !unit.fixed || is_there(unit));
        let there = mobile.clone().filter(is_there).count();
        let is_broken = hexes.iter().any(|&hex| view.knowledge.sees_enemy_at(hex));
        there > 0 && 4 * there >= 3 * mobile.count() && !is_broken
    }

    pub fn report(
        &self,
        assignment: &Assignment,
        reasons: &BTreeMap<UnitId, Reason>,
    ) -> IntentReport {
        let view = assignment.view;
        let reasons: Vec<Reason> = self
            .units
            .iter()
            .filter_map(|unit| reasons.get(&unit.id).copied())
            .collect();
        let is_done = self.is_done(view);
        if !is_done && let Some(text) = self.obstacle(assignment, &reasons) {
            return IntentReport {
                state: IntentState::Impossible,
                text,
            };
        }
        let (state, standing) = if is_done {
            (IntentState::Done, self.achievement(view))
        } else {
            (IntentState::UnderWay, self.progress(assignment))
        };
        let mut sentences = vec![standing];
        sentences.extend(doings(view, &reasons));
        IntentReport {
            state,
            text: sentences.join(" "),
        }
    }

    fn place(&self, view: &SideView) -> String {
        match self.intent.points() {
            &[hex] => view.setup.map.name_of(hex),
            _ => "the line".to_owned(),
        }
    }

    fn obstacle(&self, assignment: &Assignment, reasons: &[Reason]) -> Option<String> {
        let view = assignment.view;
        let place = self.place(view);
        if self.troops().next().is_none() {
            let is_coming = view.units.iter().any(|unit| {
                let is_due = matches!(
                    unit.whereabouts,
                    Whereabouts::Due { .. } | Whereabouts::OnCall(_)
                );
                is_due && view.intent_over(unit).is_some_and(|(hq, _)| hq == self.hq)
            });
            return (!is_coming).then(|| "It has no fighting troops on the map.".to_owned());
        }
        if self.troops().all(|unit| unit.fixed) {
            return Some(
                "Its troops are fixed, and cannot move until they are released.".to_owned(),
            );
        }
        if !self.troops().any(|unit| assignment.has_a_way(unit)) {
            return Some(format!("It has no way to {place}."));
        }
        let ways = self.troops().filter_map(|unit| assignment.way_of(unit));
        let mut steps = ways.flat_map(|way| way.into_iter().skip(1));
        let mines = view
            .setup
            .map
            .name_of(steps.find(|&hex| assignment.survey.is_mined(hex))?);
        let gets_on = reasons.iter().any(|reason| is_progress(*reason));
        let advice = "Attach engineers to breach them, or be Bold and take the loss.";
        let is_stopped = !gets_on && self.intent.boldness() != Boldness::Bold;
        is_stopped.then(|| format!("Mines in {mines} bar the way. {advice}"))
    }

    fn achievement(&self, view: &SideView) -> String {
        let place = self.place(view);
        match self.intent {
            Intent::Take { .. } => format!("It has {place}, and keeps it."),
            Intent::Screen { .. } => format!("It watches {place}."),
            Intent::Reserve { .. } => format!("It has gathered at {place}."),
            Intent::Hold { .. } | Intent::FallBack { .. } | Intent::Manual => {
                format!("It holds {place}.")
            }
        }
    }

    fn progress(&self, assignment: &Assignment) -> String {
        let view = assignment.view;
        let place = self.place(view);
        let hexes = self.hexes(view);
        let distances = self.troops().filter_map(|unit| {
            let at = unit.at()?;
            hexes.iter().map(|hex| hex.distance(at)).min()
        });
        match distances.min() {
            None => "Its troops have yet to arrive.".to_owned(),
            Some(0 | 1) if hexes.iter().any(|&hex| view.knowledge.sees_enemy_at(hex)) => {
                format!("The enemy is at {place}.")
            }
            Some(0 | 1) => format!("Its first troops are at {place}."),
            Some(hexes) => format!("Its first troops are {hexes} hexes from {place}."),
        }
    }
}

fn is_progress(reason: Reason) -> bool {
    matches!(
        reason,
        Reason::Attacks { .. }
            | Reason::AttacksOffTheMarch(_)
            | Reason::Lands
            | Reason::Advances(_)
            | Reason::ClosesUp
            | Reason::Occupies(_)
            | Reason::GoesToStation(_)
            | Reason::FallsBack(_)
            | Reason::Gathers(_)
            | Reason::Works(_)
            | Reason::GoesToWork(_)
    )
}

/// What the troops do this turn, in a sentence.
fn doings(view: &SideView, reasons: &[Reason]) -> Option<String> {
    let mut attackers: BTreeMap<Hex, usize> = BTreeMap::new();
    let mut moving = 0;
    let mut waiting = 0;
    for &reason in reasons {
        match reason {
            Reason::Attacks { target, .. } | Reason::AttacksOffTheMarch(target) => {
                *attackers.entry(target).or_default() += 1
            }
            Reason::Waits | Reason::OddsTooPoor(_) => waiting += 1,
            Reason::Works(_) => {}
            _ => moving += usize::from(is_progress(reason) || reason == Reason::GivesGround),
        }
    }
    let mut parts = Vec::new();
    for (target, units) in attackers {
        parts.push(format!(
            "attacks {} with {}",
            view.setup.map.name_of(target),
            count(units, "unit")
        ));
    }
    if moving > 0 {
        parts.push(format!("moves {}", count(moving, "unit")));
    }
    if reasons.contains(&Reason::Rearguard) {
        parts.push("leaves a rearguard".to_owned());
    }
    if parts.is_empty() {
        return (waiting > 0).then(|| "It waits for more troops or better odds.".to_owned());
    }
    Some(format!("This turn it {}.", list(parts)))
}
