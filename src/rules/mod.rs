//! The rulebook as pure functions, a file to a chapter.
//!
//! The resolver applies them to the truth, and the planning aids to what one side knows. Many
//! are methods of the nouns in `model`, which itself calls none of them.

mod air_and_raids;
mod checks;
mod combat_results;
mod dice;
mod fuel_and_ammunition;
mod intensity;
mod movement;
mod odds;
mod pace;
mod pockets;
pub mod reactive;
mod regrouping;
mod replacements;
mod sight;
mod slice;
mod standing;
mod supply;
mod supply_costs;
mod supply_reach;
mod terms;
mod totals;
mod traffic;
mod units;
mod victory;

pub use self::{
    air_and_raids::harassment,
    checks::require,
    odds::{Defender, OddsInput, line},
    pace::Pace,
    regrouping::{combined, plan_changes},
    sight::{Spot, add_field_of_view},
    slice::{Leg, Proposal, SliceOutcome, SliceWorld, play_slice, step_cost},
    supply::{SupplyLine, SupplyNet},
    supply_costs::SupplyCosts,
    totals::FireSupport,
};
