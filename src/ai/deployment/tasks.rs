//! The places to take or to keep, under either rule set: what each is worth and what it needs.

use crate::{
    ai::{
        lookups::{enemy_base, objectives_to_take, terrain_factor},
        prizes::{Aim, Prize, is_about_ground, prizes},
        skills::Skills,
    },
    knowledge::SideView,
    model::{Hex, RuleSet},
};

/// The turns of march that are counted from a hex with no way to a task: worse than any real way.
pub const TURNS_IF_UNREACHABLE: f32 = 99.0;

/// An unseen garrison, in typical units.
const GARRISON: f32 = 1.3;
/// What a point to be won is worth beside one to be kept.
const WEIGHT_OF_GAINS: f32 = 1.4;
/// Under the WEGO rules a veteran prizes attacks this much more, and guards with this much less.
const VETERANS_BOLDNESS: f32 = 1.3;
/// The power wanted for each point of the enemy's, to take a place and to keep one.
const ODDS_TO_TAKE: f32 = 2.1;
const ODDS_TO_KEEP: f32 = 0.9;
/// Enemies within this many hexes of a place guard it, would defend it, or could attack it.
const GUARDING_RADIUS: u32 = 4;
const DEFENDING_RADIUS: u32 = 3;
const ATTACKING_RADIUS: u32 = 6;
/// The guard that any objective wants, in typical units.
const GUARD: f32 = 0.35;

/// Under fog, an enemy objective counts as an enemy this many hexes beyond it.
const SUSPECTED_DISTANCE: u32 = 5;
/// How far off the enemy is taken to be when there is no sign of it, with fog and without.
const DISTANCE_IF_UNSEEN: u32 = 9;
const DISTANCE_IF_ABSENT: u32 = 99;
/// The risk to an objective starts above certainty, so that it is full for the first few hexes.
const RISK_AT_NO_DISTANCE: f32 = 1.3;
/// The hexes over which the risk falls by a whole certainty, and the least that it falls to.
const RISK_FADES_OVER: f32 = 14.0;
const LEAST_RISK: f32 = 0.04;
/// The risk that an untrained commander sees until the enemy is near: next to none.
const UNNOTICED_RISK: f32 = 0.001;

/// With no objectives, about this many enemies are picked out to be attacked.
const MOST_HUNTS: usize = 8;
/// What each is worth in victory points, and the power wanted for each point of the enemy's.
const WORTH_OF_A_HUNT: f32 = 3.0;
const ODDS_TO_HUNT: f32 = 2.0;

/// A place to take or to keep.
#[derive(Clone, Copy, Debug)]
pub struct Task {
    pub at: Hex,
    /// The victory points that hang on it.
    pub worth: f32,
    /// The power that would probably do it.
    pub need: f32,
    pub is_ours: bool,
    /// An enemy is believed to be near it.
    pub is_guarded: bool,
}

/// A task for each of the [`prizes`] in their order and then, if no ground scores, for some of the
/// enemy's units. `enemies` are those believed in, with their power, and `typical_power` is that of
/// one of our own units.
pub fn tasks(
    view: &SideView,
    enemies: &[(Hex, f32)],
    typical_power: f32,
    skills: Skills,
) -> Vec<Task> {
    let survey = Survey {
        view,
        enemies,
        typical_power,
        skills,
    };
    let mut tasks = Vec::new();
    for prize in prizes(view) {
        if prize.aim == Aim::Exit {
            tasks.push(survey.to_leave_by(&prize));
        } else if prize.holder == Some(view.side) {
            tasks.push(survey.to_keep(&prize));
        } else {
            tasks.push(survey.to_take(&prize));
        }
    }
    if !is_about_ground(view) {
        tasks.extend(survey.hunts());
    }
    tasks
}

/// What the tasks are worked out from.
struct Survey<'a> {
    view: &'a SideView,
    enemies: &'a [(Hex, f32)],
    typical_power: f32,
    skills: Skills,
}

impl Survey<'_> {
    /// Every unit that leaves scores alike, so an exit has use for the whole army.
    fn to_leave_by(&self, prize: &Prize) -> Task {
        let army = self.view.on_map().count().max(1) as f32 * self.typical_power;
        Task {
            need: army,
            is_guarded: false,
            ..self.to_take(prize)
        }
    }

    fn to_take(&self, prize: &Prize) -> Task {
        let at = prize.at;
        let is_suspect = self.suspects_a_garrison(prize);
        let garrison = if is_suspect {
            GARRISON * self.typical_power * terrain_factor(&self.view.setup, at)
        } else {
            0.0
        };
        let defenders = self.enemy_power_near(at, DEFENDING_RADIUS).max(garrison);
        Task {
            at,
            worth: prize.worth() * WEIGHT_OF_GAINS * self.boldness(),
            need: self.typical_power + ODDS_TO_TAKE * defenders,
            is_ours: false,
            is_guarded: self.is_guarded(at) || is_suspect,
        }
    }

    /// Under fog, what the enemy holds is taken to have a garrison.
    fn suspects_a_garrison(&self, prize: &Prize) -> bool {
        self.view.setup.fog && self.skills.is_veteran && prize.holder.is_some()
    }

    fn to_keep(&self, prize: &Prize) -> Task {
        let at = prize.at;
        let is_guarded = self.is_guarded(at);
        let risk = if self.skills.is_trained || is_guarded {
            let faded = self.distance_to_enemy(at) as f32 / RISK_FADES_OVER;
            (RISK_AT_NO_DISTANCE - faded).clamp(LEAST_RISK, 1.0)
        } else {
            UNNOTICED_RISK
        };
        let attackers = self.enemy_power_near(at, ATTACKING_RADIUS);
        Task {
            at,
            worth: prize.worth() * risk,
            need: GUARD * self.typical_power + ODDS_TO_KEEP / self.boldness() * attackers,
            is_ours: true,
            is_guarded,
        }
    }

    fn distance_to_enemy(&self, at: Hex) -> u32 {
        let known = self.enemies.iter().map(|(hex, _)| hex.distance(at));
        if !self.view.setup.fog {
            return known.min().unwrap_or(DISTANCE_IF_ABSENT);
        }
        let suspected =
            objectives_to_take(self.view).map(|hex| hex.distance(at) + SUSPECTED_DISTANCE);
        known.chain(suspected).min().unwrap_or(DISTANCE_IF_UNSEEN)
    }

    /// With no objectives, the army goes for the enemy, or else for where it probably is.
    fn hunts(&self) -> Vec<Task> {
        if self.enemies.is_empty() {
            return vec![self.hunt(enemy_base(self.view))];
        }
        let spacing = self.enemies.len() / MOST_HUNTS + 1;
        let picked = self.enemies.iter().step_by(spacing);
        picked.map(|&(at, _)| self.hunt(at)).collect()
    }

    fn hunt(&self, at: Hex) -> Task {
        Task {
            at,
            worth: WORTH_OF_A_HUNT,
            need: self.typical_power + ODDS_TO_HUNT * self.enemy_power_near(at, GUARDING_RADIUS),
            is_ours: false,
            is_guarded: false,
        }
    }

    fn boldness(&self) -> f32 {
        match self.view.setup.rules {
            RuleSet::Wego if self.skills.is_veteran => VETERANS_BOLDNESS,
            RuleSet::Wego | RuleSet::Reactive(_) => 1.0,
        }
    }

    fn is_guarded(&self, at: Hex) -> bool {
        self.enemy_power_near(at, GUARDING_RADIUS) > 0.0
    }

    /// Each enemy counts less with distance, and not at all beyond `radius`.
    fn enemy_power_near(&self, at: Hex, radius: u32) -> f32 {
        let shares = self.enemies.iter().map(|&(hex, power)| {
            let nearness = 1.0 - hex.distance(at) as f32 / (radius + 1) as f32;
            power * nearness.max(0.0)
        });
        shares.sum()
    }
}
