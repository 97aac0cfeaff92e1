//! Moves that keep out of contact. A rough measure picks a few hexes for each unit, and the score
//! chooses among them.

use super::{
    choices::{Choices, Ending, Go},
    exposure::Exposure,
    ground::Cell,
    group::{Group, Slot},
    judge::Judge,
    reach::Arrivals,
    setting::When,
    threats::goes_in_hand,
};
use crate::ai::ranking::{best, sort_highest_first};

/// The share of a hex's danger that counts in picking the bolder half of the hexes to be tried.
/// The rough measure does not know that a unit bars the way to its own rear.
const BOLD_SHARE_OF_DANGER: f32 = 0.25;

#[derive(Clone, Copy)]
struct March {
    to: Cell,
    ending: Ending,
    /// What it gains towards the unit's task, and what it may gain in all.
    progress: f32,
    merit: f32,
    danger: f32,
}

impl March {
    fn promise(&self, share_of_danger: f32) -> f32 {
        self.merit - share_of_danger * self.danger
    }
}

struct Marcher {
    slot: Slot,
    marches: Vec<March>,
}

impl Judge<'_> {
    /// Units are tried from the most promising, until enough have been and one has a move to make.
    pub fn add_marches(&mut self, choices: &mut Choices) {
        self.rewind();
        let unlimbering = self.reach.for_unlimbering(&self.field, self.side);
        let mut exposure = Exposure::new(self);
        let mut ranked = Vec::new();
        for slot in (self.led & self.field.armies[self.side].status.fresh).slots() {
            let marches = self.marches(slot, &unlimbering, &mut exposure);
            let promises = marches.iter().map(|march| {
                let gain = march.promise(BOLD_SHARE_OF_DANGER) + exposure.peril(slot);
                (self.priority(slot, gain, march), ())
            });
            if let Some((priority, ())) = best(promises) {
                ranked.push((priority, Marcher { slot, marches }));
            }
        }
        sort_highest_first(&mut ranked);
        let least_gain = self.least_gain();
        for (tried, (_, marcher)) in ranked.into_iter().enumerate() {
            if tried >= self.setting.skills.units_tried && !choices.is_empty() {
                return;
            }
            let slot = marcher.slot;
            if let Some((gain, march)) = self.best_march(marcher, &exposure)
                && gain > least_gain
            {
                let March { to, ending, .. } = march;
                let priority = self.priority(slot, gain, &march);
                choices.push((priority, Go::Move { slot, to, ending }));
            }
        }
    }

    /// To be Done first is to let the enemy do as he likes, so a slight loss is better.
    fn least_gain(&self) -> f32 {
        let weights = self.setting.weights;
        if self.is_waiting() && !self.is_limited() {
            -weights.marking_time
        } else {
            weights.least_march_gain
        }
    }

    /// Whether the enemy has units left to move, and is near enough for that to matter.
    fn is_waiting(&self) -> bool {
        let enemy = self.side.enemy();
        let fresh = self.field.armies[enemy].status.fresh;
        let mut threats = self.opening_threats[enemy].iter();
        let is_threatened = threats.any(|threat| threat.involved.meets(fresh))
            || self.threats_to_places(enemy).next().is_some();
        self.setting.skills.waits
            && goes_in_hand(&self.field, enemy) > 0
            && !self.setting.board.is_night()
            && is_threatened
    }

    /// Whether we have fewer activations than units.
    fn is_limited(&self) -> bool {
        let fresh = self.field.armies[self.side].status.fresh;
        self.setting.moves_left(self.side, When::Now) < fresh.len()
    }

    /// A march can be made as well later in the turn, unless activations are short.
    fn priority(&self, slot: Slot, gain: f32, march: &March) -> f32 {
        let in_hand = self.worth_in_hand(Group::of(slot));
        if self.is_limited() {
            return gain - in_hand;
        }
        let can_wait = march.progress.clamp(0.0, gain.max(0.0));
        gain - can_wait * (1.0 - self.setting.weights.urgency_of_marching) - in_hand
    }

    /// What units that could still attack are worth as a reserve.
    pub fn worth_in_hand(&self, units: Group) -> f32 {
        let mut able = Group::NONE;
        for threat in &self.opening_threats[self.side] {
            able |= threat.involved;
        }
        self.setting.weights.reserve * self.field.armies[self.side].printed(units & able)
    }

    fn marches(&self, slot: Slot, unlimbering: &Arrivals, exposure: &mut Exposure) -> Vec<March> {
        let army = &self.field.armies[self.side];
        let is_gun = army.guns.has(slot);
        let from = self.field.cell_of(self.side, slot);
        let before = self.opening_station(slot);
        let opening = &self.reach.opening[self.side];
        let mut marches = Vec::new();
        for &to in &opening.cells {
            if !opening.at(to).has(slot) || self.field.in_enemy_zoc(self.side, to) {
                continue;
            }
            let can_unlimber =
                is_gun && unlimbering.at(to).has(slot) && exposure.is_exposed(self, to);
            let mut add = |ending| {
                let is_limbered = is_gun && ending == Ending::Halt;
                let progress = self.station(slot, to, is_limbered) - before;
                marches.push(March {
                    to,
                    ending,
                    progress,
                    merit: progress + exposure.call(self, slot, to),
                    danger: exposure.danger(self, slot, to, is_limbered),
                });
            };
            let has_room = to != from && self.field.room(to) > 0;
            let unlimbers_here = to == from && army.status.limbered.has(slot);
            if can_unlimber && (has_room || unlimbers_here) {
                add(Ending::Unlimber);
            } else if has_room {
                add(Ending::Halt);
            }
        }
        marches
    }

    /// Tries the most promising hexes, by a bold measure and a careful one in turn.
    fn best_march(&mut self, marcher: Marcher, exposure: &Exposure) -> Option<(f32, March)> {
        let Marcher { slot, mut marches } = marcher;
        let mut tried = Vec::new();
        let shares = [BOLD_SHARE_OF_DANGER, 1.0].into_iter().cycle();
        for share in shares.take(self.setting.skills.hexes_tried) {
            let promises = marches.iter().map(|march| march.promise(share)).zip(0..);
            let Some((_, index)) = best(promises) else {
                break;
            };
            let march = marches.swap_remove(index);
            tried.push((self.gain_by_march(slot, &march), march));
            let is_out_of_harms_way = !exposure.was_found_exposed(march.to);
            if is_out_of_harms_way && tried.len() == 1 && exposure.peril(slot) == 0.0 {
                break;
            }
        }
        best(tried)
    }

    fn gain_by_march(&mut self, slot: Slot, march: &March) -> f32 {
        self.trial(|judge| {
            judge.field.march(judge.side, slot, march.to);
            let army = &mut judge.field.armies[judge.side];
            let is_limbered = army.guns.has(slot) && march.ending != Ending::Unlimber;
            army.status.limbered.set(slot, is_limbered);
            judge.gain()
        })
    }
}
