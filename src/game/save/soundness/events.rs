//! The soundness of a turn's events, and of the reports in each side's film.

use super::{Bounds, MOST_SCORE};
use crate::{
    knowledge::{News, Party, Report},
    model::{
        Battle, Change, Line, RuleSet, Side, UnitId,
        reactive::{Combat, ReactiveEvent, ReactiveRules},
    },
    resolver::Event,
    scenario::{MOST_MP, MOST_POINTS},
};

/// As many as the Reactive rules can apply to one unit's strength.
const MOST_ADJUSTMENTS: usize = 4;

impl Bounds<'_> {
    pub(super) fn event(&self, event: &Event) -> bool {
        match event {
            Event::Unit(id, change) => self.id(id) && self.change(*id, change),
            Event::Battle(battle) => self.battle(battle, |id| self.id(id)),
            Event::Fired { firers, .. } => self.ids(firers),
            Event::Feature { feature, .. } => self.feature(feature),
            Event::Mission(mission) => self.mission(mission),
            Event::Stores(side, stores) => self.stores(*side, stores),
            Event::Objective { index, .. } => *index < self.setup.objectives.len(),
            Event::Reactive(event) => self.reactive_event(event),
            Event::TurnBegan(turn) => *turn <= self.setup.calendar.turns,
            Event::GameOver(verdict) => self.verdict(verdict),
            Event::Scored { points, award, .. } => points.0 < MOST_SCORE && self.award(award),
            Event::Weather { turns, .. } => self.turns(turns),
            Event::StoryFired(index) => *index < self.story.events.len(),
            Event::Message { .. } => true,
        }
    }

    pub(super) fn report(&self, side: Side, report: &Report) -> bool {
        match report {
            Report::Unit(id, change) => self.may_name(side, id) && self.change(*id, change),
            Report::Contact(_, contact, news) => self.contact(contact) && self.news(news),
            Report::Battle(battle) => self.battle(battle, |who| self.party(side, who)),
            Report::Fired { firers, .. } => firers.iter().all(|id| self.may_name(side, id)),
            Report::Feature { feature, .. } => self.feature(feature),
            Report::Mission(mission) => {
                self.mission(mission) && mission.asset.is_none_or(|id| self.may_name(side, &id))
            }
            Report::Stores(stores) => self.stores(side, stores),
            Report::Objective { index, .. } => *index < self.setup.objectives.len(),
            Report::Destroyed(scores) => scores.0.iter().all(|score| score.0 < MOST_SCORE),
            Report::Reactive(event) => self.reactive_event(event),
            Report::TurnBegan(turn) => *turn <= self.setup.calendar.turns,
            Report::GameOver(verdict) => self.verdict(verdict),
            Report::Scored { points, award, .. } => points.0 < MOST_SCORE && self.award(award),
            Report::Weather { turns, .. } => self.turns(turns),
            Report::Message { .. } => true,
        }
    }

    /// Where anything is hidden, a side's film names only its own units.
    fn may_name(&self, side: Side, id: &UnitId) -> bool {
        self.id(id) && (id.side() == side || self.setup.rules.has_open_information())
    }

    fn party(&self, side: Side, party: &Party) -> bool {
        !matches!(party, Party::Unit(id) if !self.may_name(side, id))
    }

    fn news(&self, news: &News) -> bool {
        !matches!(news, News::Moved { from, .. } if !self.hex(from))
    }

    fn change(&self, id: UnitId, change: &Change) -> bool {
        match change {
            Change::Ordered(order) => order.iter().all(|order| self.order(order)),
            Change::Formed(muster) => {
                self.hex(&muster.at) && self.ids_of(id.side(), &muster.attached_to)
            }
            Change::Attached { to } => self.ids_of(id.side(), [to]),
            Change::Intent(intent) => self.intent(
                &self.opening.rosters[id.side()][id.index()],
                intent.as_ref(),
            ),
            Change::Declined(declined) => self.declined(declined),
            Change::Moved { to: at, .. }
            | Change::Arrived { at, .. }
            | Change::Dropped { at, .. }
            | Change::Exited { at } => self.hex(at),
            Change::Withdrawn { at } => self.hexes(at),
            Change::MarchKept(route) => self.hexes(&route.path),
            Change::Replaced { strength, .. } => *strength <= 100,
            Change::Delayed(delay) => {
                delay.slow_hq.max(delay.out_of_command).max(delay.pinned) <= MOST_MP
            }
            Change::Stance(_)
            | Change::Duty(_)
            | Change::Folded
            | Change::OutOfFuel
            | Change::HeldUp { .. }
            | Change::Halted { .. }
            | Change::Pinned
            | Change::Aborted { .. }
            | Change::Hit { .. }
            | Change::Eliminated { .. }
            | Change::DugIn
            | Change::Worked { .. }
            | Change::Pontoons(_)
            | Change::Readiness { .. }
            | Change::Supply(_)
            | Change::ArrivalPutOff { .. }
            | Change::Limbered(_)
            | Change::Blown(_)
            | Change::Called { .. }
            | Change::Available
            | Change::Released(_)
            | Change::TrenchesLost
            | Change::CutOff(_) => true,
        }
    }

    fn battle<Who>(&self, battle: &Battle<Who>, is_someone: impl Fn(&Who) -> bool) -> bool {
        let most_modifiers = Line::<Who>::MOST_MODIFIERS as usize;
        for line in battle.breakdown.lines() {
            if !is_someone(&line.who) || line.modifiers.len() > most_modifiers {
                return false;
            }
        }
        let quality = battle.breakdown.quality;
        battle.column < self.setup.tables.combat.columns.len()
            && (1..=6).contains(&battle.roll)
            && quality.denominator > 0
            && quality.numerator < MOST_SCORE
    }

    fn reactive_event(&self, event: &ReactiveEvent) -> bool {
        let rules = match &self.setup.rules {
            RuleSet::Wego => return false,
            RuleSet::Reactive(rules) => rules,
        };
        match event {
            ReactiveEvent::Activated(id)
            | ReactiveEvent::Owes(id)
            | ReactiveEvent::Released(id) => self.id(id),
            ReactiveEvent::Closed(arrival) => self.id(&arrival.unit),
            ReactiveEvent::Built { at, .. } => self.hex(at),
            ReactiveEvent::Aftermath(aftermath) => self.aftermath(aftermath.as_ref()),
            ReactiveEvent::Fought(combat) => self.combat(combat, rules),
            ReactiveEvent::Initiative { .. }
            | ReactiveEvent::GoBegan(_)
            | ReactiveEvent::GoLost { .. }
            | ReactiveEvent::Passed(_)
            | ReactiveEvent::Done(_)
            | ReactiveEvent::Lapsed { .. }
            | ReactiveEvent::Limited { .. }
            | ReactiveEvent::Shaken { .. } => true,
        }
    }

    fn combat(&self, combat: &Combat, rules: &ReactiveRules) -> bool {
        let strengths = &combat.strengths;
        for share in strengths.attack.iter().chain(&strengths.defence) {
            let is_sound = self.id(&share.unit)
                && share.printed <= MOST_POINTS.into()
                && share.adjustments.len() <= MOST_ADJUSTMENTS;
            if !is_sound {
                return false;
            }
        }
        self.attack(&combat.attack)
            && combat.column < rules.tables.columns.len()
            && (1..=6).contains(&combat.roll)
    }
}
