//! Aids to planning, made from what one side knows: legality, routes, forecasts, previews and
//! warnings.

mod command;
mod deployment;
mod forecast;
mod group_move;
mod legality;
mod misgivings;
mod objection;
mod order_legality;
mod own_forces;
mod preview;
mod refits;
mod resuming;
mod router;
mod standing_legality;
mod supposition;
mod warnings;

pub use self::{
    deployment::PlacingRefusal,
    forecast::{Forecast, March},
    objection::{Objection, PlanField, Refusal},
    preview::{Chances, Preview},
    refits::RefitOutlook,
    router::Router,
    standing_legality::check_places,
    supposition::SUPPOSITIONS,
    warnings::{Concern, Warning},
};
