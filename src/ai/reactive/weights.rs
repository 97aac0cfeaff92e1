//! What each weight means. Their values are in `assets/computer`.

use serde::{Deserialize, Serialize};

/// Gains and costs are in victory points.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ReactiveWeights {
    // Units
    /// What each point of a unit is worth beyond its score, with the whole game to come.
    pub use_of_strength: f32,
    /// The same for the unit itself, which has a zone of control whatever its strength.
    pub use_of_a_unit: f32,
    /// What a formation's being shaken costs, for each point of its survivors.
    pub shaken_formation: f32,
    /// What an army's breaking costs, for each point of its printed strength.
    pub broken_army: f32,
    /// What each point of a shaken unit risks in contact, where it cannot hit back.
    pub contact_when_shaken: f32,
    /// What each point of a reinforcement gains by being on the map.
    pub entering: f32,
    /// What each point of a deployed battery gains by having a target.
    pub guns_in_range: f32,
    /// The same for having the enemy near, but no target.
    pub guns_nearly_in_range: f32,

    // Fights, as first estimated
    /// What driving the enemy from any hex is worth.
    pub ground_won: f32,
    /// What a side loses for each point of loss that it is asked for.
    pub overpayment: f32,
    /// The share of a place's worth that guns earn by clearing it.
    pub prize_by_fire: f32,
    /// The share of their defence that counts, for other enemies that an attacker touches.
    pub other_foes: f32,
    /// What each move in a threatened assault takes from its gain.
    pub cost_of_a_move: f32,
    /// The share of the harm that a stack threatens, which an assault on it may spare us.
    pub relief: f32,
    /// The share of the enemy's gain that counts in picking hexes to be scored.
    pub rough_fear: f32,

    // Threats
    /// The share that counts of what the enemy could gain in this turn.
    pub their_chances_now: f32,
    /// The same for the next turn.
    pub their_chances_next: f32,
    /// The share that counts of what we could gain in this turn, from stacks that are in contact.
    pub our_chances_now: f32,
    /// The same for the next turn, from any stack.
    pub our_chances_next: f32,
    /// The share that counts of the loss from a bad fight that is owed in this turn.
    pub owed_now: f32,
    /// The same for the next turn.
    pub owed_next: f32,
    /// The share that counts of the lesser, where a hex is threatened in both turns.
    pub second_chance: f32,
    /// The share that counts of a threat whose units are all needed for a greater one.
    pub shared_units: f32,
    /// The chance that we do not spoil an enemy assault between two of its moves.
    pub unanswered_by_us: f32,
    /// The chance that the enemy does not spoil ours.
    pub unanswered_by_them: f32,
    /// The share of that chance that is left when our stack can attack the first unit to come up.
    pub unparried_by_us: f32,
    /// The same for his.
    pub unparried_by_them: f32,
    /// The share that counts of our chances against a stack, once he has spoilt an assault on it.
    pub after_spoiling: f32,
    /// How much more a side's threats count when it is sure of the next turn's initiative.
    pub first_go: f32,
    /// The share that counts of a threat that must wait out a night.
    pub after_a_night: f32,
    /// How much less the next turn is feared while all our units have still to move.
    pub help_to_come: f32,
    /// The chance of keeping an empty place that has to be entered in contact.
    pub contested_place: f32,

    // The score and the clock
    /// The share of a place's points that it is worth with the whole game to go.
    pub early_ground: f32,
    /// The lead that is half as good as any, as a share of both armies' strength.
    pub wide_margin: f32,
    /// How much less the score matters with the whole game to go.
    pub time_in_hand: f32,
    /// How much more the enemy is feared when the game is as good as won.
    pub prudence: f32,
    /// How much less he is feared when it is as good as lost.
    pub daring: f32,
    /// How much more a bad result of our own fight counts than a good one, with the score level.
    pub caution: f32,
    /// How much that rises when the game is as good as won, and falls when it is as good as lost.
    pub risk: f32,
    /// How much more a march is worth then.
    pub drive: f32,

    // The campaign
    /// What each point of a unit gains by being a turn nearer to its task.
    pub march: f32,
    /// The share of its stake in the task that it also gains, when it has no turn to spare.
    pub haste: f32,
    /// The turns of march within which a unit guards a place.
    pub near_enough: f32,
    /// The strength for each point of the enemy's that gives an even chance of taking a place.
    pub odds_to_take: f32,
    /// The same for keeping one.
    pub odds_to_keep: f32,
    /// What a point to be kept is worth beside one to be won.
    pub keeping: f32,
    /// The share of its defence that a garrison counts for again.
    pub garrison: f32,
    /// The enemy strength that gives him an even chance of getting a place that is left open.
    pub even_risk: f32,
    /// How fast our units count for less at a place with the march to it.
    pub our_distance: f32,
    /// The same for the enemy's.
    pub their_distance: f32,
    /// The most places that an enemy counts at in full.
    pub their_ubiquity: f32,
    /// How much less a task is wanted for each turn of march to it.
    pub nearest_first: f32,
    /// The MP that a hex in an enemy zone of control is taken to add to a march.
    pub delay_by_the_enemy: f32,
    /// What an enemy stack is worth as a task, when there is no place to take.
    pub hunt: f32,

    // What to do first
    /// An attack that gains less is not made.
    pub least_attack_gain: f32,
    /// The same for a march.
    pub least_march_gain: f32,
    /// What using up a unit's move in an assault costs.
    pub cost_of_joining: f32,
    /// How much sooner a fight that is owed comes than another that gains as much.
    pub debt: f32,
    /// How much later an assault comes while the enemy has units left to answer it.
    pub patience: f32,
    /// What each point of a unit that could attack is worth while it has not moved.
    pub reserve: f32,
    /// The share of a march's progress that counts towards making it first.
    pub urgency_of_marching: f32,
    /// The most that is given up for a move that puts off being Done.
    pub marking_time: f32,
    /// A go that gains less than this waits for a pass.
    pub passing: f32,
    /// The most that chance adds to a go's priority, so that no two games open alike.
    pub whim: f32,
}
