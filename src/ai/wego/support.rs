//! Guns, aircraft and raiders that no assault has claimed.

use super::staff::Staff;
use crate::{
    ai::tasks::best,
    model::{Hex, Kind, MissionKind, Order, Unit},
};

impl Staff<'_> {
    /// Defensive fire for the troops in range that are hardest pressed, if any is.
    pub fn covering_fire(&self, gun: &Unit) -> Option<Order> {
        let situation = self.situation;
        let front = self.view.on_map().filter(|&(unit, at)| {
            gun.kind().can_fire()
                && unit.kind().has_zoc()
                && situation.router.in_enemy_zoc(at)
                && gun.has_in_range(at)
        });
        let (_, target) = best(front.map(|(_, at)| {
            (
                situation.threat[at]
                    / (1.0 + self.reserved_room[at].defence * situation.shelter(at)),
                at,
            )
        }))
        .filter(|&(odds, _)| odds > 1.0)?;
        Some(Order::Fire { target })
            .filter(|order| !self.must_flee(gun) && self.view.check_order(gun, order).is_ok())
    }

    /// The first spare aircraft looks ahead, the next harry the enemy's roads, and the rest cover our own troops.
    pub fn use_spare_support(&mut self) {
        let (situation, mut flown) = (self.situation, Vec::<(MissionKind, Hex)>::new());
        let seen = self.view.sight();
        for asset in self.unsettled(|unit| unit.kind().is_asset()) {
            let is_new = |kind, hex: Hex| {
                flown
                    .iter()
                    .all(|&(other, there)| other != kind || there.distance(hex) > 3)
            };
            let remoteness = |hex: Hex| {
                self.view
                    .on_map()
                    .map(|(_, at)| at.distance(hex))
                    .min()
                    .unwrap_or(0) as f32
            };
            let unseen = situation
                .tasks
                .iter()
                .filter(|task| !task.is_ours && !seen[task.at])
                .map(|task| (task.worth / (3.0 + remoteness(task.at)), task.at));
            let enemy = situation.foes.keys().map(|&hex| {
                (
                    situation.threat[hex] * (1.0 + remoteness(hex).min(4.0)),
                    hex,
                )
            });
            let ours = self
                .view
                .on_map()
                .map(|(_, at)| (self.reserved_room[at].defence, at));
            let mission = |kind, places: &mut dyn Iterator<Item = (f32, Hex)>| {
                best(places.filter(|&(_, hex)| is_new(kind, hex))).map(|(_, hex)| (kind, hex))
            };
            let chosen = match asset.kind() {
                Kind::Ground => mission(MissionKind::Raid, &mut enemy.chain(unseen)),
                Kind::Air => mission(
                    MissionKind::Recon,
                    &mut unseen
                        .filter(|_| flown.iter().all(|&(kind, _)| kind != MissionKind::Recon)),
                )
                .or_else(|| mission(MissionKind::Interdict, &mut { enemy }))
                .or_else(|| mission(MissionKind::CounterAir, &mut { ours })),
                _ => None,
            };
            flown.extend(chosen);
            let order = chosen
                .map(|(kind, target)| Order::Mission { kind, target })
                .or_else(|| self.covering_fire(asset));
            self.settle(asset, order);
        }
    }
}
