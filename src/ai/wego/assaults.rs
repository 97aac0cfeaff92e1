//! Choosing set-piece attacks and bombardments by what they can be expected to gain.

use super::{
    assessment::{attack, size},
    staff::Staff,
};
use crate::{
    ai::tasks::best,
    model::{BattleKind, Hex, Intensity, Kind, Line, Order, Unit, UnitId},
    rules::{Defender, OddsInput},
};

/// What a point of fire could earn elsewhere, in victory points.
const PRICE_OF_FIRE: f32 = 0.012;
/// The share of a task's worth that clearing the way to it earns.
const WORTH_OF_THE_WAY: f32 = 0.11;
/// What a point of strength lost counts for, and a point of readiness.
const WEIGHT_OF_LOSSES: f32 = 0.7;
const WEIGHT_OF_FATIGUE: f32 = 0.18;
/// Some defenders hold at all costs, and leave only if routed.
const CHANCE_THAT_THEY_YIELD: f32 = 0.9;
/// For each point of size: what attacking gives up.
const COST_OF_LEAVING_TRENCHES: f32 = 0.024;
const COST_OF_A_TURN: f32 = 0.01;

pub struct Assault<'a> {
    attackers: Vec<&'a Unit>,
    firers: Vec<&'a Unit>,
    intensity: Intensity,
}

/// What hangs on a fight for a hex, in victory points.
pub struct Stakes {
    /// For each point of strength that the defenders lose.
    blood: f32,
    /// For driving them out, and what a rout adds.
    push: f32,
    rout: f32,
}

impl<'a> Staff<'a> {
    /// The best fights get first call on the troops and guns. A second round spends whatever guns are left.
    pub fn plan_assaults(&mut self) {
        for price_of_fire in [PRICE_OF_FIRE, 0.0] {
            let ranked = self
                .situation
                .foes
                .keys()
                .filter_map(|&hex| Some((self.best_assault(hex, price_of_fire)?.0, hex)));
            let mut ranked: Vec<(f32, Hex)> = ranked.collect();
            ranked.sort_by(|one, other| other.0.total_cmp(&one.0));
            for (_, target) in ranked {
                if let Some((_, assault)) = self.best_assault(target, price_of_fire) {
                    self.launch(target, assault);
                }
            }
        }
    }

    fn launch(
        &mut self,
        target: Hex,
        Assault {
            attackers,
            firers,
            intensity,
        }: Assault<'a>,
    ) {
        firers
            .into_iter()
            .for_each(|unit| self.settle(unit, Some(Order::Fire { target })));
        let situation = self.situation;
        for (unit, at) in attackers
            .into_iter()
            .filter_map(|unit| Some((unit, unit.at()?)))
        {
            let is_onward = situation.task_of.get(&unit.id).is_some_and(|&task| {
                situation.mp_to(task, unit, target) < situation.mp_to(task, unit, at)
            });
            let advance = situation.task_at(at).is_none()
                && (is_onward || situation.task_at(target).is_some())
                || self.view.setup.map.is_water(at);
            self.settle(
                unit,
                Some(Order::Attack {
                    target,
                    intensity,
                    advance,
                }),
            );
        }
    }

    pub fn stakes(&self, target: Hex, attackers: &[&Unit]) -> Stakes {
        let (situation, defenders, ground) = (
            self.situation,
            &self.situation.foes[&target],
            self.view.ground(),
        );
        let blood = defenders.iter().map(size).sum::<f32>() / 100.0;
        let in_the_way = attackers.iter().filter_map(|unit| {
            let (&index, at) = situation.task_of.get(&unit.id).zip(unit.at())?;
            let (task, is_nearer) = (
                &situation.tasks[index],
                situation.mp_to(index, unit, target) < situation.mp_to(index, unit, at),
            );
            Some(
                task.worth
                    * if ground.map.is_water(at) {
                        0.3
                    } else if is_nearer && !task.is_ours {
                        WORTH_OF_THE_WAY
                    } else {
                        0.02
                    },
            )
        });
        let prize = situation
            .task_at(target)
            .map_or(0.0, |task| 2.0 * task.worth * situation.finality());
        let greed = attackers
            .first()
            .map_or(1.0, |unit| self.doctrine(unit).greed);
        let exits: Vec<Hex> = ground
            .open_neighbours(target)
            .filter(|&hex| self.reserved_room[hex].load.0 == 0 && !ground.map.is_water(hex))
            .collect();
        let is_covered = |exit: &Hex| {
            ground
                .open_neighbours(*exit)
                .any(|hex| self.reserved_room[hex].defence > 0.0)
        };
        let trenches = if defenders.iter().any(|unit| unit.dug_in) {
            5.0
        } else {
            0.0
        };
        Stakes {
            blood,
            push: greed * (prize + in_the_way.fold(0.0, f32::max))
                + blood
                    * (trenches
                        + if exits.iter().all(is_covered) {
                            10.0
                        } else {
                            0.0
                        }),
            rout: if exits.is_empty() { blood * 55.0 } else { 0.0 },
        }
    }

    /// The expected gain of a battle, smoothed over the doubt about its odds. `risked` is the attackers' size.
    pub fn gain(
        &self,
        kind: BattleKind,
        intensity: Intensity,
        odds: f32,
        risked: f32,
        stakes: &Stakes,
    ) -> f32 {
        let (table, mut gain) = (&self.situation.expectations, 0.0);
        for doubt in [0.8, 0.95, 1.1] {
            let expected = table.at(kind, intensity, odds * doubt);
            gain += stakes.blood * expected.their_loss
                - risked
                    * (expected.our_loss * WEIGHT_OF_LOSSES + expected.fatigue * WEIGHT_OF_FATIGUE)
                    / 100.0
                + stakes.push * (expected.rout + CHANCE_THAT_THEY_YIELD * expected.retreat)
                + stakes.rout * expected.rout;
        }
        gain / 3.0
    }

    /// Each attacker's and then each firer's share of the odds, at an assault's intensity.
    pub fn shares(&self, target: Hex, attackers: &[&Unit], firers: &[&Unit]) -> Vec<f32> {
        let defenders = self.situation.foes[&target].iter().map(|unit| Defender {
            unit,
            marching: false,
            attacking: false,
        });
        let breakdown = OddsInput {
            ground: self.view.ground(),
            kind: BattleKind::SetPiece,
            at: target,
            intensity: Intensity::Assault,
            attackers: attackers.to_vec(),
            firers: firers.to_vec(),
            stores: &self.view.stores,
            defenders: defenders.collect(),
            defensive_fire: Vec::new(),
        }
        .odds_breakdown();
        let power = |line: &Line<UnitId>| line.modified().as_f64() as f32;
        let resistance = breakdown.defence.iter().map(power).sum::<f32>().max(0.1)
            * breakdown.quality.1 as f32
            / breakdown.quality.0 as f32;
        breakdown
            .attack
            .iter()
            .map(|line| power(line) / resistance)
            .collect()
    }

    /// The most that can be added to whatever is ordered against a hex already, if that is worth anything.
    fn best_assault(&self, target: Hex, price_of_fire: f32) -> Option<(f32, Assault<'a>)> {
        let (view, skills) = (self.view, self.situation.skills);
        let (probe, fire) = (
            Order::Attack {
                target,
                intensity: Intensity::Probe,
                advance: false,
            },
            Order::Fire { target },
        );
        let engaged = self.plan.orders.iter().filter(|(_, order)| {
            matches!(order, Order::Attack { target: hex, .. } if *hex == target) || **order == fire
        });
        let (old_troops, old_fire): (Vec<&Unit>, Vec<&Unit>) = engaged
            .map(|(&id, _)| view.unit(id))
            .partition(|unit| unit.kind().has_zoc());
        let may = |unit: &Unit, order: &Order| view.check_order(unit, order).is_ok();
        let mut troops = self.unsettled(|unit| {
            old_troops.is_empty()
                && unit.kind().has_zoc()
                && unit.at().is_some_and(|at| at.distance(target) == 1)
                && may(unit, &probe)
        });
        troops.sort_by(|one, other| {
            (attack(other, view) / size(other)).total_cmp(&(attack(one, view) / size(one)))
        });
        let mut guns = self.unsettled(|unit| {
            (skills.is_trained || unit.kind() != Kind::Air)
                && unit.kind().can_fire()
                && unit.has_in_range(target)
                && may(unit, &fire)
                && !self.must_flee(unit)
        });
        // Those with the least choice of target go first.
        guns.sort_by_key(|unit| (unit.firing_point().is_none(), unit.profile.range));
        if troops.is_empty() && guns.is_empty() {
            return None;
        }
        let (all_troops, all_fire) = (
            [&old_troops[..], &troops].concat(),
            [&old_fire[..], &guns].concat(),
        );
        let (shares, stakes) = (
            self.shares(target, &all_troops, &all_fire),
            self.stakes(target, &all_troops),
        );
        let (troop_shares, fire_shares) = shares.split_at(all_troops.len());
        let worth = |attackers: usize, firers: usize, intensity: Intensity| {
            let zeal = f32::from(view.setup.tables.intensities[&intensity].attack) / 100.0;
            let odds = zeal * troop_shares[..attackers].iter().sum::<f32>()
                + fire_shares[..firers].iter().sum::<f32>();
            let kind = if attackers == 0 {
                BattleKind::Bombardment
            } else {
                BattleKind::SetPiece
            };
            let forgone: f32 = all_troops[..attackers]
                .iter()
                .map(|unit| {
                    size(unit)
                        * if unit.dug_in {
                            COST_OF_LEAVING_TRENCHES
                        } else {
                            COST_OF_A_TURN
                        }
                })
                .sum();
            let risked = all_troops[..attackers].iter().map(|unit| size(unit)).sum();
            self.gain(kind, intensity, odds, risked, &stakes)
                - forgone
                - price_of_fire
                    * all_fire[..firers]
                        .iter()
                        .map(|gun| attack(gun, view))
                        .sum::<f32>()
        };
        let set = old_troops.first().and_then(|unit| {
            if let Order::Attack { intensity, .. } = self.plan.orders[&unit.id] {
                Some(intensity)
            } else {
                None
            }
        });
        let so_far = if old_troops.is_empty() && old_fire.is_empty() {
            0.0
        } else {
            worth(old_troops.len(), old_fire.len(), set.unwrap_or_default())
        };
        let mixes = (0..=troops.len())
            .flat_map(|attackers| {
                (0..=guns.len())
                    .rev()
                    .map(move |firers| (attackers, firers))
            })
            .filter(|&(attackers, firers)| {
                attackers > 0 || (firers > 0 && (skills.is_veteran || !old_troops.is_empty()))
            });
        let options = mixes.flat_map(|(attackers, firers)| {
            let levels = Intensity::ORDERABLE.into_iter().filter(move |&level| {
                (attackers > 0 && skills.is_veteran) || level == set.unwrap_or_default()
            });
            levels.map(move |intensity| (attackers, firers, intensity))
        });
        let scored = options.map(|option @ (attackers, firers, intensity)| {
            (
                worth(
                    old_troops.len() + attackers,
                    old_fire.len() + firers,
                    intensity,
                ) - so_far,
                option,
            )
        });
        let (gain, (attackers, firers, intensity)) =
            best(scored).filter(|&(gain, _)| gain > 0.0)?;
        Some((
            gain,
            Assault {
                attackers: troops[..attackers].to_vec(),
                firers: guns[..firers].to_vec(),
                intensity,
            },
        ))
    }
}
