//! Aircraft, warships and raiders that no battle has claimed.

use super::{drafting::Staff, reasons::Reason};
use crate::{
    ai::{
        lookups::is_last_turn,
        ranking::{best, best_above},
    },
    model::{Hex, Kind, MissionKind, Order, Unit},
};

/// Two missions of a kind are more than this many hexes apart, so that they overlap little.
const MISSION_SPACING: u32 = 3;
/// Added to the hexes to an unseen place, so that nearness does not outweigh its worth.
const RECON_BASE_DISTANCE: f32 = 3.0;
/// Enemies further back have more road to cover and are better to harry, up to this many hexes.
const HARRYING_DEPTH: u32 = 4;
/// With this many aircraft, one can be spared from the battles to look ahead.
const AIRCRAFT_TO_SPARE_ONE: usize = 3;

impl Staff<'_> {
    /// The weakest aircraft looks at what the army is about to attack.
    pub fn fly_reconnaissance(&mut self) {
        let aircraft = self.free_units(|unit| unit.kind() == Kind::Air);
        let is_of_use =
            self.view.can_fly() && self.survey.skills.is_trained && !is_last_turn(self.view);
        if !is_of_use || aircraft.len() < AIRCRAFT_TO_SPARE_ONE {
            return;
        }
        let weakest = best(
            aircraft
                .into_iter()
                .map(|unit| (-self.figures(unit).attack, unit)),
        );
        let place = best_above(self.weights.worth_a_look, self.places_to_scout());
        if let (Some((_, unit)), Some((_, target))) = (weakest, place) {
            let kind = MissionKind::Recon;
            self.assign(
                unit,
                Some(Order::Mission { kind, target }),
                Reason::Flies(kind, target),
            );
        }
    }

    pub fn use_spare_assets(&mut self) {
        for asset in self.free_units(|unit| unit.kind().is_asset()) {
            let order = match asset.kind() {
                Kind::Ground => self.mission(MissionKind::Raid),
                Kind::Air if self.view.can_fly() => self.flight(),
                Kind::Naval => self.blind_fire(asset),
                _ => None,
            };
            let reason = match order {
                Some(Order::Mission { kind, target }) => Reason::Flies(kind, target),
                Some(Order::Fire { target }) => Reason::ShellsBlind(target),
                _ if asset.kind() == Kind::Air && !self.view.can_fly() => Reason::Grounded,
                _ => Reason::NoTarget,
            };
            self.assign(asset, order, reason);
        }
    }

    /// The kind of mission that has been flown least, of those that have a target.
    fn flight(&self) -> Option<Order> {
        let mut kinds = [
            MissionKind::Interdict,
            MissionKind::CounterAir,
            MissionKind::Recon,
        ];
        if self.is_hard_pressed() {
            kinds.swap(0, 1);
        }
        kinds.sort_by_key(|&kind| self.missions_of(kind).count());
        kinds.into_iter().find_map(|kind| self.mission(kind))
    }

    /// Whether more of the enemy are at our troops than are still on their way.
    fn is_hard_pressed(&self) -> bool {
        let mut balance = 0.0;
        for stack in &self.survey.threats.stacks {
            let is_at_our_troops = self.survey.front.distance_from_us(stack.at) <= 1;
            balance += if is_at_our_troops {
                stack.attack
            } else {
                -stack.attack
            };
        }
        balance > 0.0
    }

    fn missions_of(&self, wanted: MissionKind) -> impl Iterator<Item = Hex> {
        let given = self
            .view
            .units
            .iter()
            .filter_map(|unit| unit.order.as_ref());
        given
            .chain(self.plan.orders.values())
            .filter_map(move |order| match *order {
                Order::Mission { kind, target } if kind == wanted => Some(target),
                _ => None,
            })
    }

    /// To the best of its targets that is not near another of its kind.
    fn mission(&self, kind: MissionKind) -> Option<Order> {
        let targets: Vec<(f32, Hex)> = match kind {
            MissionKind::Recon => self.places_to_scout().collect(),
            MissionKind::Interdict => self.enemies_to_harry().collect(),
            MissionKind::CounterAir => self.troops_to_cover().collect(),
            MissionKind::Raid => self
                .enemies_to_harry()
                .chain(self.places_to_scout())
                .collect(),
        };
        let flown: Vec<Hex> = self.missions_of(kind).collect();
        let is_uncovered = |hex: Hex| {
            flown
                .iter()
                .all(|other| other.distance(hex) > MISSION_SPACING)
        };
        let (_, target) = best_above(
            0.0,
            targets.into_iter().filter(|&(_, hex)| is_uncovered(hex)),
        )?;
        Some(Order::Mission { kind, target })
    }

    /// On the best place in range that the enemy may have garrisoned.
    fn blind_fire(&self, ships: &Unit) -> Option<Order> {
        let survey = self.survey;
        let suspect = survey.prizes.iter().filter(|prize| {
            prize.holder.is_some()
                && survey.suspects_a_garrison(prize)
                && ships.has_in_range(prize.at)
        });
        let worths = suspect.map(|prize| (prize.worth() / self.remoteness(prize.at), prize.at));
        let (_, target) = best(worths).filter(|_| survey.skills.is_trained)?;
        Some(Order::Fire { target })
    }

    fn places_to_scout(&self) -> impl Iterator<Item = (f32, Hex)> {
        let attacks = self
            .assignment
            .tasks
            .iter()
            .filter(|task| task.is_offensive());
        let unseen = attacks.filter(|task| !self.survey.is_searched[task.place()]);
        unseen.map(|task| (task.worth / self.remoteness(task.place()), task.place()))
    }

    fn remoteness(&self, hex: Hex) -> f32 {
        RECON_BASE_DISTANCE + self.survey.front.distance_from_us(hex) as f32
    }

    /// Those that are beside our troops already have no march to be slowed.
    fn enemies_to_harry(&self) -> impl Iterator<Item = (f32, Hex)> {
        let threats = &self.survey.threats;
        threats.stacks.iter().map(|stack| {
            let depth = self.survey.front.distance_from_us(stack.at);
            let march = depth.saturating_sub(1).min(HARRYING_DEPTH);
            (stack.attack * stack.mobility * march as f32, stack.at)
        })
    }

    /// Where the enemy's aircraft would most likely strike.
    fn troops_to_cover(&self) -> impl Iterator<Item = (f32, Hex)> {
        let units = self.view.on_map();
        units.map(|(_, at)| (self.survey.threats.attack_on[at], at))
    }
}
