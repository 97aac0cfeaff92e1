//! Moving: each unit goes to the best hex in its reach, given where its friends are going.

use super::{
    assessment::{attack, defence, size},
    staff::Staff,
};
use crate::{
    ai::tasks::{best, turns_left},
    model::{BattleKind, Hex, Intensity, Kind, Mode, Order, Route, Unit, Whereabouts},
};

/// The least odds, and gain for each point of size, for an attack off the march.
const ODDS_TO_POUNCE: f32 = 2.1;
const GAIN_TO_POUNCE: f32 = 0.08;
/// What staying to dig is reckoned to multiply a defence by.
const PROMISE_OF_DIGGING: f32 = 1.6;
/// The share of the defence in the hexes around that counts too.
const HELP_OF_NEIGHBOURS: f32 = 0.35;
/// The peril for each point of odds against a hex, and its bounds.
const PERIL_PER_ODDS: f32 = 2.6;
const MOST_SAFETY: f32 = 1.3;
const MOST_PERIL: f32 = 35.0;
/// The rest are on the scale of peril: what each thing adds to the merit of a hex, or takes from it.
const CUT_OFF: f32 = 12.0;
const STAYING: f32 = 0.8;
const REST_PER_FATIGUE: f32 = 0.18;
const OBJECTIVE_POINT: f32 = 24.0;
const UNESCORTED_HEX_TOO_NEAR: f32 = 4.0;
const HEX_FROM_ITS_TROOPS: f32 = 2.5;
const FOLLOWERS_TURN_OF_MARCH: f32 = 0.7;
const HEX_FROM_COMRADES: f32 = 1.0;
const TURN_OF_MARCH: f32 = 16.0;
const COVER: f32 = 3.2;
const IN_LINE: f32 = 1.0;
const STACKED: f32 = 1.0;
const HEX_FROM_THE_ENEMY: f32 = 0.65;
const CONTACT: f32 = 7.0;
const CLOSING_A_RING: f32 = 6.0;

/// A road march keeps this many hexes from any enemy that is seen or suspected.
const SAFE_MARCH: u32 = 4;

impl Staff<'_> {
    /// The troops nearest their tasks choose first, then the guns behind them, and last the staffs.
    pub fn manoeuvre(&mut self) {
        let situation = self.situation;
        let mut units = self.unsettled(|unit| unit.at().is_some());
        units.sort_by_cached_key(|unit| {
            let march = situation
                .task_of
                .get(&unit.id)
                .zip(unit.at())
                .and_then(|(&task, at)| situation.mp_to(task, unit, at));
            (!unit.kind().has_zoc(), unit.kind() == Kind::Hq, march)
        });
        for (unit, at) in units
            .into_iter()
            .filter_map(|unit| Some((unit, unit.at()?)))
        {
            let order = self
                .pounce(unit, at)
                .or_else(|| self.covering_fire(unit))
                .or_else(|| self.move_for(unit, at));
            let digs =
                situation.skills.is_trained && !unit.dug_in && !self.view.setup.map.is_water(at);
            self.settle(unit, order.or(digs.then_some(Order::DigIn)));
        }
    }

    pub fn must_flee(&self, unit: &Unit) -> bool {
        unit.at().is_some_and(|at| {
            self.situation.router.in_enemy_zoc(at)
                && at.within(1).all(|near| {
                    self.reserved_room
                        .get(near)
                        .is_none_or(|billet| billet.defence == 0.0)
                })
                && self.situation.task_at(at).is_none()
        })
    }

    fn has_room(&self, unit: &Unit, hex: Hex) -> bool {
        unit.at() == Some(hex)
            || self.reserved_room[hex].load + unit.profile.size <= self.view.setup.stacking
    }

    fn route(&self, unit: &Unit, mode: Mode, to: Hex, intensity: Intensity) -> Option<Route> {
        let path = self
            .situation
            .router
            .route_avoiding(unit, mode, unit.at()?, to, |hex| !self.has_room(unit, hex))?;
        Some(Route {
            path,
            mode,
            wait: 0,
            intensity,
        })
    }

    /// An attack off the march on something weak enough for this unit alone.
    fn pounce(&self, unit: &Unit, at: Hex) -> Option<Order> {
        let situation = self.situation;
        let in_reach = situation.reach[&unit.id]
            .iter()
            .filter(|hex| situation.foes.contains_key(hex) && !self.view.setup.map.is_water(**hex));
        let arrived = Unit {
            whereabouts: Whereabouts::OffMap,
            ..unit.clone()
        };
        let raids = in_reach
            .filter(|_| unit.kind().has_zoc() && situation.task_at(at).is_none())
            .map(|&hex| {
                let odds = self.shares(hex, &[&arrived], &[])[0];
                let gain = self.gain(
                    BattleKind::Move,
                    Intensity::Assault,
                    odds,
                    size(unit),
                    &self.stakes(hex, &[unit]),
                );
                (
                    if odds < ODDS_TO_POUNCE {
                        0.0
                    } else {
                        gain / size(unit) - self.peril(unit, hex).max(0.0) / 200.0
                    },
                    hex,
                )
            });
        let (_, target) = best(raids).filter(|&(gain, _)| gain > GAIN_TO_POUNCE)?;
        self.route(unit, Mode::Attack, target, Intensity::AllOut)
            .map(Order::Move)
    }

    fn move_for(&mut self, unit: &Unit, at: Hex) -> Option<Order> {
        let (situation, anchor) = (self.situation, self.anchor(unit));
        self.billet(unit, at, false);
        let best_of = |hexes: &mut dyn Iterator<Item = Hex>| {
            let open =
                hexes.filter(|&hex| self.has_room(unit, hex) && !situation.router.holds_enemy(hex));
            best(open.map(|hex| (self.merit(unit, at, hex, anchor), hex)))
        };
        let across_country = best_of(&mut situation.reach[&unit.id].iter().copied());
        let is_safe = |hex: &Hex| situation.clearance[*hex] >= SAFE_MARCH;
        let by_road = (is_safe(&at) && self.could_march(unit))
            .then(|| {
                best_of(
                    &mut situation
                        .router
                        .reach(unit, Mode::Road, 0)
                        .into_iter()
                        .filter(is_safe),
                )
            })
            .flatten();
        self.billet(unit, at, true);
        let (merit, to) = across_country?;
        let march = by_road
            .filter(|&(better, end)| better > merit + 2.0 && end != at)
            .and_then(|(_, end)| self.route(unit, Mode::Road, end, Intensity::Assault));
        if let Some(route) = march.filter(|route| route.path.iter().all(is_safe)) {
            self.plan.fuel.extend(
                unit.formation()
                    .filter(|_| !self.view.stores.can_march(unit)),
            );
            return Some(Order::Move(route));
        }
        let is_fit = unit.kind().has_zoc()
            && attack(unit, self.view) >= 0.75 * defence(unit, self.view)
            && unit.strength >= 50;
        let wants_it = situation.task_at(to).is_some_and(|task| !task.is_ours);
        let mode = if is_fit && (self.doctrine(unit).storms || wants_it) {
            Mode::Attack
        } else {
            Mode::Normal
        };
        self.route(unit, mode, to, Intensity::Assault)
            .and_then(|route| Order::Move(route).standing())
    }

    fn could_march(&self, unit: &Unit) -> bool {
        let (stores, has_fuel) = (&self.view.stores, |hq| self.plan.fuel.contains(&hq));
        let has_spare = self.situation.issues_stores
            && self.plan.fuel.len() < stores.fuel.left.unwrap_or(0).into();
        stores.can_march(unit)
            || unit
                .formation()
                .is_some_and(|hq| self.view.unit(hq).is_in_play() && (has_fuel(hq) || has_spare))
    }

    /// Where a gun or a staff should stay near: the middle of the troops that it serves, once they have moved.
    fn anchor(&self, unit: &Unit) -> Option<Hex> {
        if unit.kind().has_zoc() {
            return None;
        }
        let task_of = |unit: &Unit| self.situation.task_of.get(&unit.id);
        let ends = |serves: &dyn Fn(&Unit) -> bool| -> Vec<Hex> {
            let served = self
                .view
                .on_map()
                .filter(|(other, _)| other.kind().has_zoc() && serves(other));
            served.map(|(other, at)| self.end_of(other, at)).collect()
        };
        let ends = Some(ends(&|other| other.profile.hq == Some(unit.id)))
            .filter(|ends| !ends.is_empty())
            .unwrap_or_else(|| ends(&|other| task_of(other) == task_of(unit)));
        let middle = ends.iter().copied().min_by_key(|&end| {
            ends.iter().map(|other| other.distance(end)).sum::<u32>()
                + 2 * self.situation.clearance[end]
        });
        middle.or(unit.at())
    }

    /// About what share of its strength a unit stands to lose in a hex. It is below nothing where an attack on it
    /// would cost the enemy more.
    fn peril(&self, unit: &Unit, hex: Hex) -> f32 {
        let (situation, threat) = (self.situation, self.situation.threat[hex]);
        if threat == 0.0 {
            return 0.0;
        }
        let works = if unit.at() != Some(hex) {
            1.0
        } else if unit.dug_in {
            1.5
        } else {
            PROMISE_OF_DIGGING
        };
        let beside: f32 = self
            .view
            .setup
            .map
            .neighbours(hex)
            .map(|(_, next)| self.reserved_room[next].defence)
            .sum();
        let strength = (defence(unit, self.view) * works
            + self.reserved_room[hex].defence
            + HELP_OF_NEIGHBOURS * beside)
            * situation.shelter(hex);
        (PERIL_PER_ODDS * (threat / strength.max(0.1) - 1.0)).clamp(-MOST_SAFETY, MOST_PERIL)
    }

    /// How good a hex is for a unit to end the turn in, on the scale of [`Self::peril`].
    fn merit(&self, unit: &Unit, at: Hex, hex: Hex, anchor: Option<Hex>) -> f32 {
        let (situation, doctrine, map) =
            (self.situation, self.doctrine(unit), &self.view.setup.map);
        let task = situation
            .task_of
            .get(&unit.id)
            .map(|&index| (index, &situation.tasks[index]));
        let is_last_turn = turns_left(self.view) <= 1.0;
        let mut merit =
            -doctrine.caution * self.peril(unit, hex) * if is_last_turn { 0.3 } else { 1.0 };
        merit -= CUT_OFF * f32::from(!situation.has_supply[hex])
            + 12.0 * f32::from(hex != at && situation.router.is_dangerous(hex))
            + 30.0 * f32::from(map.is_water(hex));
        if hex == at {
            merit += STAYING + f32::from(100 - unit.readiness) * REST_PER_FATIGUE;
        }
        if let Some(prize) = situation.task_at(hex).filter(|prize| {
            self.reserved_room[hex].defence == 0.0
                && (!prize.is_ours
                    || situation.clearance[hex] <= 2
                    || task.is_some_and(|(_, task)| task.at == hex))
        }) {
            merit += (prize.worth * situation.finality() * OBJECTIVE_POINT / size(unit)).min(60.0)
                * if unit.kind().has_zoc() || is_last_turn {
                    1.0
                } else {
                    0.2
                };
        }
        let Some((index, task)) = task else {
            return merit;
        };
        let turns = situation.turns_to(index, unit, hex).unwrap_or(99.0);
        if let Some(anchor) = anchor {
            let wanted = if unit.kind() == Kind::Artillery {
                u32::from(unit.profile.range).clamp(2, 5) - 1
            } else {
                3
            };
            let exposure = wanted.saturating_sub(situation.clearance[hex]) as f32
                * if self.reserved_room[hex].defence > 0.0 {
                    1.0
                } else {
                    UNESCORTED_HEX_TOO_NEAR
                };
            return merit
                - exposure
                - HEX_FROM_ITS_TROOPS * hex.distance(anchor).saturating_sub(1) as f32
                - FOLLOWERS_TURN_OF_MARCH * turns
                - size(unit) * self.reserved_room[hex].load.as_f64() as f32 / 3.0;
        }
        // Those who are to attack together wait for each other outside the enemy's reach.
        let comrades = self.view.on_map().filter(|(other, _)| {
            other.id != unit.id
                && other.kind().has_zoc()
                && situation.task_of.get(&other.id) == Some(&index)
        });
        let apart = comrades
            .map(|(other, there)| self.end_of(other, there).distance(hex))
            .min()
            .unwrap_or(0);
        merit -= HEX_FROM_COMRADES
            * apart.clamp(1, 6) as f32
            * f32::from(task.is_guarded && !task.is_ours && situation.clearance[hex] <= 3);
        merit -= doctrine.drive
            * TURN_OF_MARCH
            * if task.is_ours && task.is_guarded {
                (turns - 0.5).max(0.0)
            } else {
                turns
            };
        merit += COVER * situation.shelter(hex).min(2.0) * f32::from(situation.clearance[hex] < 5);
        let in_contact = situation.router.in_enemy_zoc(hex);
        if unit.kind() == Kind::Recon {
            return merit
                - 15.0 * f32::from(in_contact)
                - situation.clearance[hex].abs_diff(2) as f32 * 0.7;
        }
        // A line covers more ground than a stack, and a ring leaves the enemy no way out.
        let has_neighbour = map
            .terrain
            .within(hex, 2)
            .any(|near| near != hex && self.reserved_room[near].defence > 0.0);
        merit += IN_LINE * f32::from(has_neighbour)
            - STACKED * f32::from(self.reserved_room[hex].defence > 0.0)
            - HEX_FROM_THE_ENEMY * situation.clearance[hex] as f32;
        let closes_a_ring = map.neighbours(hex).any(|(dir, foe)| {
            situation.router.holds_enemy(foe)
                && self
                    .reserved_room
                    .get(foe.step(dir))
                    .is_some_and(|far| far.defence > 0.0)
        });
        merit
            + doctrine.greed.min(1.5)
                * (CONTACT * f32::from(in_contact && !task.is_ours)
                    + CLOSING_A_RING * f32::from(closes_a_ring))
    }
}
