//! Tells both sides of a condition that scores or wins: in words, and as the ground that it is
//! about. The goals come from the same clauses as the words, so the computer knows no more than a
//! person does.

use super::{
    never::events_named_in,
    phrase::{Joint, Phrase, Subject, Tense, shortened},
};
use crate::{
    model::{Condition, Goal, Hex, Reward, Setup, Side, StoryEvent, Term, UnitId, Weather},
    scenario::compile::names::Names,
};

/// How many clauses of one term may go to telling of the events that it waits for. Any beyond
/// those are only "an earlier event".
const MOST_RETOLD: usize = 6;

pub struct Teller<'a> {
    gainer: Side,
    events: &'a [StoryEvent],
    setup: &'a Setup,
    names: &'a Names<'a>,
    goals: Vec<Goal>,
    /// The events whose conditions are being told, one within another.
    retelling: Vec<usize>,
    retold: usize,
    /// Whether the clause in hand is of something that must never have been so.
    is_denied: bool,
}

impl<'a> Teller<'a> {
    pub fn new(
        gainer: Side,
        events: &'a [StoryEvent],
        setup: &'a Setup,
        names: &'a Names<'a>,
    ) -> Self {
        Self {
            gainer,
            events,
            setup,
            names,
            goals: Vec::new(),
            retelling: Vec::new(),
            retold: 0,
            is_denied: false,
        }
    }

    pub fn term(mut self, condition: &Condition, reward: Reward) -> Term {
        let condition = self.phrase(condition, true).text();
        Term {
            side: self.gainer,
            reward,
            condition,
            goals: self.goals,
        }
    }

    /// Says that a condition holds or, if `holds` is false, that it does not.
    fn phrase(&mut self, condition: &Condition, holds: bool) -> Phrase {
        Phrase::Clause(match condition {
            Condition::Not(inner) => return self.phrase(inner, !holds),
            Condition::All(list) if holds => return self.list(Joint::And, list, holds),
            Condition::All(list) => return self.list(Joint::Or, list, holds),
            Condition::Any(list) if holds => return self.list(Joint::Or, list, holds),
            Condition::Any(list) => return self.list(Joint::And, list, holds),
            Condition::Turn(turn) => self.turn(*turn, holds),
            Condition::Holds(side, at) => self.holding(*side, *at, holds),
            Condition::Near(side, at, hexes) => self.nearness(*side, *at, *hexes, holds),
            Condition::Destroyed(units) => self.destruction(units, holds),
            Condition::Supplied(units) => self.supply(units, holds),
            Condition::Losses(side, share) => self.losses(*side, *share, holds),
            Condition::Fired(index) => self.earlier_event(*index, holds),
            Condition::Chance(chance) => self.chance(*chance, holds),
            Condition::Weather(weather) => self.weather((*weather == Weather::Storm) == holds),
        })
    }

    fn list(&mut self, joint: Joint, list: &[Condition], holds: bool) -> Phrase {
        // "On an earlier turn" goes last, where it cannot be read as said of the other clauses too.
        let mut list: Vec<&Condition> = list.iter().collect();
        list.sort_by_key(|part| !events_named_in(part).is_empty());
        let parts = list.into_iter().map(|part| self.phrase(part, holds));
        Phrase::joined(joint, parts.collect())
    }

    fn tense(&self) -> Tense {
        if self.retelling.is_empty() {
            Tense::Present
        } else {
            Tense::Past
        }
    }

    fn in_tense<'w>(&self, present: &'w str, past: &'w str) -> &'w str {
        match self.tense() {
            Tense::Present => present,
            Tense::Past => past,
        }
    }

    fn subject(&self, side: Side) -> Subject {
        Subject::new(&self.setup.sides[side].name, self.tense())
    }

    fn turn(&self, turn: u16, holds: bool) -> String {
        let has = self.in_tense("has", "had");
        let state = if holds { "ended" } else { "not yet begun" };
        format!("turn {turn} {has} {state}")
    }

    fn holding(&mut self, side: Side, at: Hex, holds: bool) -> String {
        let objectives = &self.setup.objectives;
        if !objectives.iter().any(|objective| objective.at == at) {
            return self.nearness(side, at, 0, holds);
        }
        self.add_goals(side, at, 0, holds);
        let subject = self.subject(side);
        let place = shortened(&self.setup.map.name_of(at));
        if holds {
            format!("{} {place}", subject.holds())
        } else {
            format!("{} not hold {place}", subject.does())
        }
    }

    fn nearness(&mut self, side: Side, at: Hex, hexes: u16, holds: bool) -> String {
        self.add_goals(side, at, hexes, holds);
        let has = self.subject(side).has();
        let unit = if holds { "a unit" } else { "no unit" };
        let place = shortened(&self.setup.map.name_of(at));
        match hexes {
            0 => format!("{has} {unit} at {place}"),
            1 => format!("{has} {unit} at or next to {place}"),
            _ => format!("{has} {unit} within {hexes} hexes of {place}"),
        }
    }

    /// If a side does well to be somewhere, its enemy does well to be there first. If it does well
    /// to stay away, nobody has ground to make for. The side that must be there is listed first.
    fn add_goals(&mut self, side: Side, at: Hex, within: u16, holds: bool) {
        let presence_meets_term = holds != self.is_denied;
        if presence_meets_term != (side == self.gainer) {
            return;
        }
        for side in [side, side.enemy()] {
            let goal = Goal { side, at, within };
            if !self.goals.contains(&goal) {
                self.goals.push(goal);
            }
        }
    }

    /// A unit's name or, for several, that of their formation.
    fn name_of(&self, units: &[UnitId], of_several: &str) -> String {
        let profile = &self.names.unit(units[0]).profile;
        match &profile.formation {
            Some(formation) if units.len() > 1 => format!("{of_several} {}", shortened(formation)),
            _ => shortened(&profile.name),
        }
    }

    fn destruction(&self, units: &[UnitId], holds: bool) -> String {
        let has = self.subject(units[0].side()).has();
        let lost = if holds { "lost" } else { "not lost" };
        format!("{has} {lost} {}", self.name_of(units, "all of"))
    }

    fn supply(&self, units: &[UnitId], holds: bool) -> String {
        let reaches = if holds {
            self.in_tense("reaches", "reached")
        } else {
            self.in_tense("does not reach", "did not reach")
        };
        format!("full supply {reaches} {}", self.name_of(units, "any of"))
    }

    fn losses(&self, side: Side, share: u8, holds: bool) -> String {
        let subject = self.subject(side);
        let bound = if holds { "at least" } else { "less than" };
        let its = subject.its();
        format!("{} lost {bound} {share}% of {its} force", subject.has())
    }

    fn chance(&self, chance: u8, holds: bool) -> String {
        let chance = if holds { chance } else { 100 - chance };
        let is_said_with_a_vowel = matches!(chance, 8 | 11 | 18 | 80..=89);
        let article = if is_said_with_a_vowel { "an" } else { "a" };
        let comes = self.in_tense("comes", "came");
        format!("{article} {chance}% chance {comes} up")
    }

    fn weather(&self, is_storm: bool) -> String {
        let is = self.in_tense("is", "was");
        let weather = if is_storm { "stormy" } else { "clear" };
        format!("the weather {is} {weather}")
    }

    fn earlier_event(&mut self, index: usize, holds: bool) -> String {
        let condition = &self.events[index].when;
        if let Condition::Turn(turn) = condition {
            return self.turn(turn.saturating_add(1), holds);
        }
        let clauses = clauses_in(condition);
        if self.retelling.contains(&index) || self.retold + clauses > MOST_RETOLD {
            let has = self.in_tense("has", "had");
            let happened = if holds { "happened" } else { "not happened" };
            return format!("a certain earlier event {has} {happened}");
        }
        self.retold += clauses;
        let earlier = self.in_tense("an earlier turn", "a turn before that");
        let retold = self.retell(index, holds).bracketed_text();
        if holds {
            format!("on {earlier} {retold}")
        } else {
            format!("there was never {earlier} when {retold}")
        }
    }

    /// An event's condition, in the past tense.
    fn retell(&mut self, index: usize, has_fired: bool) -> Phrase {
        let was_denied = self.is_denied;
        self.is_denied = was_denied == has_fired;
        self.retelling.push(index);
        let events = self.events;
        let phrase = self.phrase(&events[index].when, true);
        self.retelling.pop();
        self.is_denied = was_denied;
        phrase
    }
}

fn clauses_in(condition: &Condition) -> usize {
    match condition {
        Condition::All(list) | Condition::Any(list) => list.iter().map(clauses_in).sum(),
        Condition::Not(inner) => clauses_in(inner),
        _ => 1,
    }
}
