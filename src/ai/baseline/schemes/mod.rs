//! Four players that each follow one simple scheme, as people do, under either rule set.
//!
//! `tasks` gives each unit its goal, and `stations` the hex to stand in. `wego` and `reactive` turn
//! those into orders. They use none of the computer's own judgement, since they are its test.

mod field;
mod reactive;
mod stations;
mod tasks;
mod wego;

use self::field::Field;
use crate::{
    ai::deployment,
    knowledge::SideView,
    model::{Placing, Plan, reactive::ReactiveDecision},
    rules::reactive::Board,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scheme {
    DigIn,
    Grab,
    Hunt,
    Raid,
}

impl Scheme {
    pub fn placing(self, view: &SideView) -> Placing {
        let board = view.reactive_board();
        let field = Field::new(view, board.as_ref());
        let stations = stations::choose(&field, tasks::give(&field, self));
        let wanted = stations.iter().map(|station| (station.unit, station.hex));
        deployment::near(view, wanted)
    }

    pub fn plan(self, view: &SideView) -> Plan {
        let field = Field::new(view, None);
        let stations = stations::choose(&field, tasks::give(&field, self));
        wego::plan(&field, &stations, self)
    }

    pub fn go(self, view: &SideView, board: &Board) -> ReactiveDecision {
        let field = Field::new(view, Some(board));
        if let Some(question) = board.question() {
            return reactive::answer(&field, board, question, self);
        }
        let stations = stations::choose(&field, tasks::give(&field, self));
        reactive::go(&field, board, &stations, self)
    }
}
