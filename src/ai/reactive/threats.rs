//! What a side stands to gain by its best attacks, in this turn and the next.

use enum_map::{EnumMap, enum_map};

use super::{
    assaults::{self, Assault, Means},
    field::Field,
    ground::Cell,
    group::Group,
    reach::Reach,
    setting::{Place, When},
    target::{Ring, Target},
};
use crate::model::Side;

/// The best that a side can do against one hex.
#[derive(Clone, Copy, Default)]
pub struct Threat {
    /// What it counts for in the score. An attack that is owed may count for less than nothing.
    pub value: f32,
    pub assault: Assault,
    /// All the units that could take part.
    pub involved: Group,
}

/// How far a side's threats are to be believed.
pub struct Menace {
    side: Side,
    means: EnumMap<When, Means>,
    /// The share of a gain that counts, for a fight and for walking into an empty place.
    by_fight: EnumMap<When, f32>,
    by_march: EnumMap<When, f32>,
}

impl Menace {
    pub fn new(field: &Field, side: Side) -> Self {
        let setting = field.setting;
        let calendar = &setting.board.setup.calendar;
        let by_march = EnumMap::from_fn(|when| belief(field, side, when));
        let turn = setting.board.turn;
        let by_fight = enum_map! {
            When::Now if calendar.is_night(turn) => 0.0,
            When::Next if calendar.is_night(turn.saturating_add(1)) => {
                by_march[When::Next] * setting.weights.after_a_night
            }
            when => by_march[when],
        };
        let most_moves = if side == setting.side {
            setting.skills.most_moves.min(3)
        } else {
            setting.skills.most_moves_feared
        };
        Self {
            side,
            means: EnumMap::from_fn(|when| Means {
                when,
                units: Group::ALL,
                posts: Ring::MAX,
                most_moves: most_moves.min(setting.moves_left(side, when)),
                unanswered: 1.0,
            }),
            by_fight,
            by_march,
        }
    }

    pub fn against_stack(&self, field: &Field, reach: &Reach, cell: Cell) -> Threat {
        let target = Target::survey(field, reach, self.side, cell);
        let standing = target.standing();
        let involved = standing | target.comers() | target.guns;
        if involved.is_empty() {
            return Threat::default();
        }
        let army = &field.armies[self.side];
        let owes_now = standing.meets(army.status.owing & army.fighters(When::Now));
        // Our chances against a stack that is free to go are left out. They would be lost by any
        // other use of our units, which would then never be made.
        let is_fleeting =
            self.side == field.setting.side && !field.in_enemy_zoc(self.side.enemy(), cell);
        let now = if is_fleeting {
            Threat::default()
        } else {
            self.best(field, &target, When::Now, owes_now)
        };
        let owes_next = !standing.is_empty() && !owes_now;
        let next = self.best(field, &target, When::Next, owes_next);
        Threat {
            involved,
            ..combined(field, now, next)
        }
    }

    fn best(&self, field: &Field, target: &Target, when: When, is_owed: bool) -> Threat {
        let belief = self.by_fight[when];
        if belief == 0.0 {
            return Threat::default();
        }
        let mut best = Assault::default();
        let mut best_gain = if is_owed { f32::MIN } else { 0.0 };
        let means = Means {
            unanswered: unanswered(field, target.cell, when),
            ..self.means[when]
        };
        assaults::plan(field, target, means, |assault| {
            if assault.gain > best_gain {
                best_gain = assault.gain;
                best = *assault;
            }
        });
        // A loss that cannot be avoided is as likely for either side.
        let belief = match when {
            When::Now if best.gain < 0.0 => field.setting.weights.owed_now,
            When::Next if best.gain < 0.0 => field.setting.weights.owed_next,
            When::Now | When::Next => belief,
        };
        Threat {
            value: belief * best.gain,
            assault: best,
            involved: Group::NONE,
        }
    }

    /// For a place that nobody stands in.
    pub fn against_place(&self, field: &Field, reach: &Reach, place: &Place) -> Option<Threat> {
        let comers = reach.at(self.side, place.cell);
        if comers.is_empty() || place.holder == Some(self.side) {
            return None;
        }
        let mut share = if place.holder.is_some() { 2.0 } else { 1.0 };
        if field.in_enemy_zoc(self.side, place.cell) {
            share *= field.setting.weights.contested_place;
        }
        let seizure = |when: When| {
            let is_fleeting = when == When::Now && self.side == field.setting.side;
            if is_fleeting || self.means[when].most_moves == 0 {
                return None;
            }
            let slot = (comers & field.armies[self.side].unmoved(when)).weakest()?;
            let gain = share * place.worth_held[when];
            Some(Threat {
                value: self.by_march[when] * gain,
                assault: Assault::unopposed(slot, place.cell, gain),
                involved: comers,
            })
        };
        let now = seizure(When::Now).unwrap_or_default();
        let next = seizure(When::Next).unwrap_or_default();
        Some(combined(field, now, next))
    }
}

/// A stack can be lost only once, so the lesser of two chances adds little.
fn combined(field: &Field, now: Threat, next: Threat) -> Threat {
    let mut greater = now;
    let mut lesser = next;
    if next.value.abs() > now.value.abs() {
        std::mem::swap(&mut greater, &mut lesser);
    }
    if greater.value > 0.0 && lesser.value > 0.0 {
        lesser.value *= field.setting.weights.second_chance;
    }
    greater.value += lesser.value;
    greater
}

/// The sum of a side's threats. Those that need the same units cannot all be carried out.
pub fn total(threats: &mut [Threat], shared_units: f32) -> f32 {
    threats.sort_by(|one, other| other.value.abs().total_cmp(&one.value.abs()));
    let mut used = Group::NONE;
    let mut used_twice = Group::NONE;
    let mut total = 0.0;
    for threat in threats {
        let units = threat.assault.units;
        let left = |taken: Group| {
            let share = (units & taken).len() as f32 / units.len().max(1) as f32;
            1.0 - share * (1.0 - shared_units)
        };
        total += threat.value * left(used) * left(used_twice);
        used_twice |= used & units;
        used |= units;
    }
    total
}

fn belief(field: &Field, side: Side, when: When) -> f32 {
    let setting = field.setting;
    let weights = setting.weights;
    if !setting.can_act(side, when) || (when == When::Next && !setting.skills.looks_ahead) {
        return 0.0;
    }
    let is_ours = side == setting.side;
    let mut belief = match when {
        When::Now if is_ours => weights.our_chances_now,
        When::Next if is_ours => weights.our_chances_next,
        When::Now => weights.their_chances_now,
        When::Next => weights.their_chances_next,
    };
    let board = setting.board;
    let next_turn = board.turn.saturating_add(1);
    if when == When::Next && !board.rules.tables.is_initiative_turn(next_turn) {
        if board.round.initiative == side {
            belief *= weights.first_go;
        } else {
            belief /= weights.first_go;
        }
    }
    if !is_ours {
        belief *= (1.0 + weights.prudence * setting.ease) / (1.0 + weights.daring * setting.need);
        if when == When::Next {
            belief /= 1.0 + weights.help_to_come * share_unmoved(field, setting.side);
        }
    }
    belief
}

fn share_unmoved(field: &Field, side: Side) -> f32 {
    let status = &field.armies[side].status;
    let all = status
        .on_map
        .len()
        .min(field.setting.moves_left(side, When::Next));
    goes_in_hand(field, side).min(all) as f32 / all.max(1) as f32
}

/// About how many more goes a side can take in this turn.
pub fn goes_in_hand(field: &Field, side: Side) -> usize {
    if !field.setting.can_act(side, When::Now) {
        return 0;
    }
    let army = &field.armies[side];
    let fresh = (army.status.fresh - army.fixed).len();
    fresh.min(field.setting.moves_left(side, When::Now))
}

/// The chance that the owner of a stack does not spoil an assault on it between two of its moves.
///
/// His surest way is to attack the first unit that comes up, since a retreat by either side ends
/// the contact. A side that has run out of goes can do nothing.
pub fn unanswered(field: &Field, stack: Cell, when: When) -> f32 {
    let weights = field.setting.weights;
    let Some(defender) = field.spots[stack].holder else {
        return 1.0;
    };
    let is_ours = defender == field.setting.side;
    let mut chance = if is_ours {
        weights.unanswered_by_us
    } else {
        weights.unanswered_by_them
    };
    if field.spots[stack]
        .units
        .meets(field.armies[defender].fighters(when))
    {
        chance *= if is_ours {
            weights.unparried_by_us
        } else {
            weights.unparried_by_them
        };
    }
    let chance = chance.min(1.0);
    match when {
        When::Now => chance + (1.0 - chance) / (1 + goes_in_hand(field, defender)) as f32,
        When::Next => chance,
    }
}
