//! One slice of movement: propose steps, stop at contact, sort out traffic, and move.
//!
//! The resolver plays it on the truth, and the forecast on what one side knows.
//!
//! Rulebook: "Movement", "Contact" and "Scouts" in docs/rules-wego.md.

use super::{
    Pace,
    traffic::{Bid, clear_traffic},
};
use crate::model::{Dir, Ground, Halt, Hex, Kind, Mode, Points, Route, Setup, Side, Unit, UnitId};

/// What a slice asks about the units, the ground and the enemy, and what it does to the units.
pub trait SliceWorld {
    fn setup(&self) -> &Setup;

    fn unit(&self, id: UnitId) -> &Unit;

    fn pace_mut(&mut self, id: UnitId) -> &mut Pace;

    fn ground(&self) -> Ground<'_>;

    /// The first leg of what is left of the unit's route.
    fn next_leg(&self, id: UnitId) -> Option<Leg>;

    /// The [`step_cost`] of a leg in this world, or `None` if the way is closed.
    fn cost_of(&self, unit: &Unit, leg: Leg) -> Option<u32>;

    /// Whether `side` knows the hex to be in an enemy zone of control.
    fn in_known_enemy_zoc(&self, side: Side, hex: Hex) -> bool;

    /// The side whose units are in the hex.
    fn holder(&self, hex: Hex) -> Option<Side>;

    /// The total size of the units in the hex.
    fn load(&self, hex: Hex) -> Points;

    /// The last tie-break for right of way. The higher goes first.
    fn tie_break(&self, id: UnitId) -> u64;

    /// Ends the unit's route.
    fn halt(&mut self, id: UnitId, why: Halt);

    /// Notes a step that must wait for room. `held_for` counts this slice too.
    fn give_way(&mut self, step: Proposal, held_for: u16);

    /// Moves the unit, which has paid.
    fn take_step(&mut self, step: Proposal);
}

/// The part of a route between two neighbouring hexes.
#[derive(Clone, Copy)]
pub struct Leg {
    pub from: Hex,
    pub to: Hex,
    pub mode: Mode,
}

impl Leg {
    /// The leg from `from` to the hex of the route that has this index, if it goes so far.
    pub fn along(route: &Route, index: usize, from: Hex) -> Option<Self> {
        Some(Self {
            from,
            to: *route.path.get(index)?,
            mode: route.mode,
        })
    }
}

/// A step that a unit can pay for in this slice.
#[derive(Clone, Copy)]
pub struct Proposal {
    pub unit: UnitId,
    pub from: Hex,
    pub to: Hex,
    pub cost: u32,
    /// Both sides propose to enter this empty hex.
    pub is_race: bool,
    /// It crosses by ferry, so it can neither attack nor be fought.
    pub is_by_ferry: bool,
}

#[derive(Default)]
pub struct SliceOutcome {
    pub taken: Vec<Proposal>,
    /// The steps that ran into the enemy. They are neither paid for nor taken.
    pub stopped: Vec<Proposal>,
}

/// The MP for a step, or `None` if the ground is closed. `interdiction` gives the MP that enemy
/// missions add to a step into a hex.
#[inline]
pub fn step_cost(
    ground: Ground,
    unit: &Unit,
    mode: Mode,
    from: Hex,
    dir: Dir,
    in_enemy_zoc: impl Fn(Hex) -> bool,
    interdiction: impl Fn(Hex) -> u32,
) -> Option<u32> {
    let terrain = ground.step_cost(unit.profile.class, mode, from, dir)?;
    let to = from.step(dir);
    let enters_zoc = in_enemy_zoc(to);
    // Leaving a zone for open ground is free, so the hex left need not be looked at then.
    let leaves_zoc = enters_zoc && in_enemy_zoc(from);
    Some(terrain + ground.zoc_cost(leaves_zoc, enters_zoc) + interdiction(to))
}

/// Plays a slice for the units in `movers`. Every step is decided before any is taken.
pub fn play_slice(world: &mut impl SliceWorld, movers: &[UnitId], slice: u16) -> SliceOutcome {
    let mut steps = propose_steps(world, movers, slice);
    if steps.is_empty() {
        return SliceOutcome::default();
    }
    let stopped = stop_at_contact(world, &mut steps);
    let taken = sort_out_traffic(world, steps);
    let slices = world.setup().calendar.slices;
    for &step in &taken {
        world.pace_mut(step.unit).pay(step.cost, slices);
        world.take_step(step);
    }
    SliceOutcome { taken, stopped }
}

/// Each unit earns its credit, and proposes its next step if it can now pay for it.
fn propose_steps(world: &mut impl SliceWorld, movers: &[UnitId], slice: u16) -> Vec<Proposal> {
    let slices = world.setup().calendar.slices;
    let mut steps = Vec::with_capacity(movers.len());
    for &id in movers {
        let Some(leg) = world.next_leg(id) else {
            continue;
        };
        let unit = world.unit(id);
        let is_cautious = unit.kind() == Kind::Recon && leg.mode != Mode::Attack;
        let Some(cost) = world.cost_of(unit, leg) else {
            world.halt(id, Halt::Blocked);
            continue;
        };
        if !world.pace_mut(id).earn(cost, slice, slices) {
            continue;
        }
        if is_cautious && world.in_known_enemy_zoc(id.side(), leg.to) {
            world.halt(id, Halt::Caution);
            continue;
        }
        steps.push(Proposal {
            unit: id,
            from: leg.from,
            to: leg.to,
            cost,
            is_race: false,
            is_by_ferry: world.ground().needs_ferry(leg.from, leg.to),
        });
    }
    steps
}

/// Takes out the steps into a hex that the enemy holds or races for.
fn stop_at_contact(world: &impl SliceWorld, steps: &mut Vec<Proposal>) -> Vec<Proposal> {
    mark_races(world, steps);
    let meets_enemy = |step: &mut Proposal| {
        step.is_race || world.holder(step.to) == Some(step.unit.side().enemy())
    };
    steps.extract_if(.., meets_enemy).collect()
}

fn mark_races(world: &impl SliceWorld, steps: &mut [Proposal]) {
    let is_stepping = |side| steps.iter().any(|step| step.unit.side() == side);
    if !Side::BOTH.into_iter().all(is_stepping) {
        return;
    }
    let mut claims: Vec<Claim> = steps
        .iter()
        .filter(|step| world.holder(step.to).is_none())
        .map(|step| Claim::new(step.to, step.unit.side(), step.is_by_ferry))
        .collect();
    claims.sort_unstable();
    for step in steps {
        let has_rival = |is_by_ferry| {
            let rival = Claim::new(step.to, step.unit.side().enemy(), is_by_ferry);
            claims.binary_search(&rival).is_ok()
        };
        // A ferry loses every race against a step over land.
        step.is_race = has_rival(false) || (step.is_by_ferry && has_rival(true));
    }
}

/// A side's step into an empty hex, as one word so as to sort quickly.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Claim(u64);

impl Claim {
    fn new(hex: Hex, side: Side, is_by_ferry: bool) -> Self {
        Self(u64::from(hex.sort_key()) << 2 | (side as u64) << 1 | u64::from(is_by_ferry))
    }
}

/// Holds up the steps for which there is no room, and returns the rest.
fn sort_out_traffic(world: &mut impl SliceWorld, steps: Vec<Proposal>) -> Vec<Proposal> {
    let bids: Vec<Bid> = steps.iter().map(|step| bid_for(world, step)).collect();
    let load = |hex| world.load(hex);
    let tie_break = |id| world.tie_break(id);
    let going = clear_traffic(&bids, world.setup().stacking, load, &tie_break);
    let mut cleared = Vec::with_capacity(steps.len());
    for (step, goes) in steps.into_iter().zip(going) {
        if goes {
            cleared.push(step);
        } else {
            let held_for = world.pace_mut(step.unit).hold_up();
            world.give_way(step, held_for);
        }
    }
    cleared
}

fn bid_for(world: &mut impl SliceWorld, step: &Proposal) -> Bid {
    let pace = *world.pace_mut(step.unit);
    Bid {
        unit: step.unit,
        from: step.from,
        to: step.to,
        size: world.unit(step.unit).profile.size,
        held_for: pace.held_for,
        allowance: pace.allowance,
    }
}
