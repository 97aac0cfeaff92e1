//! Choosing set-piece attacks and bombardments: against which hexes, by whom, and how hard.
//!
//! For each target, the troops and the guns that could take part are put in order of preference.
//! Then every count of the first troops is tried with every count of the first guns.

use std::collections::BTreeMap;

use super::{
    battles::{Battle, Stakes},
    drafting::{Engagement, Staff},
    reasons::Reason,
    threats::Stack,
};
use crate::{
    ai::{
        lookups::is_last_turn,
        ranking::{best_above, sort_highest_first},
    },
    model::{BattleKind, Duty, Hex, Intensity, Order, Unit},
};

/// The most guns that are considered for one hex, which bounds the search.
const MOST_GUNS: usize = 16;

/// How many of the troops and the guns that are available take part, and how hard they attack.
#[derive(Clone, Copy)]
struct Commitment {
    troops: usize,
    guns: usize,
    intensity: Intensity,
}

/// All that could take part against a hex, beginning with those that have orders to.
struct Available<'a> {
    troops: Vec<&'a Unit>,
    guns: Vec<&'a Unit>,
    /// The part that has its orders.
    ordered: Commitment,
    /// For each count of the first troops, from none.
    of_troops: Vec<Sums>,
    /// The same for the guns.
    of_guns: Vec<Sums>,
    /// What an attack at each intensity would find out, in victory points.
    learning: BTreeMap<Intensity, f32>,
    stakes: Stakes,
}

#[derive(Clone, Copy, Default)]
struct Sums {
    odds: f32,
    size: f32,
    /// What they could do instead, in victory points.
    cost: f32,
}

/// What is to be added to the orders against one hex.
struct Assault<'a> {
    added: Engagement<'a>,
    odds: f32,
}

impl<'a> Staff<'a> {
    /// The best fights get first call on the troops and guns that are free. Guns fire only for more
    /// than a price, in victory points for each point of their fire.
    pub fn plan_assaults(&mut self, price_of_fire: f32) {
        let mut targets = Vec::new();
        for stack in &self.survey.threats.stacks {
            if let Some((gain, _)) = self.best_assault(stack, price_of_fire) {
                targets.push((gain, stack));
            }
        }
        sort_highest_first(&mut targets);
        for (_, stack) in targets {
            // It is worked out again, since a better fight may have taken some of the units.
            if let Some((_, assault)) = self.best_assault(stack, price_of_fire) {
                self.launch(stack, assault);
            }
        }
    }

    /// Fire on standing support that has found no better use joins the largest attack in its reach,
    /// since the true odds may be worse than they seem.
    pub fn join_attacks(&mut self) {
        for gun in self.free_units(|unit| unit.standing.duty == Some(Duty::Support)) {
            let attacks = self.engagements.iter().filter(|&(&target, engagement)| {
                !engagement.troops.is_empty() && self.may_fire_on(gun, target)
            });
            if let Some((&target, _)) = attacks.max_by_key(|(_, attack)| attack.troops.len()) {
                self.assign(gun, Some(Order::Fire { target }), Reason::Supports(target));
            }
        }
    }

    /// The best addition to whatever is ordered against a hex already, if it gains anything.
    fn best_assault(&self, stack: &Stack, price_of_fire: f32) -> Option<(f32, Assault<'a>)> {
        let available = self.available_against(stack, price_of_fire)?;
        let ordered = available.ordered;
        let gain_already = if ordered.troops == 0 && ordered.guns == 0 {
            0.0
        } else {
            self.net_gain(&available, ordered)
        };
        let least_odds = self.least_odds(stack);
        let commitments = self.commitments(&available).into_iter();
        let sound = commitments.filter(|&commitment| {
            commitment.troops == ordered.troops || self.odds(&available, commitment) >= least_odds
        });
        let gains = sound.map(|commitment| {
            (
                self.net_gain(&available, commitment) - gain_already,
                commitment,
            )
        });
        let (gain, chosen) = best_above(0.0, gains)?;
        let assault = Assault {
            added: Engagement {
                troops: available.troops[ordered.troops..chosen.troops].to_vec(),
                guns: available.guns[ordered.guns..chosen.guns].to_vec(),
                intensity: chosen.intensity,
            },
            odds: self.odds(&available, chosen),
        };
        Some((gain, assault))
    }

    /// On the last turn, any chance of a place is worth taking.
    fn least_odds(&self, stack: &Stack) -> f32 {
        let is_last_chance = is_last_turn(self.view) && self.assignment.places[stack.at].is_some();
        if is_last_chance || !self.survey.skills.is_trained {
            1.0
        } else {
            1.0 + self.weights.margin_of_odds
        }
    }

    /// It is `None` if there is nobody to add.
    fn available_against(&self, stack: &Stack, price_of_fire: f32) -> Option<Available<'a>> {
        let Engagement {
            mut troops,
            mut guns,
            intensity,
        } = self.engagements.get(&stack.at).cloned().unwrap_or_default();
        let ordered = Commitment {
            troops: troops.len(),
            guns: guns.len(),
            intensity,
        };
        if stack.is_in_sight {
            troops.extend(self.spare_troops(stack.at));
        }
        if stack.is_in_sight || self.survey.skills.is_trained {
            guns.extend(self.spare_guns(stack.at));
        }
        if troops.len() == ordered.troops && guns.len() == ordered.guns {
            return None;
        }
        let shares = self.shares_of_odds(stack, &troops, &guns);
        let mut of_troops = vec![Sums::default()];
        for (index, unit) in troops.iter().enumerate() {
            of_troops.push(Sums {
                odds: self.odds_together(stack, &troops[..=index], &shares[..=index]),
                size: of_troops[index].size + self.figures(unit).size,
                cost: of_troops[index].cost + self.cost_of_attacking(unit),
            });
        }
        let mut of_guns = vec![Sums::default()];
        for (index, gun) in guns.iter().enumerate() {
            of_guns.push(Sums {
                odds: of_guns[index].odds + shares[troops.len() + index],
                size: 0.0,
                cost: of_guns[index].cost + self.cost_of_firing(gun, price_of_fire),
            });
        }
        let learning = Intensity::ORDERABLE
            .map(|intensity| (intensity, self.worth_of_learning(stack.at, intensity)));
        Some(Available {
            of_troops,
            of_guns,
            learning: learning.into(),
            stakes: self.stakes(stack, &troops),
            troops,
            guns,
            ordered,
        })
    }

    fn spare_troops(&self, target: Hex) -> Vec<&'a Unit> {
        let probe = Order::Attack {
            target,
            intensity: Intensity::Probe,
            advance: false,
        };
        let around = self.view.setup.map.neighbours(target);
        let beside = around.filter_map(|(_, hex)| self.assignment.troops_at.get(&hex));
        let troops = beside.flatten().copied().filter(|unit| {
            self.is_free(unit)
                && self.may_attack(unit, target)
                && self.view.check_order(unit, &probe).is_ok()
        });
        self.in_order_of_use(troops.collect(), target)
    }

    /// Those with the least choice of target come first.
    pub fn spare_guns(&self, target: Hex) -> Vec<&'a Unit> {
        let guns = self.assignment.guns.iter().copied();
        let spare = guns.filter(|gun| self.is_free(gun) && self.may_fire_on(gun, target));
        spare.take(MOST_GUNS).collect()
    }

    /// Every way of adding to what is ordered. Fewer guns come later, and so win a tie.
    fn commitments(&self, available: &Available) -> Vec<Commitment> {
        let ordered = available.ordered;
        let mut commitments = Vec::new();
        for troops in ordered.troops..=available.troops.len() {
            let intensities = self.intensities_for(&available.troops[..troops], ordered);
            for guns in (ordered.guns..=available.guns.len()).rev() {
                if troops == ordered.troops && guns == ordered.guns {
                    continue;
                }
                for &intensity in &intensities {
                    commitments.push(Commitment {
                        troops,
                        guns,
                        intensity,
                    });
                }
            }
        }
        commitments
    }

    /// Those that all the troops are fresh enough for. An attack that is ordered keeps its own.
    fn intensities_for(&self, troops: &[&Unit], ordered: Commitment) -> Vec<Intensity> {
        let mut intensities = if ordered.troops > 0 || troops.is_empty() {
            vec![ordered.intensity]
        } else if self.survey.skills.is_trained {
            Intensity::ORDERABLE.to_vec()
        } else {
            vec![Intensity::Assault]
        };
        let tables = &self.view.setup.tables;
        let added = &troops[ordered.troops..];
        intensities
            .retain(|&intensity| added.iter().all(|unit| unit.is_fit_for(intensity, tables)));
        intensities
    }

    /// What a battle can be expected to gain, less what its troops and guns could do instead.
    fn net_gain(&self, available: &Available, commitment: Commitment) -> f32 {
        let troops = available.of_troops[commitment.troops];
        let guns = available.of_guns[commitment.guns];
        let mut battle = Battle {
            kind: BattleKind::Bombardment,
            intensity: commitment.intensity,
            odds: self.odds(available, commitment),
            size: troops.size,
        };
        let mut learning = 0.0;
        if commitment.troops > 0 {
            battle.kind = BattleKind::SetPiece;
            learning = available.learning[&commitment.intensity];
        }
        self.expected_gain(&battle, &available.stakes) + learning - troops.cost - guns.cost
    }

    fn odds(&self, available: &Available, commitment: Commitment) -> f32 {
        let tables = &self.view.setup.tables;
        let intensity = &tables.intensities[&commitment.intensity];
        let troops =
            f32::from(intensity.attack) / 100.0 * available.of_troops[commitment.troops].odds;
        let guns = available.of_guns[commitment.guns].odds;
        match tables.combat.support_cap {
            Some(cap) if commitment.troops > 0 => {
                troops + guns.min(troops * f32::from(cap) / 100.0)
            }
            Some(_) | None => troops + guns,
        }
    }

    /// Troops that attack neither march nor rest, and their trenches do not count that turn.
    fn cost_of_attacking(&self, unit: &Unit) -> f32 {
        let weights = self.weights;
        let is_garrison = self.assignment.garrisons.contains(&unit.id);
        let trenches = if is_garrison {
            weights.garrison_attacking
        } else {
            weights.leaving_trenches
        };
        let cost = weights.turn_spent_attacking + trenches * f32::from(unit.dug_in);
        cost * self.figures(unit).size * self.doctrine(unit).caution
    }

    fn launch(&mut self, stack: &Stack, assault: Assault<'a>) {
        let target = stack.at;
        let Assault { added, odds } = assault;
        let is_attacked = self
            .engagements
            .get(&target)
            .is_some_and(|ordered| !ordered.troops.is_empty());
        let reason = if is_attacked || !added.troops.is_empty() {
            Reason::Supports(target)
        } else if stack.is_in_sight {
            Reason::Shells(target)
        } else {
            Reason::ShellsBlind(target)
        };
        for gun in added.guns {
            self.assign(gun, Some(Order::Fire { target }), reason);
        }
        for unit in added.troops {
            let order = Order::Attack {
                target,
                intensity: added.intensity,
                advance: self.should_advance(unit, target),
            };
            self.assign(unit, Some(order), Reason::Attacks { target, odds });
        }
    }

    /// Troops afloat always land. A garrison stays, and others take ground that is of use.
    fn should_advance(&self, unit: &'a Unit, target: Hex) -> bool {
        let Some(at) = unit.at() else {
            return false;
        };
        let assignment = self.assignment;
        if self.view.setup.map.is_water(at) {
            return true;
        }
        if let Some(place) = assignment.places[target] {
            let is_needed_here = assignment.garrisons.contains(&unit.id)
                && assignment.places[at].is_some_and(|here| here.worth >= place.worth);
            return !is_needed_here;
        }
        let mover = self.mover(unit, at);
        let has_followers = self.survey.has_followers[at] && self.occupancy[at].troops_staying == 0;
        !assignment.garrisons.contains(&unit.id)
            && !has_followers
            && !self.survey.is_mined(target)
            && assignment.is_onward(unit, at, target)
            && self.risk(&mover, target) * mover.doctrine.caution < self.weights.risk_in_advancing
    }
}
