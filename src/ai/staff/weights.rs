//! What each of the WEGO weights means. Their values are in `assets/computer/wego.ron`.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WegoWeights {
    // The enemy.
    /// A hex that is merely detected, in typical units of our own.
    pub blip: f32,
    /// The chance that a known enemy has dug in since its last battle.
    pub dug_in_since: f32,
    /// The chance that any other is dug in.
    pub dug_in_unstudied: f32,
    /// The odds that a ghost has gone, each turn.
    pub ghost_leaves: f32,
    /// The same for one that was dug in, or on an objective.
    pub settled_ghost_leaves: f32,
    /// How far an enemy threatens, in turns of march.
    pub threat_horizon: f32,
    /// The share of his attack that counts there, before it falls with distance.
    pub threat_in_reach: f32,
    /// The share of the enemy's garrison of a place that is expected to come out of it.
    pub garrison_sallies: f32,
    /// The same for any troops that are known to be dug in.
    pub entrenched_sallies: f32,
    /// The fire that goes with an attack, as a share of it.
    pub unseen_fire: f32,
    /// The most of that, in typical units.
    pub most_unseen_fire: f32,
    /// The fire that is expected in defence of a hex, in typical units.
    pub their_defensive_fire: f32,
    /// The MP that a typical enemy in the way is counted as.
    pub delay_per_unit: f32,
    /// The most for one hex.
    pub most_delay: f32,
    /// The MP for a hex in his zone of control.
    pub delay_beside_enemy: f32,
    /// The share of those that counts under a player's intent.
    pub delay_under_intent: f32,
    /// The MP that are worth marching to avoid mines.
    pub detour_for_mines: f32,
    /// The MP that a new crossing must save.
    pub worth_bridging: f32,
    /// The threat, in typical units, at which a hex of the front most needs covering.
    pub full_pressure: f32,
    /// What a hex of the front needs with no threat, beside that.
    pub quiet_front: f32,

    // The score and the clock.
    /// The share of a place's points that holding it earns with the whole game to go.
    pub early_worth: f32,
    /// What strength is worth beyond its points, for the turns that it can still fight.
    pub strength_later: f32,
    /// The share of all places' points that is a clear lead.
    pub clear_lead: f32,
    /// What places to take gain in worth when it is far behind at the end.
    pub when_behind: f32,
    /// What places to keep gain when it is far ahead.
    pub when_ahead: f32,
    /// What being bold multiplies the worth of ground by. Being careful divides.
    pub bold_aggression: f32,
    /// The same for time.
    pub bold_urgency: f32,
    /// The same for danger.
    pub bold_caution: f32,
    /// The points by which another boldness must do better in rehearsal.
    pub first_thought: f32,
    /// The most that chance adds to a need's worth, as a share, so that no two games open alike.
    pub whim: f32,

    // The general's needs.
    /// What a point to be won is worth beside one to be kept.
    pub place_to_take: f32,
    /// What that is multiplied by if nobody holds the place.
    pub place_unclaimed: f32,
    /// What such a place gains in worth if it is as near to the enemy as to us.
    pub close_race: f32,
    /// The typical units more that it then wants.
    pub troops_for_a_race: f32,
    /// The hexes nearer to one side at which those are halved.
    pub clear_start: f32,
    /// How much less it is worth for each such distance that the enemy is nearer.
    pub lost_race: f32,
    /// The power that any place to take wants, in typical units.
    pub least_to_take: f32,
    /// The power that it wants for each point of its defence.
    pub odds_to_take: f32,
    /// An unseen garrison of an enemy's place, in typical units.
    pub unseen_garrison: f32,
    /// The same for a place that nobody held.
    pub unseen_first_comers: f32,
    /// The share of the enemy near a place that would defend it.
    pub defenders_around: f32,
    /// How far our guns and aircraft lessen the troops that an attack wants.
    pub fire_in_attacks: f32,
    /// What the main effort gains in worth.
    pub main_effort: f32,
    /// The guard that any place of ours wants, in typical units.
    pub least_to_keep: f32,
    /// The power that it wants for each point of the enemy's near it.
    pub odds_to_keep: f32,
    /// The risk to a place that the enemy touches.
    pub risk_at_the_front: f32,
    /// The hexes from him at which that is halved.
    pub risk_halves_at: f32,
    /// What is added to it by a strong enemy near by that is free to come.
    pub risk_from_attackers: f32,
    /// The risk from an unseen enemy, divided by the turns left.
    pub risk_of_a_late_raid: f32,
    /// The risk to any place.
    pub least_risk: f32,
    /// The most that all those come to.
    pub most_risk_to_a_place: f32,
    /// How much less the risk matters while there is time to take a place back.
    pub retaking: f32,
    /// What an enemy is worth as a task, for each point of his size.
    pub enemy_to_destroy: f32,
    /// The power that this wants for each point of his defence.
    pub odds_to_destroy: f32,
    /// What a hex of the front is worth under full pressure.
    pub front_to_hold: f32,
    /// What it gains for each point of the places that it shields.
    pub places_behind_the_front: f32,
    /// The power that a unit's frontage wants, in typical units.
    pub least_for_a_front: f32,
    /// The power that a sector wants for each point of the enemy's.
    pub odds_for_a_front: f32,
    /// What the reserve is worth, as a share of the greatest fight.
    pub reserve: f32,
    /// The share of the army that it wants.
    pub share_in_reserve: f32,

    // The allotment.
    /// How many times more an attack hangs on being made in strength than on being made at all.
    pub mass_in_attack: f32,
    /// The share of what it wants at which a task with no enemy has half the use for more.
    pub most_out_of_contact: f32,
    /// What a unit with no strength left gains in use as a guard, where there is no enemy.
    pub worn_for_a_guard: f32,
    /// The share of the room before an enemy at which more troops have half their use.
    pub most_at_a_gate: f32,
    /// The odds that troops in all that room must make, to have their full use.
    pub odds_worth_a_gate: f32,
    /// What each turn of marching discounts a unit's use in an attack by.
    pub march_to_attack: f32,
    /// The same on the way to a place that nobody defends.
    pub march_to_occupy: f32,
    /// The same in defence.
    pub march_to_defend: f32,
    /// What is added to those, divided by the turns left.
    pub march_by_the_clock: f32,
    /// What turns of march are multiplied by, to tell whether a unit would be in time.
    pub march_to_spare: f32,
    /// What a unit's use gains if it could be at a place that nobody holds this turn.
    pub there_this_turn: f32,
    /// The turns that an opposed attack adds to its march, to tell whether a unit would be in time.
    pub turns_to_fight: f32,
    /// What a unit's use gains by joining its own formation.
    pub formation_together: f32,
    /// The share of their use that vehicles keep, in a fight for a hex that they cannot enter.
    pub vehicles_kept_out: f32,
    /// What defence counts for beside attack, in troops that are to take a place.
    pub defence_in_attack: f32,
    /// A place's guard splits if each unit has this share of what is wanted.
    pub surplus_to_split_a_guard: f32,
    /// The same in a sector.
    pub surplus_to_split_a_front: f32,
    /// The same on the way to a place that nobody defends.
    pub surplus_to_split_a_march: f32,
    /// The same in an attack.
    pub surplus_to_split_an_attack: f32,
    /// What those shares are divided by in the last turns.
    pub splitting_at_the_end: f32,
    /// The hexes further that guns go to follow their own formation.
    pub pull_of_own_formation: f32,
    /// The same to follow an attack.
    pub pull_of_an_attack: f32,
    /// The same for the square root of the units on a task.
    pub pull_of_a_large_task: f32,
    /// The same for the square root of what an attack is worth.
    pub pull_of_a_great_attack: f32,

    // Battles, in victory points unless they say otherwise.
    /// What the reckoned odds are multiplied by.
    pub trust_in_odds: f32,
    /// How far the true odds may be from them.
    pub spread_of_odds: f32,
    /// How far above even they must be.
    pub margin_of_odds: f32,
    /// What a point of our strength counts for beside one of the enemy's.
    pub our_losses: f32,
    /// The same for a point of our readiness.
    pub our_fatigue: f32,
    /// The same for the strength of his guns and Hqs.
    pub soft_target: f32,
    /// Turning him out of trenches, in points of his strength.
    pub their_trenches: f32,
    /// The same for a rout with no way out.
    pub trapped_rout: f32,
    /// The same for destroying a unit.
    pub kill: f32,
    /// The share of a place's worth that wearing down all of its garrison earns for the turns to come.
    pub wearing_a_garrison: f32,
    /// The odds that a defender ignores a retreat.
    pub defender_holds: f32,
    /// The same in a place.
    pub garrison_holds: f32,
    /// The share of a place's swing that driving its garrison out earns.
    pub place_won: f32,
    /// The share of a task's worth that clearing the way to it earns.
    pub way_cleared: f32,
    /// The same for winning a way off the water.
    pub beach_won: f32,
    /// The same for any other ground.
    pub any_ground_won: f32,
    /// What attacking costs, for each point of size.
    pub turn_spent_attacking: f32,
    /// What it costs more from trenches.
    pub leaving_trenches: f32,
    /// The same for the garrison of a place.
    pub garrison_attacking: f32,
    /// The most risk that troops advance into, other than for a place.
    pub risk_in_advancing: f32,
    /// What a point of fire could earn elsewhere.
    pub price_of_fire: f32,
    /// The same once all troops have their orders.
    pub price_of_spare_fire: f32,
    /// What it costs more from aircraft, which could fly a mission.
    pub price_of_a_flight: f32,
    /// What firing costs a gun that should get away, for each point of size.
    pub gun_in_danger: f32,
    /// The same for one that is a hex further from the enemy.
    pub gun_near_danger: f32,
    /// What defensive fire may save, for each point of size that it covers.
    pub troops_covered: f32,
    /// The same as a share of a place's swing.
    pub place_covered: f32,
    /// The share of those where the enemy is not yet beside the troops.
    pub cover_out_of_contact: f32,
    /// The least odds for an attack off the march.
    pub odds_off_the_march: f32,
    /// The least gain by one, for each point of size.
    pub gain_off_the_march: f32,
    /// The share of the risk in the hex that it takes which counts against that.
    pub risk_off_the_march: f32,
    /// The odds on a typical enemy with which troops fight whatever they run into.
    pub odds_to_storm: f32,
    /// The same on the way into a place on the last turn.
    pub odds_to_storm_at_the_end: f32,
    /// The odds against troops at which they take the stance Withdraw.
    pub odds_to_give_ground: f32,
    /// The strength below which they always do.
    pub strength_to_defend: f32,
    /// The worth of a place, for each point of size in it, at which they take Hold.
    pub worth_to_hold: f32,

    // Closing with the enemy.
    /// The share of the fire in range that counts towards beating a stack.
    pub lure_fire: f32,
    /// The odds at which a stack begins to draw troops.
    pub lure_least_odds: f32,
    /// How much better they are when it draws them fully.
    pub lure_odds_span: f32,
    /// The odds that are wanted beside it.
    pub lure_wanted_odds: f32,
    /// What having them earns, for each point of its size.
    pub lure_size: f32,
    /// The same for each point of the place that it holds.
    pub lure_prize: f32,

    // The merit of a hex for troops, in about the percentage of its strength that a unit would give.
    /// The risk for each point of odds against a hex.
    pub risk_per_odds: f32,
    /// The odds at which there is none.
    pub safe_odds: f32,
    /// The most risk.
    pub most_risk: f32,
    /// The most gain by inviting a poor attack.
    pub most_bait: f32,
    /// What the risk gains for a unit with no strength left.
    pub frailty: f32,
    /// The share of the defence in the hexes around that counts too.
    pub help_of_neighbours: f32,
    /// The share of the risk that counts on the last turn.
    pub last_turns_risk: f32,
    /// A hex on extended supply.
    pub extended: f32,
    /// A hex that supply cannot get to.
    pub cut_off: f32,
    /// What the loss to mines is multiplied by.
    pub fear_of_mines: f32,
    /// Not moving.
    pub staying: f32,
    /// Resting, for each point of readiness that has been lost.
    pub rest: f32,
    /// Keeping trenches.
    pub keeping_trenches: f32,
    /// Standing with guns that fire near the enemy.
    pub escorting: f32,
    /// Standing where guns or an Hq that he has caught will be driven.
    pub rescuing: f32,
    /// A point of a place that is made sure of, to a unit of size 1.
    pub objective_point: f32,
    /// The most for a place, before the last turn.
    pub most_for_a_place: f32,
    /// What standing in a place at all adds to the chance of keeping it.
    pub presence: f32,
    /// What that gains in a place that nobody holds.
    pub first_in_a_race: f32,
    /// The odds against a place at which it is as likely lost as kept.
    pub odds_to_lose_a_place: f32,
    /// The hexes beyond the enemy's reach at which an empty place is safe.
    pub alarm_distance: f32,
    /// The same on the last turn.
    pub last_alarm_distance: f32,
    /// How much less safe it seems to troops whose task it is.
    pub own_place: f32,
    /// Each turn of march from a place to take.
    pub turn_to_take: f32,
    /// What that gains, divided by the turns left.
    pub haste: f32,
    /// Each turn from a place to keep.
    pub turn_to_keep: f32,
    /// The turns from it that are near enough.
    pub near_a_place: f32,
    /// Each turn from a sector.
    pub turn_to_the_line: f32,
    /// The turns from it that are near enough.
    pub near_the_line: f32,
    /// Each turn from where a player's intent sends a unit.
    pub turn_under_intent: f32,
    /// Going by road, in column.
    pub road_march: f32,
    /// The turns from its task beyond which a unit thinks of it.
    pub turns_worth_the_road: f32,
    /// The hexes that a column keeps from any enemy that is seen or suspected.
    pub hexes_for_a_column: f32,
    /// Drawing fuel for that.
    pub fuel: f32,
    /// Each hex from the enemy.
    pub hex_from_the_enemy: f32,
    /// Each multiple of shelter, to attackers.
    pub attackers_cover: f32,
    /// The same to defenders.
    pub defenders_cover: f32,
    /// The most multiples that count.
    pub most_shelter: f32,
    /// A hex of the enemy's ground that has not been searched.
    pub unknown_ground: f32,
    /// Each hex by which scouts are too near or too far.
    pub hex_from_scouting_distance: f32,
    /// Scouts being beside the enemy.
    pub scouts_in_contact: f32,
    /// Each hex of pressed front that an attacker alone covers.
    pub attacker_covering: f32,
    /// The same for a defender.
    pub defender_covering: f32,
    /// Zones of control that meet.
    pub in_line: f32,
    /// Attackers sharing a hex.
    pub attackers_stacked: f32,
    /// Defenders sharing a hex.
    pub defenders_stacked: f32,
    /// An attacker being beside the enemy.
    pub contact: f32,
    /// Having an enemy between it and other troops.
    pub closing_a_ring: f32,
    /// Adding a side to attack from.
    pub further_side: f32,
    /// The most for an attack to come.
    pub most_for_closing: f32,

    // The merit of a hex for guns and Hqs, on the same scale.
    /// Being where a known enemy stands, which falls with his march.
    pub believed_danger: f32,
    /// The MP at which it has gone.
    pub believed_reach: f32,
    /// The same for the enemy's ground that has not been searched.
    pub suspected_danger: f32,
    /// The MP at which that has gone.
    pub suspected_reach: f32,
    /// Each hex by which the enemy is too near.
    pub hex_too_near: f32,
    /// The hexes from the enemy at which that ends.
    pub hexes_to_be_safe: f32,
    /// What that, and the danger of firing, are multiplied by with no enemy known to be near.
    pub least_alarm: f32,
    /// What each typical enemy near by that is free to come adds to that.
    pub alarm_per_unit: f32,
    /// The most that it comes to.
    pub most_alarm: f32,
    /// The share of all that with troops in the hex.
    pub danger_with_escort: f32,
    /// The same with troops that are only on their way there.
    pub danger_with_moving_escort: f32,
    /// What it is multiplied by beside the enemy, with troops or without.
    pub danger_in_contact: f32,
    /// The share of it that an untrained commander sees.
    pub untrained_care: f32,
    /// The share of it that counts under a player's intent, which wants its guns in range.
    pub care_under_intent: f32,
    /// Not moving.
    pub follower_staying: f32,
    /// The share of what troops gain by holding a place.
    pub followers_hold: f32,
    /// The same on the last turn.
    pub followers_hold_at_the_end: f32,
    /// Each turn of march from the task.
    pub followers_turn: f32,
    /// Each hex too far from its troops.
    pub hex_from_its_troops: f32,
    /// The hexes from them that are near enough for an Hq.
    pub hqs_distance: f32,
    /// The same for guns.
    pub guns_distance: f32,
    /// Each hex by which it fails to be behind them.
    pub level_with_its_troops: f32,
    /// Its size times the load in the hex.
    pub crowding: f32,
    /// Each multiple of shelter.
    pub followers_cover: f32,
    /// An Hq having all its troops out of range.
    pub out_of_command: f32,
    /// An Hq being out of full supply.
    pub hq_extended: f32,
    /// Guns having all their targets in range.
    pub targets_in_range: f32,
    /// What a target beside our troops counts for, beside another.
    pub engaged_target: f32,

    // Works, missions and stores.
    /// The threat beyond a bridge at which it is blown, in typical units.
    pub threat_to_blow_a_bridge: f32,
    /// The worth of an unseen place, over its distance, for which an aircraft is spared.
    pub worth_a_look: f32,
    /// How much faster than evenly fuel may be spent.
    pub fuel_rate: f32,
    /// The same for ammunition.
    pub ammunition_rate: f32,
    /// What a bombardment counts for beside an attack, in giving it out.
    pub ammunition_for_shelling: f32,
    /// The least firepower that gets it while it is short, in typical units.
    pub firepower_for_ammunition: f32,
}
