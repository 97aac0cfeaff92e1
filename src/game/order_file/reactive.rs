//! Order files under the Reactive rules: one go, or one answer, with units named by their ids.

use std::collections::BTreeSet;

use serde::Deserialize;

use super::id_lookup::IdLookup;
use crate::{
    model::{
        Hex, UnitId,
        reactive::{Attack, Move, ReactiveDecision},
    },
    ron_file::{FieldPath, one_of},
    rules::reactive::{Ask, Board},
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub enum ReactiveFile {
    Move {
        unit: String,
        #[serde(default)]
        path: Vec<Hex>,
        #[serde(default)]
        limber: bool,
        #[serde(default)]
        unlimber: bool,
        #[serde(default)]
        charge: bool,
        #[serde(default)]
        exit: bool,
    },
    Fight {
        attackers: Vec<String>,
        targets: Vec<Hex>,
        #[serde(default)]
        guns: Vec<String>,
        column: Option<String>,
    },
    Bombard {
        guns: Vec<String>,
        target: Hex,
        column: Option<String>,
    },
    Build {
        target: Hex,
    },
    Pass,
    Done,
    Lose {
        units: Vec<String>,
    },
    Retreat {
        unit: String,
        to: Hex,
    },
    Advance {
        unit: String,
        to: Option<Hex>,
    },
    Stay,
    Suggested,
}

impl ReactiveFile {
    pub fn into_decision(self, board: &Board, lookup: &mut IdLookup) -> Option<ReactiveDecision> {
        let decision = self.translate(board, lookup)?;
        if lookup.reader.has_failed() {
            return None;
        }
        if let Err(objection) = board.check(&decision) {
            lookup.refuse_all(&objection.to_string());
        }
        Some(decision)
    }

    fn translate(self, board: &Board, lookup: &mut IdLookup) -> Option<ReactiveDecision> {
        Some(match self {
            Self::Move {
                unit,
                path,
                limber,
                unlimber,
                charge,
                exit,
            } => ReactiveDecision::Move(Move {
                unit: lookup.one("unit", &unit)?,
                path,
                limber,
                unlimber,
                charge,
                exit,
            }),
            Self::Fight {
                attackers,
                targets,
                guns,
                column,
            } => {
                if attackers.is_empty() {
                    lookup.refuse_all("a Fight needs attackers; guns on their own Bombard");
                }
                ReactiveDecision::Attack(Attack {
                    attackers: lookup.set("attackers", &attackers),
                    targets: targets.into_iter().collect(),
                    column: column.and_then(|name| find_column(&name, board, lookup)),
                    guns: lookup.set("guns", &guns),
                })
            }
            Self::Bombard {
                guns,
                target,
                column,
            } => ReactiveDecision::Attack(Attack {
                attackers: BTreeSet::new(),
                targets: [target].into(),
                column: column.and_then(|name| find_column(&name, board, lookup)),
                guns: lookup.set("guns", &guns),
            }),
            Self::Build { target } => ReactiveDecision::Build(target),
            Self::Pass => ReactiveDecision::Pass,
            Self::Done => ReactiveDecision::Done,
            Self::Lose { units } => ReactiveDecision::Lose(lookup.set("units", &units)),
            Self::Retreat { unit, to } => ReactiveDecision::Retreat {
                unit: lookup.one("unit", &unit)?,
                to,
            },
            Self::Advance { unit, to } => {
                let unit = lookup.one("unit", &unit)?;
                let to = to.or_else(|| first_advance(board, unit));
                ReactiveDecision::Advance {
                    unit,
                    // With nowhere to advance to, any hex will do for the check to refuse.
                    to: to.unwrap_or(Hex::new(-1, -1)),
                }
            }
            Self::Stay => ReactiveDecision::Stay,
            Self::Suggested => suggestion(board, lookup)?,
        })
    }
}

fn suggestion(board: &Board, lookup: &mut IdLookup) -> Option<ReactiveDecision> {
    let Some(question) = board.question() else {
        lookup.refuse_all(
            "no losses, retreat or advance are being asked for, so there is no suggestion",
        );
        return None;
    };
    Some(question.suggestion)
}

fn first_advance(board: &Board, unit: UnitId) -> Option<Hex> {
    let Ask::Advance { options, .. } = board.question()?.ask else {
        return None;
    };
    options
        .into_iter()
        .find(|&(id, _)| id == unit)
        .map(|(_, hex)| hex)
}

fn find_column(written: &str, board: &Board, lookup: &mut IdLookup) -> Option<usize> {
    let tables = &board.rules.tables;
    let names: Vec<String> = (0..tables.columns.len())
        .map(|column| tables.column_name(column))
        .collect();
    let wanted = written.trim().replace([':', '–'], "-");
    let column = names.iter().position(|name| *name == wanted);
    if column.is_none() {
        let message = format!("there is no column {written:?}");
        let help = one_of(names.iter().map(String::as_str));
        lookup
            .reader
            .error(&FieldPath::field("column"), message, help);
    }
    column
}
