//! What could be added to a planned battle, and what each thing would add.

use std::{cmp::Reverse, collections::BTreeSet};

use crate::{
    app::{plotting::draft::Draft, widgets::wego_sheet},
    knowledge::SideView,
    model::{BattleKind, Kind, Order, Unit, UnitId},
    planning::Preview,
};

/// A smaller shortfall would be rounded away.
const LEAST_WASTE: f64 = 0.05;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aid {
    Fire(UnitId),
    /// For this Hq.
    Ammunition(UnitId),
}

pub struct Offer {
    pub aid: Aid,
    pub is_taken: bool,
    /// To the attack's power, after the cap on fire.
    pub adds: f64,
    /// Some of its fire is over the cap.
    pub is_capped: bool,
    /// The battle's odds if it were ticked, or if it were unticked.
    pub other_odds: Option<String>,
}

/// Each takes a preview of its own, so they are kept until the plan or the battle changes.
pub struct Offers {
    draft_revision: u32,
    battle: Preview,
    /// Guns, then ships, then aircraft, and the strongest of each first.
    pub fire: Vec<Offer>,
    pub ammunition: Vec<Offer>,
}

/// A battle, with a view in which to try changes to it.
struct Trial<'a> {
    view: SideView,
    battle: &'a Preview,
}

impl Offers {
    pub fn new(draft: &Draft, battle: &Preview) -> Self {
        let view = &draft.view;
        let mut trial = Trial {
            view: view.clone(),
            battle,
        };
        let firers = firers_in_reach(view, battle).into_iter();
        let fire = firers.map(|unit| trial.fire(unit)).collect();
        let hqs = hqs_taking_part(view, battle).into_iter();
        Self {
            draft_revision: draft.revision,
            battle: battle.clone(),
            fire,
            ammunition: hqs.map(|hq| trial.ammunition(hq)).collect(),
        }
    }

    pub fn is_up_to_date(&self, draft: &Draft, battle: &Preview) -> bool {
        self.draft_revision == draft.revision && self.battle == *battle
    }
}

/// Fire supports no attack off the march.
fn firers_in_reach<'a>(view: &'a SideView, battle: &Preview) -> Vec<&'a Unit> {
    if battle.kind == BattleKind::Move {
        return Vec::new();
    }
    let fire = Order::Fire { target: battle.at };
    let units = view.units.iter();
    let mut firers: Vec<&Unit> = units
        .filter(|unit| view.check_order(unit, &fire).is_ok())
        .collect();
    firers.sort_by_key(|unit| Reverse(unit.attack_power(&view.setup.tables)));
    firers.sort_by_key(|unit| (unit.kind() == Kind::Air, unit.kind() == Kind::Naval));
    firers
}

/// There are none unless ammunition is rationed.
fn hqs_taking_part(view: &SideView, battle: &Preview) -> BTreeSet<UnitId> {
    if view.stores.ammunition.left.is_none() {
        return BTreeSet::new();
    }
    let lines = battle.likely().attack.iter();
    let formations = lines.filter_map(|line| view.unit(line.who).formation());
    formations
        .filter(|&hq| view.unit(hq).is_in_play())
        .collect()
}

impl Trial<'_> {
    fn fire(&mut self, unit: &Unit) -> Offer {
        let target = self.battle.at;
        let is_taken = unit.fire_target() == Some(target);
        let index = unit.id.index();
        self.view.units[index].order = (!is_taken).then_some(Order::Fire { target });
        let other = self.preview();
        self.view.units[index].order.clone_from(&unit.order);
        let mut offer = self.offer(Aid::Fire(unit.id), is_taken, other.as_ref());
        let power = unit.attack_power(&self.view.setup.tables).as_f64();
        offer.is_capped = offer.adds + LEAST_WASTE < power;
        offer
    }

    fn ammunition(&mut self, hq: UnitId) -> Offer {
        let before = self.view.stores.ammunition.issued.clone();
        let issued = &mut self.view.stores.ammunition.issued;
        let is_taken = issued.remove(&hq);
        if !is_taken {
            issued.insert(hq);
        }
        let other = self.preview();
        self.view.stores.ammunition.issued = before;
        self.offer(Aid::Ammunition(hq), is_taken, other.as_ref())
    }

    /// There is none once the last firer is taken from a bombardment.
    fn preview(&self) -> Option<Preview> {
        if self.battle.kind != BattleKind::Move {
            return self.view.preview(self.battle.at);
        }
        let mover = self.battle.likely().attack.first()?.who;
        self.view.preview_on_the_move(self.view.unit(mover))
    }

    fn offer(&self, aid: Aid, is_taken: bool, other: Option<&Preview>) -> Offer {
        let difference = attack_power(self.battle) - other.map_or(0.0, attack_power);
        let other = other.filter(|other| other.has_target);
        Offer {
            aid,
            is_taken,
            adds: difference.abs(),
            is_capped: false,
            other_odds: other.map(|other| other.odds_text(&self.view)),
        }
    }
}

fn attack_power(battle: &Preview) -> f64 {
    let likely = battle.likely();
    wego_sheet::total(&likely.attack, likely.attack_fire())
}
