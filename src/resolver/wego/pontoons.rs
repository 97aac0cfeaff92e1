//! Taking up pontoons, as an engineer does whenever it leaves its hex or the battle.
//!
//! Rulebook: "Works" in docs/rules-wego.md.

use crate::{
    model::{Change, Dir, Dirs, Edge, Feature, Hex, UnitId},
    resolver::{Event, battlefield::Battlefield},
};

impl Battlefield<'_, '_> {
    /// Takes up an engineer's pontoons, except those that another engineer tends too.
    pub fn lift_pontoons(&mut self, id: UnitId) {
        let unit = self.unit(id);
        let pontoons = unit.pontoons;
        let Some(at) = unit.at() else {
            return;
        };
        if pontoons.is_empty() {
            return;
        }
        self.change(id, Change::Pontoons(Dirs::default()));
        for dir in pontoons.iter() {
            if !self.tends_pontoon(at, dir) && !self.tends_pontoon(at.step(dir), dir.opposite()) {
                self.emit(Event::Feature {
                    feature: Feature::Pontoon(Edge::new(at, dir)),
                    stands: false,
                });
            }
        }
    }

    /// Whether anyone in the hex tends a pontoon on this side of it.
    fn tends_pontoon(&self, hex: Hex, dir: Dir) -> bool {
        let mut stack = self.stack(hex).iter();
        stack.any(|&id| self.unit(id).pontoons.has(dir))
    }
}
