//! The choices that follow a combat: losses, retreats and the advance.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use super::Board;
use crate::model::{
    Flood, Hex, Side, Unit, UnitId,
    reactive::{Aftermath, ReactiveDecision},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ask {
    /// Give up units whose printed strength reaches `at_least`, with none to spare.
    Losses {
        among: BTreeSet<UnitId>,
        at_least: u32,
    },
    /// A friend that must make room is `displaced`.
    Retreat {
        options: Vec<(UnitId, Hex)>,
        displaced: bool,
    },
    Advance {
        options: Vec<(UnitId, Hex)>,
        compulsory: bool,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    pub side: Side,
    pub ask: Ask,
    pub suggestion: ReactiveDecision,
    /// There is no real choice, so nobody is asked.
    pub is_forced: bool,
}

impl Board<'_> {
    pub fn printed(&self, units: impl IntoIterator<Item = UnitId>) -> u32 {
        units
            .into_iter()
            .map(|id| self.unit(id).profile.attack.rounded_down())
            .sum()
    }

    /// The next thing to settle after a combat, once the [`Self::trapped`] are gone.
    pub fn question(&self) -> Option<Question> {
        let aftermath = self.round.aftermath.as_ref()?;
        match &aftermath.toll {
            Some((among, at_least)) => self.losses(among, *at_least),
            None => self
                .retreats(aftermath)
                .or_else(|| self.advances(aftermath)),
        }
    }

    fn losses(&self, among: &BTreeSet<UnitId>, at_least: u32) -> Option<Question> {
        let mut by_strength = BTreeMap::from([(0, BTreeSet::new())]);
        for &id in among {
            let short = by_strength.range(..at_least).map(|(strength, set)| {
                (strength + self.printed([id]), set | &BTreeSet::from([id]))
            });
            for (strength, set) in short.collect::<Vec<_>>() {
                by_strength.entry(strength).or_insert(set);
            }
        }
        let cheapest = by_strength
            .range(at_least..)
            .next()
            .map_or(among, |(_, set)| set)
            .clone();
        // Another set is possible just if the force could pay without one of these.
        let total = self.printed(among.iter().copied());
        let is_forced = cheapest
            .iter()
            .all(|&id| total - self.printed([id]) < at_least);
        Some(Question {
            side: among.first()?.side(),
            ask: Ask::Losses {
                among: among.clone(),
                at_least,
            },
            suggestion: ReactiveDecision::Lose(cheapest),
            is_forced,
        })
    }

    pub(super) fn pays_exactly(&self, lost: &BTreeSet<UnitId>, at_least: u32) -> bool {
        let paid = self.printed(lost.iter().copied());
        paid >= at_least && lost.iter().all(|&id| paid - self.printed([id]) < at_least)
    }

    /// Where a unit may retreat to: hexes with room, or else full ones from which a friend can make way.
    fn ways_back(&self, unit: &Unit, visited: &BTreeSet<Hex>) -> Vec<Hex> {
        let Some(from) = unit.at() else {
            return Vec::new();
        };
        let side = unit.side();
        let step = |hex: Hex, dir| {
            let (cost, next) = (self.step_cost(hex, dir)?, hex.step(dir));
            let is_safe = self.holder(next) != Some(side.enemy()) && !self.in_enemy_zoc(side, next);
            (is_safe && next != from && !visited.contains(&next)).then_some(cost)
        };
        let open = self
            .setup
            .map
            .neighbours(from)
            .filter(|&(dir, _)| step(from, dir).is_some())
            .map(|(_, hex)| hex);
        let (roomy, mut full): (Vec<Hex>, Vec<Hex>) = open.partition(|&hex| self.room(hex) > 0);
        if !roomy.is_empty() {
            return roomy;
        }
        full.retain(|&hex| {
            Flood::spread(&self.setup.map.terrain, [hex], u32::MAX - 1, step, |end| {
                self.room(end) > 0
            })
            .goal
            .is_some()
        });
        full
    }

    /// The units that must retreat and have no way out.
    pub fn trapped(&self) -> Vec<UnitId> {
        let aftermath = self
            .round
            .aftermath
            .iter()
            .filter(|aftermath| aftermath.toll.is_none() && aftermath.chain.is_empty());
        aftermath
            .flat_map(|it| &it.retreating)
            .copied()
            .filter(|&id| self.ways_back(self.unit(id), &BTreeSet::new()).is_empty())
            .collect()
    }

    fn retreats(
        &self,
        Aftermath {
            retreating, chain, ..
        }: &Aftermath,
    ) -> Option<Question> {
        let visited: BTreeSet<Hex> = chain
            .iter()
            .filter_map(|&(id, _)| self.unit(id).at())
            .collect();
        let movers = chain.last().map_or_else(
            || retreating.iter().map(|&id| self.unit(id)).collect(),
            |&(_, full)| self.stack(full).to_vec(),
        );
        let ways = movers.iter().flat_map(|unit| {
            self.ways_back(unit, &visited)
                .into_iter()
                .map(|hex| (unit.id, hex))
        });
        let options: Vec<(UnitId, Hex)> = ways.collect();
        let has_no_say = |&(id, hex): &(UnitId, Hex)| {
            let (ways, rivals) = (
                options.iter().filter(|it| it.0 == id).count(),
                options.iter().filter(|it| it.1 == hex).count(),
            );
            options.len() == 1 || (chain.is_empty() && ways == 1 && rivals <= self.room(hex).max(1))
        };
        let forced = options.iter().copied().find(has_no_say);
        let (unit, to) = forced.or_else(|| {
            options
                .iter()
                .copied()
                .max_by_key(|&(id, hex)| self.safety(id, hex))
        })?;
        let ask = Ask::Retreat {
            options,
            displaced: !chain.is_empty(),
        };
        Some(Question {
            side: unit.side(),
            ask,
            suggestion: ReactiveDecision::Retreat { unit, to },
            is_forced: forced.is_some(),
        })
    }

    /// Least enemy strength within two hexes, then good ground; and the strongest unit chooses first.
    fn safety(&self, id: UnitId, hex: Hex) -> impl Ord {
        let near = hex
            .within(2)
            .flat_map(|near| self.stack(near))
            .filter(|unit| unit.side() != id.side());
        let doubles = self
            .rules
            .tables
            .terrain
            .get(&self.setup.map.terrain[hex])
            .is_some_and(|row| row.doubles);
        let enemies = self
            .roster(id.side().enemy())
            .filter_map(Unit::at)
            .map(|at| at.distance(hex));
        (
            Reverse(self.printed(near.map(|unit| unit.id))),
            doubles,
            self.printed([id]),
            enemies.sum::<u32>(),
        )
    }

    fn advances(
        &self,
        Aftermath {
            winners,
            ground,
            charger,
            ..
        }: &Aftermath,
    ) -> Option<Question> {
        let options_of = |id: UnitId| {
            let can_enter = move |hex: Hex| {
                self.unit(id)
                    .at()
                    .and_then(|at| self.step_cost(at, at.dir_to(hex)?))
                    .is_some()
            };
            ground
                .iter()
                .copied()
                .filter(move |&hex| self.stack(hex).is_empty() && can_enter(hex))
                .map(move |hex| (id, hex))
        };
        let charge: Vec<_> = charger.iter().copied().flat_map(options_of).collect();
        let compulsory = !charge.is_empty();
        let options = if compulsory {
            charge
        } else {
            winners.iter().copied().flat_map(options_of).collect()
        };
        let &(unit, to) = options.first()?;
        let (suggestion, is_forced) = (
            if compulsory {
                ReactiveDecision::Advance { unit, to }
            } else {
                ReactiveDecision::Stay
            },
            compulsory && options.len() == 1,
        );
        Some(Question {
            side: unit.side(),
            ask: Ask::Advance {
                options,
                compulsory,
            },
            suggestion,
            is_forced,
        })
    }
}
