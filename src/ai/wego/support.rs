//! Guns, aircraft and raiders that no assault has claimed.

use super::{power::attack, staff::Staff};
use crate::{
    ai::ranking::{best, best_above},
    model::{Grid, Hex, Kind, MissionKind, Order, Unit},
};

/// Troops get defensive fire only if the odds against them are worse than even.
const ODDS_TO_COVER: f32 = 1.0;
/// Two missions of a kind are more than this many hexes apart, so that they overlap little.
const MISSION_SPACING: u32 = 3;
/// Added to the hexes to an unseen objective, so that nearness does not outweigh its worth.
const RECON_BASE_DISTANCE: f32 = 3.0;
/// Enemies further back have more road to cover and are better to harry, up to this many hexes.
const HARRYING_DEPTH: f32 = 4.0;

#[derive(Clone, Copy)]
struct Sortie {
    kind: MissionKind,
    target: Hex,
}

impl Staff<'_> {
    /// Defensive fire for the troops in range that are hardest pressed, if any is.
    pub fn covering_fire(&self, gun: &Unit) -> Option<Order> {
        if !gun.kind().can_fire() {
            return None;
        }
        let front = self.view.on_map().filter(|&(unit, at)| {
            unit.kind().has_zoc() && self.assessment.router.in_enemy_zoc(at) && gun.has_in_range(at)
        });
        let pressed = front
            .filter(|&(_, at)| self.has_use_for_more_fire(at))
            .map(|(_, at)| (self.odds_against(at), at));
        let (_, target) = best_above(ODDS_TO_COVER, pressed)?;
        let order = Order::Fire { target };
        let can_fire = !self.must_flee(gun) && self.view.check_order(gun, &order).is_ok();
        can_fire.then_some(order)
    }

    /// Whether the fire that covers a hex is still short of the most that counts.
    fn has_use_for_more_fire(&self, hex: Hex) -> bool {
        let Some(cap) = self.view.setup.tables.combat.support_cap else {
            return true;
        };
        let mut fire = 0.0;
        for (&id, order) in &self.plan.orders {
            if *order == (Order::Fire { target: hex }) {
                fire += attack(self.view.unit(id), self.view);
            }
        }
        fire < self.defence_now(hex) * self.assessment.shelter(hex) * f32::from(cap) / 100.0
    }

    fn odds_against(&self, hex: Hex) -> f32 {
        let defence = self.occupancy[hex].defence * self.assessment.shelter(hex);
        self.assessment.threats.attack_on[hex] / (1.0 + defence)
    }

    pub fn use_spare_support(&mut self) {
        let seen = &self.assessment.seen;
        let mut sent = Vec::new();
        for asset in self.unassigned(|unit| unit.kind().is_asset()) {
            let sortie = match asset.kind() {
                Kind::Ground => self.raid(seen, &sent),
                Kind::Air => self.flight(seen, &sent),
                _ => None,
            };
            let order = match sortie {
                Some(Sortie { kind, target }) => {
                    sent.push(Sortie { kind, target });
                    Some(Order::Mission { kind, target })
                }
                None => self.covering_fire(asset),
            };
            self.assign(asset, order);
        }
    }

    fn raid(&self, seen: &Grid<bool>, sent: &[Sortie]) -> Option<Sortie> {
        let targets = self.enemies_to_harry().chain(self.places_to_scout(seen));
        best_sortie(MissionKind::Raid, targets, sent)
    }

    /// The first spare aircraft looks ahead, the next harry the enemy's roads, and the rest cover
    /// our own troops.
    fn flight(&self, seen: &Grid<bool>, sent: &[Sortie]) -> Option<Sortie> {
        let has_recon = sent.iter().any(|other| other.kind == MissionKind::Recon);
        if !has_recon
            && let Some(recon) = best_sortie(MissionKind::Recon, self.places_to_scout(seen), sent)
        {
            return Some(recon);
        }
        best_sortie(MissionKind::Interdict, self.enemies_to_harry(), sent)
            .or_else(|| best_sortie(MissionKind::CounterAir, self.troops_to_cover(), sent))
    }

    fn places_to_scout(&self, seen: &Grid<bool>) -> impl Iterator<Item = (f32, Hex)> {
        let tasks = self.assessment.tasks.iter();
        let unseen = tasks.filter(|task| !task.is_ours && !seen[task.at]);
        unseen.map(|task| {
            let distance = RECON_BASE_DISTANCE + self.distance_from_us(task.at);
            (task.worth / distance, task.at)
        })
    }

    fn enemies_to_harry(&self) -> impl Iterator<Item = (f32, Hex)> {
        let threats = &self.assessment.threats;
        threats.in_sight.keys().map(|&hex| {
            let depth = self.distance_from_us(hex).min(HARRYING_DEPTH);
            (threats.attack_on[hex] * (1.0 + depth), hex)
        })
    }

    fn troops_to_cover(&self) -> impl Iterator<Item = (f32, Hex)> {
        let units = self.view.on_map();
        units.map(|(_, at)| (self.occupancy[at].defence, at))
    }

    fn distance_from_us(&self, hex: Hex) -> f32 {
        let distances = self.view.on_map().map(|(_, at)| at.distance(hex));
        distances.min().unwrap_or(0) as f32
    }
}

/// A mission to the best of some targets that is not near another of its kind.
fn best_sortie(
    kind: MissionKind,
    targets: impl Iterator<Item = (f32, Hex)>,
    sent: &[Sortie],
) -> Option<Sortie> {
    let uncovered = targets.filter(|&(_, hex)| {
        let mut alike = sent.iter().filter(|other| other.kind == kind);
        alike.all(|other| other.target.distance(hex) > MISSION_SPACING)
    });
    let (_, target) = best(uncovered)?;
    Some(Sortie { kind, target })
}
