//! Our fights and bombardments by units where they stand: which are legal, and what each gains
//! once its results have been played through.

use super::{
    field::Field,
    ground::Cell,
    group::{Group, Slot},
    judge::Judge,
    odds::{Estimate, Party},
    setting::When,
};
use crate::{
    ai::ranking::sort_highest_first,
    model::{
        Side,
        reactive::{Attack, CombatResult},
    },
};

/// Of fights that promise as much, the one that pays more debts is tried first.
const MERIT_OF_A_DEBT_PAID: f32 = 0.05;

/// With no attackers, it is a bombardment.
#[derive(Clone)]
pub struct Fight {
    pub attackers: Group,
    pub targets: Vec<Cell>,
    pub guns: Group,
    pub charger: Option<Slot>,
    pub estimate: Estimate,
}

impl Field<'_> {
    /// The legal fights for a hex that have one of `required` in them, the most promising first.
    pub fn fights(&self, target: Cell, required: Group, charger: Option<Slot>) -> Vec<Fight> {
        let side = self.setting.side;
        let army = &self.armies[side];
        let stacks = self.ground.touching(target);
        let stacks: Vec<Group> = stacks
            .map(|cell| self.units_in(side, cell) & army.fighters(When::Now))
            .filter(|stack| !stack.is_empty())
            .collect();
        let mut fights = Vec::new();
        for chosen in 1..1_u32 << stacks.len() {
            let mut attackers = Group::NONE;
            for (index, &stack) in stacks.iter().enumerate() {
                if chosen & (1 << index) != 0 {
                    attackers |= stack;
                }
            }
            if attackers.meets(required)
                && let Some(targets) = self.targets_of(attackers, target)
            {
                let fight = self.supported(attackers, targets, charger);
                let debts_paid = (attackers & army.status.owing).len() as f32;
                fights.push((
                    fight.estimate.gain + MERIT_OF_A_DEBT_PAID * debts_paid,
                    fight,
                ));
            }
        }
        sort_highest_first(&mut fights);
        fights.into_iter().map(|(_, fight)| fight).collect()
    }

    pub fn bombardment(&self, target: Cell) -> Option<Fight> {
        let mut fight = self.supported(Group::NONE, vec![target], None);
        let activations = self.setting.moves_left(self.setting.side, When::Now);
        while fight.guns.len() > activations {
            fight.guns -= Group::of(fight.guns.weakest()?);
            fight.estimate = self.estimate(&fight);
        }
        (!fight.guns.is_empty()).then_some(fight)
    }

    /// A hex and those that cannot be left out, if every attacker touches them all.
    fn targets_of(&self, attackers: Group, target: Cell) -> Option<Vec<Cell>> {
        let side = self.setting.side;
        let others_owing = self.armies[side].status.owing - attackers;
        let posts = || attackers.slots().map(|slot| self.cell_of(side, slot));
        let mut targets = vec![target];
        for foe in posts().flat_map(|post| self.ground.touching(post)) {
            if !self.holds(side.enemy(), foe) || targets.contains(&foe) || self.is_struck(side, foe)
            {
                continue;
            }
            let mut beside = self.ground.touching(foe);
            if beside.any(|cell| self.units_in(side, cell).meets(others_owing)) {
                continue;
            }
            if !posts().all(|post| self.ground.touches(post, foe)) {
                return None;
            }
            targets.push(foe);
        }
        Some(targets)
    }

    /// With those of the guns that bear that make a difference.
    fn supported(&self, attackers: Group, targets: Vec<Cell>, charger: Option<Slot>) -> Fight {
        let side = self.setting.side;
        let mut guns = Group::NONE;
        for &target in &targets {
            guns |= self.guns_on(side, target) & self.armies[side].status.fresh;
        }
        let mut fight = Fight {
            attackers,
            targets,
            guns,
            charger: charger.filter(|&slot| attackers.has(slot)),
            estimate: Estimate::default(),
        };
        fight.estimate = self.estimate(&fight);
        for gun in guns.slots() {
            fight.guns -= Group::of(gun);
            let has_anyone = !(fight.guns | attackers).is_empty();
            match has_anyone.then(|| self.estimate(&fight)) {
                Some(without) if without.gain >= fight.estimate.gain => fight.estimate = without,
                Some(_) | None => fight.guns |= Group::of(gun),
            }
        }
        fight
    }

    fn estimate(&self, fight: &Fight) -> Estimate {
        let side = self.setting.side;
        let sites = || fight.targets.iter().map(|&cell| &self.ground[cell]);
        let mut attackers = Party {
            strength: self.armies[side].printed(fight.guns),
            ..Party::default()
        };
        for slot in fight.attackers.slots() {
            let cell = self.cell_of(side, slot);
            let charges = fight.charger == Some(slot) && sites().all(|site| site.is_clear);
            let is_uphill = sites().any(|site| site.height > self.ground[cell].height);
            attackers.strength += self.attack_of(side, slot, charges, is_uphill);
            attackers.prize = attackers.prize.max(self.setting.swing(cell, When::Now));
            let is_trapped = self.is_trapped(side, cell);
            self.stake(&mut attackers, side, Group::of(slot), is_trapped);
        }
        let defenders = self.defenders(fight, side.enemy());
        self.setting.table.estimate(&attackers, &defenders)
    }

    fn defenders(&self, fight: &Fight, side: Side) -> Party {
        let mut defenders = Party::default();
        for &cell in &fight.targets {
            let crosses = |slot| {
                let border = self.ground.border(cell, self.cell_of(side.enemy(), slot));
                border.is_some_and(|border| border.is_crossing)
            };
            let all_cross = !fight.attackers.is_empty() && fight.attackers.slots().all(crosses);
            let mut strength = self.defence_of(side, cell, When::Now);
            if all_cross && !self.ground[cell].doubles {
                strength *= 2.0;
            }
            defenders.strength += strength;
            defenders.prize = defenders.prize.max(self.setting.swing(cell, When::Now));
            let is_trapped = self.is_trapped(side, cell);
            self.stake(&mut defenders, side, self.spots[cell].units, is_trapped);
        }
        defenders
    }
}

impl Judge<'_> {
    /// The gain after each result, by its chance.
    pub fn gain_by_fight(&mut self, fight: &Fight) -> f32 {
        let table = &self.setting.table;
        let mut chances =
            CombatResult::ALL.map(|result| table.chance(fight.estimate.column, result));
        // Results that come to the same are played through once.
        let mut merge = |from: CombatResult, into: CombatResult| {
            chances[into as usize] += std::mem::take(&mut chances[from as usize]);
        };
        let mut targets = fight.targets.iter();
        if targets.all(|&cell| self.field.is_trapped(self.side.enemy(), cell)) {
            merge(CombatResult::De, CombatResult::Dr);
        }
        if fight.attackers.is_empty() {
            merge(CombatResult::Ae, CombatResult::Ar);
        }
        let mut expected = 0.0;
        for (result, chance) in CombatResult::ALL.into_iter().zip(chances) {
            if chance > 0.0 {
                let gain = self.trial(|judge| judge.gain_by_result(fight, result));
                let weight = if gain < 0.0 {
                    self.setting.caution()
                } else {
                    1.0
                };
                expected += chance * weight * gain;
            }
        }
        expected
    }

    fn gain_by_result(&mut self, fight: &Fight, result: CombatResult) -> f32 {
        self.field.settle(fight, result);
        if !result.attacker_wins() {
            return self.gain();
        }
        let side = self.side;
        let survivors = fight.attackers & self.field.armies[side].status.on_map;
        let charger = fight.charger.filter(|&slot| survivors.has(slot));
        let Some(to) = self.field.ground_won(fight.targets.iter().copied()) else {
            return self.gain();
        };
        let advances_tried = self.setting.skills.advances_tried;
        let mut advance = |slot| {
            self.trial(|judge| {
                judge.field.shift(side, slot, to);
                judge.gain()
            })
        };
        if let Some(slot) = charger {
            return advance(slot);
        }
        let tried = survivors.slots().take(advances_tried);
        let advancing = tried.map(advance).fold(f32::MIN, f32::max);
        advancing.max(self.gain())
    }

    /// A fight as an order. The board has the last word on its odds.
    pub fn attack(&self, fight: &Fight) -> Attack {
        let army = &self.field.armies[self.side];
        let targets = fight.targets.iter();
        let mut attack = Attack {
            attackers: army.ids(fight.attackers).collect(),
            targets: targets.map(|&cell| self.field.ground[cell].hex).collect(),
            guns: army.ids(fight.guns).collect(),
            column: None,
        };
        let column = fight.estimate.column;
        attack.column = (column < self.setting.board.column(&attack)).then_some(column);
        attack
    }
}
