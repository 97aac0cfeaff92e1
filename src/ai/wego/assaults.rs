//! Choosing set-piece attacks and bombardments: against which hexes, by whom, and how hard.
//!
//! For each target, the troops and the guns that could take part are put in order of preference.
//! Then every count of the first troops is tried with every count of the first guns.

use std::collections::BTreeMap;

use super::{
    battles::{Battle, Stakes},
    power::{attack, size},
    staff::Staff,
};
use crate::{
    ai::{
        lookups::hardest_allowed,
        ranking::{best_above, sort_highest_first},
    },
    model::{BattleKind, Hex, Intensity, Kind, Order, Unit},
};

/// What a point of fire could earn elsewhere, in victory points.
const PRICE_OF_FIRE: f32 = 0.012;
/// For each point of size, in victory points: what a unit gives up to attack, if dug in and if not.
const COST_OF_LEAVING_TRENCHES: f32 = 0.024;
const COST_OF_A_TURN: f32 = 0.01;

/// Orders against one hex.
struct Assault<'a> {
    troops: Vec<&'a Unit>,
    guns: Vec<&'a Unit>,
    intensity: Intensity,
}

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
    /// The odds that the first troops make, for each count of them from none.
    odds_of_troops: Vec<f32>,
    /// What each of the guns adds to the odds.
    shares_of_guns: Vec<f32>,
    /// What an attack at each intensity would find out, in victory points.
    learning: BTreeMap<Intensity, f32>,
    stakes: Stakes,
}

impl<'a> Staff<'a> {
    /// The best fights get first call on the troops and guns. A second round spends whatever guns
    /// are left.
    pub fn plan_assaults(&mut self) {
        for price_of_fire in [PRICE_OF_FIRE, 0.0] {
            for (_, target) in self.ranked_targets(price_of_fire) {
                // It is worked out again, since a better fight may have taken some of the units.
                if let Some((_, assault)) = self.best_assault(target, price_of_fire) {
                    self.launch(target, assault);
                }
            }
        }
    }

    fn ranked_targets(&self, price_of_fire: f32) -> Vec<(f32, Hex)> {
        let mut targets = Vec::new();
        for &target in self.assessment.threats.in_sight.keys() {
            if let Some((gain, _)) = self.best_assault(target, price_of_fire) {
                targets.push((gain, target));
            }
        }
        sort_highest_first(&mut targets);
        targets
    }

    /// The best addition to whatever is ordered against a hex already, if it gains anything.
    fn best_assault(&self, target: Hex, price_of_fire: f32) -> Option<(f32, Assault<'a>)> {
        let available = self.available_against(target)?;
        let ordered = available.ordered;
        let gain_already = if ordered.troops == 0 && ordered.guns == 0 {
            0.0
        } else {
            self.net_gain(&available, ordered, price_of_fire)
        };
        let gains = self.commitments(&available).into_iter().map(|commitment| {
            let gain = self.net_gain(&available, commitment, price_of_fire);
            (gain - gain_already, commitment)
        });
        let (gain, chosen) = best_above(0.0, gains)?;
        let assault = Assault {
            troops: available.troops[ordered.troops..chosen.troops].to_vec(),
            guns: available.guns[ordered.guns..chosen.guns].to_vec(),
            intensity: chosen.intensity,
        };
        Some((gain, assault))
    }

    /// It is `None` if there is nobody to add. An attack that has been ordered can gain only guns.
    fn available_against(&self, target: Hex) -> Option<Available<'a>> {
        let Assault {
            mut troops,
            mut guns,
            intensity,
        } = self.ordered_against(target);
        let ordered = Commitment {
            troops: troops.len(),
            guns: guns.len(),
            intensity,
        };
        if troops.is_empty() {
            troops = self.spare_troops(target);
        }
        guns.extend(self.spare_guns(target));
        if troops.len() == ordered.troops && guns.len() == ordered.guns {
            return None;
        }
        let mut shares = self.shares_of_odds(target, &troops, &guns);
        let shares_of_guns = shares.split_off(troops.len());
        let odds_of_troops = (0..=troops.len())
            .map(|count| self.odds_together(target, &troops[..count], &shares[..count]));
        let learning = Intensity::ORDERABLE
            .map(|intensity| (intensity, self.worth_of_learning(target, intensity)));
        Some(Available {
            odds_of_troops: odds_of_troops.collect(),
            shares_of_guns,
            learning: learning.into(),
            stakes: self.stakes(target, &troops),
            troops,
            guns,
            ordered,
        })
    }

    fn ordered_against(&self, hex: Hex) -> Assault<'a> {
        let mut assault = Assault {
            troops: Vec::new(),
            guns: Vec::new(),
            intensity: Intensity::default(),
        };
        for (&id, order) in &self.plan.orders {
            match *order {
                Order::Attack {
                    target, intensity, ..
                } if target == hex => {
                    assault.troops.push(self.view.unit(id));
                    assault.intensity = intensity;
                }
                Order::Fire { target } if target == hex => assault.guns.push(self.view.unit(id)),
                _ => {}
            }
        }
        assault
    }

    fn spare_troops(&self, target: Hex) -> Vec<&'a Unit> {
        let probe = Order::Attack {
            target,
            intensity: Intensity::Probe,
            advance: false,
        };
        let troops = self.unassigned(|unit| {
            unit.kind().has_zoc()
                && unit.at().is_some_and(|at| at.distance(target) == 1)
                && self.view.check_order(unit, &probe).is_ok()
        });
        self.in_order_of_use(troops, target)
    }

    /// Those with the least choice of target come first.
    fn spare_guns(&self, target: Hex) -> Vec<&'a Unit> {
        let flies_strikes = self.assessment.skills.is_trained;
        let fire = Order::Fire { target };
        let mut guns = self.unassigned(|unit| {
            unit.kind().can_fire()
                && (flies_strikes || unit.kind() != Kind::Air)
                && unit.has_in_range(target)
                && self.view.check_order(unit, &fire).is_ok()
                && !self.must_flee(unit)
        });
        guns.sort_by_key(|unit| (unit.firing_point().is_none(), unit.profile.range));
        guns
    }

    /// Every way of adding to what is ordered. Only a veteran fires on a hex that no troops attack.
    /// Fewer guns come later, and so win a tie.
    fn commitments(&self, available: &Available) -> Vec<Commitment> {
        let is_veteran = self.assessment.skills.is_veteran;
        let ordered = available.ordered;
        let mut commitments = Vec::new();
        for troops in ordered.troops..=available.troops.len() {
            let intensities =
                self.intensities_for(&available.troops[ordered.troops..troops], ordered);
            for guns in (ordered.guns..=available.guns.len()).rev() {
                let adds_troops = troops > ordered.troops;
                let adds_fire = guns > ordered.guns && (is_veteran || troops > 0);
                if !adds_troops && !adds_fire {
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

    /// A veteran considers all that the added troops are fresh enough for. Others assault.
    fn intensities_for(&self, added: &[&Unit], ordered: Commitment) -> Vec<Intensity> {
        let tables = &self.view.setup.tables;
        let Some(weariest) = added.iter().min_by_key(|unit| unit.readiness) else {
            return vec![ordered.intensity];
        };
        if !self.assessment.skills.is_veteran {
            return vec![hardest_allowed(weariest, Intensity::Assault, tables)];
        }
        let all = Intensity::ORDERABLE.into_iter();
        all.filter(|&intensity| weariest.is_fit_for(intensity, tables))
            .collect()
    }

    /// What a battle can be expected to gain, less what its troops and guns could do instead.
    fn net_gain(&self, available: &Available, commitment: Commitment, price_of_fire: f32) -> f32 {
        let troops = &available.troops[..commitment.troops];
        let guns = &available.guns[..commitment.guns];
        let kind = if troops.is_empty() {
            BattleKind::Bombardment
        } else {
            BattleKind::SetPiece
        };
        let battle = Battle {
            kind,
            intensity: commitment.intensity,
            odds: self.odds(available, commitment),
            size: troops.iter().map(|unit| size(unit)).sum(),
        };
        let cost_of_troops: f32 = troops.iter().map(|unit| cost_of_attacking(unit)).sum();
        let fire: f32 = guns.iter().map(|gun| attack(gun, self.view)).sum();
        let mut gain = self.expected_gain(&battle, &available.stakes);
        if !troops.is_empty() {
            gain += available.learning[&commitment.intensity];
        }
        gain - cost_of_troops - price_of_fire * fire
    }

    fn odds(&self, available: &Available, commitment: Commitment) -> f32 {
        let tables = &self.view.setup.tables;
        let intensity = &tables.intensities[&commitment.intensity];
        let troops =
            f32::from(intensity.attack) / 100.0 * available.odds_of_troops[commitment.troops];
        let guns: f32 = available.shares_of_guns[..commitment.guns].iter().sum();
        match tables.combat.support_cap {
            Some(cap) if commitment.troops > 0 => {
                troops + guns.min(troops * f32::from(cap) / 100.0)
            }
            Some(_) | None => troops + guns,
        }
    }

    fn launch(&mut self, target: Hex, assault: Assault) {
        for gun in assault.guns {
            self.assign(gun, Some(Order::Fire { target }));
        }
        for unit in assault.troops {
            let Some(at) = unit.at() else {
                continue;
            };
            let order = Order::Attack {
                target,
                intensity: assault.intensity,
                advance: self.should_advance(unit, at, target),
            };
            self.assign(unit, Some(order));
        }
    }

    /// Troops afloat always land. A garrison stays put, and others take ground that is of use.
    fn should_advance(&self, unit: &Unit, at: Hex, target: Hex) -> bool {
        let assessment = self.assessment;
        let is_garrison = assessment.task_at(at).is_some();
        let is_of_use =
            assessment.is_onward(unit, at, target) || assessment.task_at(target).is_some();
        self.view.setup.map.is_water(at) || (is_of_use && !is_garrison)
    }
}

fn cost_of_attacking(unit: &Unit) -> f32 {
    if unit.dug_in {
        size(unit) * COST_OF_LEAVING_TRENCHES
    } else {
        size(unit) * COST_OF_A_TURN
    }
}
