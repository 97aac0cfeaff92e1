//! Aids to planning, made from what one side knows: legality, routes, forecasts, previews and
//! warnings.

mod forecast;
mod group_move;
mod legality;
mod objection;
mod order_legality;
mod own_forces;
mod preview;
mod router;
mod supposition;
mod warnings;

pub use self::{
    forecast::{Forecast, March},
    objection::{Objection, PlanField, Refusal},
    preview::{Chances, Preview},
    router::Router,
    supposition::SUPPOSITIONS,
    warnings::{Concern, Warning},
};
