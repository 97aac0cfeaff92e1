//! A rough measure of where a unit is in danger and where it is wanted, for picking the hexes that
//! are worth scoring.

use super::{
    ground::Cell,
    group::{Group, Slot},
    judge::Judge,
    odds::Party,
    setting::When,
};

/// The enemies that are taken to join in an attack on a hex.
const ATTACKERS_EXPECTED: usize = 3;
/// The shares of a threat that a unit may take away: by standing where an attacker would, and by
/// standing within two hexes of the stack.
const RELIEF_AT_A_POST: f32 = 0.25;
const RELIEF_NEARBY: f32 = 0.35;
const NEARBY: u32 = 2;

/// What the enemy could bring against a hex.
#[derive(Clone, Copy, Default)]
struct Pressure {
    strength: f32,
    /// The chance that he could close every retreat.
    encirclement: f32,
}

pub struct Exposure {
    /// For each cell that has been asked about.
    pressures: Vec<Option<Pressure>>,
    /// For each cell, the threats that a unit there might take away.
    calls: Vec<f32>,
    /// For each of our units, the threat to its stack.
    perils: Vec<f32>,
    /// The share of the enemy's gain that counts.
    fear: f32,
}

impl Exposure {
    pub fn new(judge: &Judge) -> Self {
        let field = &judge.field;
        let setting = judge.setting;
        let enemy = judge.side.enemy();
        let is_over = !setting.can_act(enemy, When::Now) && !setting.can_act(enemy, When::Next);
        let mut exposure = Self {
            pressures: vec![None; field.ground.cells()],
            calls: vec![0.0; field.ground.cells()],
            perils: vec![0.0; field.armies[judge.side].brigades.len()],
            fear: if is_over {
                0.0
            } else {
                setting.weights.rough_fear
            },
        };
        let terrain = &setting.board.setup.map.terrain;
        for threat in &judge.opening_threats[enemy] {
            if threat.value <= 0.0 {
                continue;
            }
            let stack = threat.assault.target;
            for slot in field.spots[stack].units.slots() {
                exposure.perils[slot] = threat.value;
            }
            for hex in terrain.within(field.ground[stack].hex, NEARBY) {
                exposure.calls[field.ground.cell(hex)] += RELIEF_NEARBY * threat.value;
            }
            for approach in threat.assault.approaches() {
                exposure.calls[approach.to] += RELIEF_AT_A_POST * threat.value;
            }
        }
        for threat in judge.threats_to_places(enemy) {
            exposure.calls[threat.assault.target] += threat.value;
        }
        for place in &setting.places {
            if field.spots[place.cell].holder.is_none() && place.holder != Some(judge.side) {
                let share = if place.holder.is_some() { 2.0 } else { 1.0 };
                exposure.calls[place.cell] += share * place.worth_held[When::Now];
            }
        }
        exposure
    }

    pub fn peril(&self, slot: Slot) -> f32 {
        self.perils[slot]
    }

    /// What a unit might gain for others by going to a hex.
    pub fn call(&self, judge: &Judge, slot: Slot, to: Cell) -> f32 {
        let from = judge.field.cell_of(judge.side, slot);
        let mut call = self.calls[to];
        // It cannot come to its own help.
        if judge.field.ground.distance(from, to) <= NEARBY {
            call -= RELIEF_NEARBY * self.perils[slot];
        }
        call
    }

    pub fn is_exposed(&mut self, judge: &Judge, cell: Cell) -> bool {
        self.pressure(judge, cell).strength > 0.0
    }

    pub fn was_found_exposed(&self, cell: Cell) -> bool {
        self.pressures[cell].is_some_and(|pressure| pressure.strength > 0.0)
    }

    /// What a unit would stand to lose in a hex.
    pub fn danger(&mut self, judge: &Judge, slot: Slot, cell: Cell, is_limbered: bool) -> f32 {
        let pressure = self.pressure(judge, cell);
        if pressure.strength == 0.0 {
            return 0.0;
        }
        let field = &judge.field;
        let army = &field.armies[judge.side];
        let friends = field.spots[cell].units - Group::of(slot);
        let own = army.fighting_strength(slot) / if is_limbered { 2.0 } else { 1.0 };
        let cover = if field.ground[cell].doubles { 2.0 } else { 1.0 };
        let mut defenders = Party {
            strength: cover * (own + army.defence(friends, When::Next)),
            ..Party::default()
        };
        field.stake(&mut defenders, judge.side, Group::of(slot), false);
        defenders.trapped = pressure.encirclement * defenders.worth;
        let attackers = Party {
            strength: pressure.strength,
            printed: pressure.strength,
            worth: pressure.strength,
            ..Party::default()
        };
        let estimate = judge.setting.table.estimate(&attackers, &defenders);
        self.fear * estimate.gain.max(0.0)
    }

    fn pressure(&mut self, judge: &Judge, cell: Cell) -> Pressure {
        *self.pressures[cell].get_or_insert_with(|| pressure(judge, cell))
    }
}

fn pressure(judge: &Judge, cell: Cell) -> Pressure {
    let field = &judge.field;
    let enemy = judge.side.enemy();
    let mut comers = Group::NONE;
    let mut ways_out = 0;
    for border in field.ground[cell].borders {
        if border.touches {
            let arrivals = judge.reach.opening[enemy].at(border.next());
            comers |= arrivals;
            ways_out += usize::from(border.is_open() && arrivals.is_empty());
        }
    }
    let army = &field.armies[enemy];
    if !judge.setting.can_act(enemy, When::Next) {
        comers &= army.status.fresh;
    }
    let strongest = comers.slots().take(ATTACKERS_EXPECTED);
    let encirclement = match ways_out {
        _ if comers.len() < 2 => 0.0,
        0 => 1.0,
        1 => 0.6,
        2 => 0.3,
        _ => 0.0,
    };
    Pressure {
        strength: strongest.map(|slot| army.fighting_strength(slot)).sum(),
        encirclement,
    }
}
