//! The ways in which a condition could hold, as far as can be told without playing.
//!
//! A way that is listed may still be impossible. But if none is listed, there surely is none.

use crate::model::{Condition, Turns, Weather};

/// A condition with more ways than this is judged on only a part of what it asks.
const MOST_WAYS: usize = 64;

/// Some things that must all be so at the end of one turn.
#[derive(Clone)]
pub struct Way<'a> {
    pub turns: Turns,
    claims: Vec<Claim<'a>>,
}

/// That a simple condition holds, or that it does not.
#[derive(Clone, Copy)]
struct Claim<'a> {
    condition: &'a Condition,
    holds: bool,
}

/// Why a condition can never hold.
#[derive(Clone, Copy)]
pub enum Obstacle {
    NoSuchTurn(u16),
    BeforeFirstTurn,
    NoChance,
    NoStorms,
    Contradiction,
}

pub type Ways<'a> = Result<Vec<Way<'a>>, Obstacle>;

/// What a scenario makes possible.
pub struct Scope {
    pub turns: u16,
    pub has_storms: bool,
}

impl Scope {
    /// The ways for a condition to hold or, if `holds` is false, to fail.
    pub fn ways<'a>(&self, condition: &'a Condition, holds: bool) -> Ways<'a> {
        let mut way = self.free_way();
        match (condition, holds) {
            (Condition::Not(inner), _) => return self.ways(inner, !holds),
            (Condition::All(list), true) | (Condition::Any(list), false) => {
                return self.ways_for_all(list, holds);
            }
            (Condition::Any(list), true) | (Condition::All(list), false) => {
                return self.ways_for_any(list, holds);
            }
            (&Condition::Turn(turn), true) if turn > self.turns => {
                return Err(Obstacle::NoSuchTurn(turn));
            }
            (&Condition::Turn(turn), true) => way.turns.first = turn,
            (Condition::Turn(0 | 1), false) => return Err(Obstacle::BeforeFirstTurn),
            (&Condition::Turn(turn), false) => way.turns.last = self.turns.min(turn - 1),
            (Condition::Chance(0), true) | (Condition::Chance(100), false) => {
                return Err(Obstacle::NoChance);
            }
            (Condition::Chance(_), _) => {}
            (Condition::Weather(Weather::Storm), true)
            | (Condition::Weather(Weather::Clear), false)
                if !self.has_storms =>
            {
                return Err(Obstacle::NoStorms);
            }
            _ => way.claims.push(Claim { condition, holds }),
        }
        Ok(vec![way])
    }

    fn free_way<'a>(&self) -> Way<'a> {
        Way {
            turns: Turns {
                first: 1,
                last: self.turns,
            },
            claims: Vec::new(),
        }
    }

    fn ways_for_all<'a>(&self, list: &'a [Condition], holds: bool) -> Ways<'a> {
        let mut ways = vec![self.free_way()];
        for condition in list {
            let further = self.ways(condition, holds)?;
            if ways.len() * further.len() > MOST_WAYS {
                continue;
            }
            ways = ways
                .iter()
                .flat_map(|way| further.iter().filter_map(move |other| way.and(other)))
                .collect();
            if ways.is_empty() {
                return Err(Obstacle::Contradiction);
            }
        }
        Ok(ways)
    }

    fn ways_for_any<'a>(&self, list: &'a [Condition], holds: bool) -> Ways<'a> {
        let mut ways = Vec::new();
        let mut first_obstacle = None;
        for condition in list {
            match self.ways(condition, holds) {
                Ok(further) => ways.extend(further),
                Err(obstacle) => first_obstacle = first_obstacle.or(Some(obstacle)),
            }
        }
        if ways.is_empty() {
            return Err(first_obstacle.unwrap_or(Obstacle::Contradiction));
        }
        Ok(ways)
    }
}

impl Way<'_> {
    /// Both at once, if that can be.
    fn and(&self, other: &Self) -> Option<Self> {
        let turns = Turns {
            first: self.turns.first.max(other.turns.first),
            last: self.turns.last.min(other.turns.last),
        };
        let clashes = self.claims.iter().any(|&ours| {
            let mut theirs = other.claims.iter();
            theirs.any(|&theirs| ours.rules_out(theirs) || theirs.rules_out(ours))
        });
        (turns.first <= turns.last && !clashes).then(|| Self {
            turns,
            claims: [&self.claims[..], &other.claims[..]].concat(),
        })
    }

    /// The events that must have fired.
    pub fn awaited(&self) -> impl Iterator<Item = usize> {
        self.claims
            .iter()
            .filter_map(|claim| match claim.condition {
                &Condition::Fired(index) if claim.holds => Some(index),
                _ => None,
            })
    }
}

impl Claim<'_> {
    fn rules_out(self, other: Self) -> bool {
        match (self.holds, other.holds) {
            (true, true) => excludes(self.condition, other.condition),
            (true, false) => implies(self.condition, other.condition),
            (false, true) => false,
            (false, false) => are_opposite_weathers(self.condition, other.condition),
        }
    }
}

fn excludes(one: &Condition, other: &Condition) -> bool {
    match (one, other) {
        (Condition::Holds(side, at), Condition::Holds(other_side, other_at)) => {
            at == other_at && side != other_side
        }
        (Condition::Destroyed(destroyed), Condition::Supplied(supplied)) => destroyed == supplied,
        _ => are_opposite_weathers(one, other),
    }
}

fn implies(one: &Condition, other: &Condition) -> bool {
    match (one, other) {
        (&Condition::Near(side, at, hexes), &Condition::Near(other_side, other_at, reach)) => {
            side == other_side && at.distance(other_at) + u32::from(hexes) <= u32::from(reach)
        }
        (Condition::Losses(side, share), Condition::Losses(other_side, lesser)) => {
            side == other_side && lesser <= share
        }
        _ => one == other,
    }
}

fn are_opposite_weathers(one: &Condition, other: &Condition) -> bool {
    matches!((one, other), (Condition::Weather(one), Condition::Weather(other)) if one != other)
}
