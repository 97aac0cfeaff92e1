//! `hexreel show`: the position, in truth or as one side knows it.

mod as_json;
mod as_text;
mod command;
mod reactive;

pub use self::{
    as_json::json,
    as_text::{status, text},
};
use super::{CommandResult, args::ViewArgs, games};
use crate::{
    game::Game,
    knowledge::Knowledge,
    model::{Features, Scoreboard, Side},
};

pub(super) fn run(args: &ViewArgs) -> CommandResult {
    let game = games::load(&args.save)?;
    let side = games::find_viewer(&game, args.side.as_deref())?;
    if args.json {
        Ok(format!("{}\n", json(&game, side)))
    } else {
        Ok(text(&game, side))
    }
}

/// What may be shown.
struct Visible<'a> {
    /// The sides whose units and stores are listed.
    sides: Vec<Side>,
    features: &'a Features,
    scoreboard: &'a Scoreboard,
    /// `None` for the whole truth.
    knowledge: Option<&'a Knowledge>,
}

impl<'a> Visible<'a> {
    fn to(viewer: Option<Side>, game: &'a Game) -> Self {
        let situation = game.position().situation();
        let Some(side) = viewer else {
            return Self {
                sides: Side::BOTH.to_vec(),
                features: &situation.features,
                scoreboard: &situation.scoreboard,
                knowledge: None,
            };
        };
        let knowledge = &situation.intel[side].knowledge;
        Self {
            sides: vec![side],
            features: &knowledge.features,
            scoreboard: situation
                .verdict
                .as_ref()
                .map_or(&knowledge.scoreboard, |verdict| &verdict.scoreboard),
            knowledge: Some(knowledge),
        }
    }
}
