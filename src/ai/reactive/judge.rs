//! The score of a position, in victory points: losses, places held, where our units stand, and what
//! each side threatens.

use super::{
    campaign::Campaign,
    field::{Bookmark, Field},
    ground::Cell,
    group::{Group, Slot},
    reach::Reach,
    sectors::Sector,
    setting::{Setting, When},
    threats::{self, Menace, Threat},
};
use crate::model::{PerSide, Side};

/// A change further than this from a stack alters neither its retreats nor its attackers'.
const RANGE_OF_A_CHANGE: u32 = 3;
/// Guns that have the enemy within this many hexes of their range are worth deploying.
const NEARLY_IN_RANGE: u32 = 2;

pub struct Judge<'a> {
    pub setting: &'a Setting<'a>,
    pub side: Side,
    /// Our units that this sector gives orders to.
    pub led: Group,
    pub field: Field<'a>,
    pub reach: Reach,
    pub campaign: Campaign,
    menaces: PerSide<Menace>,
    /// The position as the go begins, with its score.
    opening: Bookmark,
    opening_score: f32,
    /// Each side's threats in it, by the slot of the strongest defender.
    pub opening_threats: PerSide<Vec<Threat>>,
    /// The enemy's stacks in it.
    pub targets: Vec<Cell>,
    /// Kept to save allocating them for each trial.
    threats: Vec<Threat>,
    changed: Vec<Cell>,
}

impl<'a> Judge<'a> {
    pub fn new(setting: &'a Setting<'a>, sector: &Sector<'a>) -> Self {
        let side = setting.side;
        let field = Field::new(setting, sector);
        let reach = Reach::new(&field);
        let menaces = PerSide::from_fn(|side| Menace::new(&field, side));
        let opening_threats = PerSide::from_fn(|side| {
            let mut threats = vec![Threat::default(); field.armies[side.enemy()].brigades.len()];
            for cell in field.stacks(side.enemy()) {
                if let Some(slot) = field.spots[cell].units.strongest() {
                    threats[slot] = menaces[side].against_stack(&field, &reach, cell);
                }
            }
            threats
        });
        let mut judge = Self {
            setting,
            side,
            led: field.armies[side].group_of(sector.led.iter().map(|unit| unit.id)),
            campaign: Campaign::new(&field),
            opening: field.bookmark(),
            opening_score: 0.0,
            opening_threats,
            targets: field.stacks(side.enemy()).collect(),
            field,
            reach,
            menaces,
            threats: Vec::new(),
            changed: Vec::new(),
        };
        judge.opening_score = judge.gain();
        judge
    }

    /// Tries something on the field, and puts the field back.
    pub fn trial<T>(&mut self, attempt: impl FnOnce(&mut Self) -> T) -> T {
        let bookmark = self.field.bookmark();
        let outcome = attempt(self);
        self.field.go_back(&bookmark);
        outcome
    }

    /// Brings the reach back to the opening position, once the trials are over.
    pub fn rewind(&mut self) {
        self.reach.revise(&self.field);
    }

    /// How much better for us the field is than when the go began.
    pub fn gain(&mut self) -> f32 {
        self.reach.revise(&self.field);
        self.note_changes();
        let ours = self.side;
        let theirs = ours.enemy();
        let armies = &self.field.armies;
        let losses = armies[theirs].status.lost - armies[ours].status.lost;
        let threats = self.threats_by(ours) - self.threats_by(theirs);
        losses + self.places_held() + self.progress() + threats - self.opening_score
    }

    /// The same, if the enemy has a go in which to spoil our assault on a stack.
    pub fn gain_if_spoilt(&mut self, target: Cell) -> f32 {
        let gain = self.gain();
        if !self.setting.can_act(self.side.enemy(), When::Now) {
            return gain;
        }
        let chances = self.menaces[self.side].against_stack(&self.field, &self.reach, target);
        let lost = 1.0 - self.setting.weights.after_spoiling.min(1.0);
        gain - lost * chances.value.max(0.0)
    }

    fn note_changes(&mut self) {
        self.changed.clear();
        for shift in &self.field.shifts {
            self.changed.extend([shift.from, shift.to]);
        }
        let strikes = self.field.strikes_since(&self.opening);
        self.changed
            .extend(strikes.iter().map(|strike| strike.cell));
        let off_map = self.field.ground.off_map();
        self.changed.retain(|&cell| cell != off_map);
    }

    fn places_held(&self) -> f32 {
        let mut total = 0.0;
        for place in &self.setting.places {
            match self.field.spots[place.cell].holder.or(place.holder) {
                Some(holder) if holder == self.side => total += place.worth_held[When::Now],
                Some(_) => total -= place.worth_held[When::Now],
                None => {}
            }
        }
        total
    }

    /// What our units have gained by where they stand.
    fn progress(&self) -> f32 {
        let mut moved = Group::NONE;
        for shift in &self.field.shifts {
            if shift.side == self.side {
                moved |= Group::of(shift.slot);
            }
        }
        let status = &self.field.armies[self.side].status;
        let each = (moved & status.on_map).slots().map(|slot| {
            let cell = self.field.cell_of(self.side, slot);
            self.station(slot, cell, status.limbered.has(slot)) - self.opening_station(slot)
        });
        each.sum()
    }

    pub fn opening_station(&self, slot: Slot) -> f32 {
        let brigade = &self.field.armies[self.side].brigades[slot];
        let status = &self.opening.status[self.side];
        let station = self.station(slot, brigade.start, status.limbered.has(slot));
        if status.waiting.has(slot) {
            station - self.setting.weights.entering * brigade.strength
        } else {
            station
        }
    }

    /// How good a hex is for one of our units, apart from any fight that it could lead to.
    pub fn station(&self, slot: Slot, cell: Cell, is_limbered: bool) -> f32 {
        let army = &self.field.armies[self.side];
        let weights = self.setting.weights;
        let strength = army.brigades[slot].strength;
        let mut merit = self.campaign.merit(slot, cell);
        if army.guns.has(slot) && !is_limbered && self.setting.turns_left > 1.0 {
            merit += strength * self.field_of_fire(cell);
        }
        if army.shaken.has(slot) {
            let mut targets = self.targets.iter();
            if targets.any(|&enemy| self.field.ground.touches(cell, enemy)) {
                merit -= weights.contact_when_shaken * strength;
            }
        }
        merit
    }

    /// What each point of a battery is worth when it is deployed in a hex.
    fn field_of_fire(&self, cell: Cell) -> f32 {
        let ground = self.field.ground;
        let board = self.setting.board;
        let range = u32::from(board.gun_range());
        let mut worth = 0.0;
        for &target in &self.targets {
            let distance = ground.distance(cell, target);
            if distance <= range && board.has_line_of_fire(ground[cell].hex, ground[target].hex) {
                return self.setting.weights.guns_in_range;
            }
            if distance <= range + NEARLY_IN_RANGE {
                worth = self.setting.weights.guns_nearly_in_range;
            }
        }
        worth
    }

    fn threats_by(&mut self, side: Side) -> f32 {
        let mut threats = std::mem::take(&mut self.threats);
        threats.clear();
        let altered = self.altered(side);
        for cell in self.field.stacks(side.enemy()) {
            let threat = match self.unchanged_threat(side, cell, altered) {
                Some(threat) => *threat,
                None => self.menaces[side].against_stack(&self.field, &self.reach, cell),
            };
            if threat.value != 0.0 {
                threats.push(threat);
            }
        }
        threats.extend(self.threats_to_places(side));
        let total = threats::total(&mut threats, self.setting.weights.shared_units);
        self.threats = threats;
        total
    }

    /// A side's chances of walking into the places that nobody stands in.
    pub fn threats_to_places(&self, side: Side) -> impl Iterator<Item = Threat> {
        let places = self.setting.places.iter();
        places
            .filter(|place| self.field.spots[place.cell].holder.is_none())
            .filter_map(move |place| {
                self.menaces[side].against_place(&self.field, &self.reach, place)
            })
    }

    /// A side's units that may no longer be able to do what they could as the go began.
    fn altered(&self, side: Side) -> Group {
        let army = &self.field.armies[side];
        let before = &self.opening.status[side];
        let used = (before.fresh - army.status.fresh) | (before.unfought - army.status.unfought);
        used | (self.reach.affected[side] & army.guns)
    }

    /// The opening threat against a stack, if nothing that has been tried bears on it.
    fn unchanged_threat(&self, side: Side, cell: Cell, altered: Group) -> Option<&Threat> {
        let ground = self.field.ground;
        let range = RANGE_OF_A_CHANGE.max(self.setting.board.gun_range().into());
        let mut changed = self.changed.iter();
        if changed.any(|&other| ground.distance(other, cell) <= range) {
            return None;
        }
        let threat = &self.opening_threats[side][self.field.spots[cell].units.strongest()?];
        let opening = &self.reach.opening[side];
        let mut posts = ground.touching(cell);
        let has_same_comers = posts.all(|post| self.reach.at(side, post) == opening.at(post));
        (has_same_comers && !threat.involved.meets(altered)).then_some(threat)
    }
}
