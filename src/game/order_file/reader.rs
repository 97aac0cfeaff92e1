//! Reading a decision from an order file.

use super::{id_lookup::IdLookup, plan::PlanFile, reactive::ReactiveFile};
use crate::{
    knowledge::SideView,
    model::Decision,
    ron_file::{Problems, Reader, Source},
};

/// Reads a legal decision for the side whose view this is, or says all that is wrong with it.
pub fn read_decision(source: Source, view: &SideView) -> Result<Decision, Problems> {
    let mut reader = Reader::new(source);
    let decision = match view.reactive_board() {
        Some(board) => reader
            .parse()
            .and_then(|file: ReactiveFile| {
                file.into_go(&board, &mut IdLookup::new(view, &mut reader))
            })
            .map(Decision::Go),
        None => reader.parse().map(|file: PlanFile| {
            Decision::Plan(file.into_plan(view, &mut IdLookup::new(view, &mut reader)))
        }),
    };
    reader.finish(decision).map(|(decision, _)| decision)
}
