//! Where units stand when they are not attacking.

use super::assessment::{Assessment, Mover, presence_at, strength};
use crate::{
    ai::{
        ranking::{best, sort_highest_first},
        tasks::TURNS_IF_UNREACHABLE,
    },
    model::{Dir, Hex, Kind, Unit, reactive::Move},
};

/// With lookahead: the hexes tried for a unit, and how much worse than its own they may first seem.
const HEXES_COMPARED: usize = 5;
const SLACK: f32 = 0.15;
/// A move that gains fewer victory points is not made.
const LEAST_MOVE_GAIN: f32 = 0.03;
/// The merit of waiting off the map: so low that almost any hex is better.
const MERIT_OFF_THE_MAP: f32 = -9.0;
/// Entering the map gains no more than this, so that urgent moves come before it.
const MOST_GAIN_BY_ENTERING: f32 = 0.5;

/// The share of an objective's worth that standing on it secures.
const HOLD_ON_A_PRIZE: f32 = 0.55;
/// The same if it is ours and no enemy is near, when it hardly needs a garrison.
const HOLD_ON_A_SAFE_PRIZE: f32 = 0.03;
/// For each point of strength, in victory points: a turn nearer its task, and a target for guns.
const TURN_OF_MARCH: f32 = 0.13;
const TARGET_IN_RANGE: f32 = 0.074;
/// A defender within this many turns of its task is near enough.
const TURNS_NEAR_ENOUGH: f32 = 0.35;
/// Against the enemy's presence: a stack's own strength, and that of its friends around.
const WEIGHT_OF_OWN_STRENGTH: f32 = 1.5;
const WEIGHT_OF_HELP: f32 = 0.34;
/// The share of the danger that each covered side takes away, for a veteran and for others.
const VETERANS_FLANK_COVER: f32 = 0.16;
const NOVICES_FLANK_COVER: f32 = 0.08;
/// For each point of its strength: what a shaken unit risks in contact, where it cannot hit back.
const COST_OF_CONTACT_WHEN_SHAKEN: f32 = 0.35;
/// What danger counts for to a shaken unit, beside what it does to another.
const FEAR_WHEN_SHAKEN: f32 = 2.0;
/// The attackers that a hex is expected to draw, of which those that come from below are weaker.
const ATTACKERS_EXPECTED: f32 = 2.0;

/// The hexes out of contact that a unit could go to.
struct Destinations<'a> {
    unit: &'a Unit,
    /// What it would gain by each, the best first.
    gains: Vec<(f32, Hex)>,
}

impl<'a> Assessment<'a> {
    /// The move that does most good while keeping out of contact, with its gain. Looking ahead is
    /// slow, so the units are tried from the most promising until one has a move worth making.
    pub fn best_deployment(&self) -> Option<(f32, Move)> {
        let mut ranked: Vec<(f32, Destinations)> = self
            .movers
            .iter()
            .filter_map(|mover| self.destinations(mover))
            .collect();
        sort_highest_first(&mut ranked);
        let least_promise = match self.lookahead {
            Some(_) => -SLACK,
            None => 0.0,
        };
        for (promise, destinations) in ranked {
            if promise > least_promise
                && let Some(deployment) = self.deployment(&destinations, promise)
            {
                return Some(deployment);
            }
        }
        None
    }

    /// A unit's destinations, and what the best of them promises.
    fn destinations(&self, mover: &Mover<'a>) -> Option<(f32, Destinations<'a>)> {
        let unit = mover.unit;
        let merit_now = match unit.at() {
            Some(at) => self.merit(unit, at),
            None => MERIT_OFF_THE_MAP,
        };
        let mut gains = Vec::new();
        for &hex in &mover.stops {
            if !self.board.in_enemy_zoc(self.side, hex) {
                gains.push((self.merit(unit, hex) - merit_now, hex));
            }
        }
        sort_highest_first(&mut gains);
        let &(mut promise, _) = gains.first()?;
        if unit.at().is_none() {
            promise = promise.min(MOST_GAIN_BY_ENTERING);
        }
        Some((promise, Destinations { unit, gains }))
    }

    /// A unit's best move once the enemy's reply is counted, if it is worth making.
    fn deployment(&self, destinations: &Destinations, promise: f32) -> Option<(f32, Move)> {
        let unit = destinations.unit;
        let compared = match self.lookahead {
            Some(_) => HEXES_COMPARED,
            None => 1,
        };
        let hexes = destinations.gains.iter().take(compared);
        let after_reply = hexes.map(|&(gain, hex)| (gain - self.added_danger(&[(unit, hex)]), hex));
        let (gain, to) = best(after_reply)?;
        let gain = if unit.at().is_some() { gain } else { promise };
        if gain > LEAST_MOVE_GAIN {
            Some((gain, self.move_to(unit, to)?))
        } else {
            None
        }
    }

    /// Guns stay limbered, and so go further next time, until the enemy is near.
    pub fn move_to(&self, unit: &Unit, to: Hex) -> Option<Move> {
        let is_gun = unit.kind() == Kind::Artillery;
        let mut path = self.board.reach(unit, is_gun)?.path_to(to)?;
        // A path leaves out the hex that a unit is in, but not the one that it enters the map by.
        if unit.at().is_some() {
            path.remove(0);
        }
        Some(Move {
            limber: is_gun && !unit.limbered,
            unlimber: is_gun && self.is_enemy_near(to),
            ..Move::along(unit.id, path)
        })
    }

    pub fn gain_by_moving(&self, unit: &Unit, to: Hex) -> f32 {
        match unit.at() {
            Some(at) => self.merit(unit, to) - self.merit(unit, at),
            None => 0.0,
        }
    }

    /// How good a hex is for a unit, in victory points.
    pub fn merit(&self, unit: &Unit, hex: Hex) -> f32 {
        let stacked = self.friends_strength(unit, hex);
        let mut merit = 0.0;
        if stacked == 0.0 {
            merit += self.worth_of_holding(hex);
        }
        if let Some(&task) = self.task_of.get(&unit.id) {
            merit -= strength(unit) * TURN_OF_MARCH * self.turns_to_go(task, unit, hex);
        }
        let enemy_is_finished = self.turns_left <= 1.0 && self.board.round.done[self.side.enemy()];
        if enemy_is_finished || !self.is_enemy_near(hex) {
            return merit;
        }
        if unit.kind() == Kind::Artillery && self.has_enemy_in_range(hex) {
            merit += strength(unit) * TARGET_IN_RANGE;
        }
        if self.board.is_shaken(unit) {
            merit -= self.risk_when_shaken(unit, hex, stacked);
        } else if self.skills.is_trained {
            merit -= self.expected_loss(unit, hex, stacked);
        }
        merit
    }

    /// Even an untrained commander keeps such a unit out of harm's way.
    fn risk_when_shaken(&self, unit: &Unit, hex: Hex, stacked: f32) -> f32 {
        let mut risk = FEAR_WHEN_SHAKEN * self.expected_loss(unit, hex, stacked);
        if self.board.in_enemy_zoc(self.side, hex) {
            risk += COST_OF_CONTACT_WHEN_SHAKEN * strength(unit);
        }
        risk
    }

    /// The strength of the unit's friends in a hex.
    fn friends_strength(&self, unit: &Unit, hex: Hex) -> f32 {
        let stack = self.board.stack(hex).iter();
        stack
            .filter(|other| other.side() == self.side && other.id != unit.id)
            .map(|friend| strength(friend))
            .sum()
    }

    pub fn worth_of_holding(&self, hex: Hex) -> f32 {
        let Some(prize) = self.prizes.get(&hex) else {
            return 0.0;
        };
        let is_ours = self.tasks.iter().any(|task| task.at == hex && task.is_ours);
        if is_ours && !self.is_enemy_near(hex) {
            prize * HOLD_ON_A_SAFE_PRIZE
        } else {
            prize * HOLD_ON_A_PRIZE
        }
    }

    fn turns_to_go(&self, task: usize, unit: &Unit, from: Hex) -> f32 {
        let turns = self.turns_to(task, unit, from);
        let turns = turns.unwrap_or(TURNS_IF_UNREACHABLE);
        if self.tasks[task].is_ours {
            (turns - TURNS_NEAR_ENOUGH).max(0.0)
        } else {
            turns
        }
    }

    fn has_enemy_in_range(&self, hex: Hex) -> bool {
        let range = u32::from(self.board.gun_range());
        hex.within(range)
            .any(|near| self.holds_enemy(near) && !self.is_dead_ground(hex, near))
    }

    /// On flat ground a gun is seldom masked for long, so the line is not traced.
    fn is_dead_ground(&self, from: Hex, target: Hex) -> bool {
        self.board.setup.map.has_heights() && !self.board.has_line_of_fire(from, target)
    }

    /// The strength that attackers can be expected to lose by climbing to a hex.
    fn worth_of_height(&self, hex: Hex) -> f32 {
        let map = &self.board.setup.map;
        if !map.has_heights() {
            return 0.0;
        }
        let approaches = self.board.touching(hex);
        let climbs = approaches.filter(|&from| map.height(from) < map.height(hex));
        let share = climbs.count() as f32 / Dir::ALL.len() as f32;
        ATTACKERS_EXPECTED * share * f32::from(self.board.rules.tables.uphill)
    }

    /// What a unit stands to lose in a hex, where it has friends of `stacked` strength.
    fn expected_loss(&self, unit: &Unit, hex: Hex, stacked: f32) -> f32 {
        let own = strength(unit);
        let own_presence = match unit.at() {
            Some(at) => own * presence_at(at.distance(hex)),
            None => 0.0,
        };
        let help = (self.presence[self.side][hex] - own_presence).max(0.0);
        let mut defence = own + stacked;
        if self.board.doubles_defence(hex) {
            defence *= 2.0;
        }
        defence += self.worth_of_height(hex);
        let enemy = self.presence[self.side.enemy()][hex];
        let beaten = enemy / (enemy + WEIGHT_OF_OWN_STRENGTH * defence + WEIGHT_OF_HELP * help);
        own * beaten * beaten * self.exposure(unit, hex) * self.cost_of_losses[self.side]
    }

    /// A unit is lost when it is beaten with no way back, and friends on its flanks keep that open.
    fn exposure(&self, unit: &Unit, hex: Hex) -> f32 {
        let flanks = self.board.touching(hex);
        let covered = flanks.filter(|&flank| self.is_covered(unit, hex, flank));
        let cover = if self.skills.is_veteran {
            VETERANS_FLANK_COVER
        } else {
            NOVICES_FLANK_COVER
        };
        self.caution * (1.0 - cover * covered.count() as f32)
    }

    /// Whether a unit in `hex` has a friend in or beside a neighbouring hex.
    fn is_covered(&self, unit: &Unit, hex: Hex, flank: Hex) -> bool {
        let mut beside = self.board.touching(flank);
        self.friends_strength(unit, flank) > 0.0
            || beside.any(|far| far != hex && self.friends_strength(unit, far) > 0.0)
    }
}
