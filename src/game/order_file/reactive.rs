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
    pub fn into_go(self, board: &Board, lookup: &mut IdLookup) -> Option<ReactiveDecision> {
        let go = self
            .translate(board, lookup)
            .filter(|_| !lookup.reader.has_failed())?;
        if let Err(objection) = board.check(&go) {
            lookup
                .reader
                .error(&FieldPath::default(), objection.to_string(), "");
        }
        Some(go)
    }

    fn translate(self, board: &Board, lookup: &mut IdLookup) -> Option<ReactiveDecision> {
        let refuse = |lookup: &mut IdLookup, message: &str| {
            lookup.reader.error(&FieldPath::default(), message, "")
        };
        Some(match self {
            Self::Move {
                unit,
                path,
                limber,
                unlimber,
                charge,
            } => ReactiveDecision::Move(Move {
                unit: lookup.one("unit", &unit)?,
                path,
                limber,
                unlimber,
                charge,
            }),
            Self::Fight {
                attackers,
                targets,
                guns,
                column,
            } => {
                if attackers.is_empty() {
                    refuse(lookup, "a Fight needs attackers; guns on their own Bombard");
                }
                ReactiveDecision::Attack(attack(
                    lookup.set("attackers", &attackers),
                    targets,
                    &guns,
                    column,
                    board,
                    lookup,
                ))
            }
            Self::Bombard {
                guns,
                target,
                column,
            } => ReactiveDecision::Attack(attack(
                BTreeSet::new(),
                vec![target],
                &guns,
                column,
                board,
                lookup,
            )),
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
                // With nowhere to advance to, any hex will do for the check to refuse.
                ReactiveDecision::Advance {
                    unit,
                    to: to
                        .or_else(|| first_advance(board, unit))
                        .unwrap_or(Hex::new(-1, -1)),
                }
            }
            Self::Stay => ReactiveDecision::Stay,
            Self::Suggested => {
                let suggestion = board.question().map(|question| question.suggestion);
                if suggestion.is_none() {
                    refuse(
                        lookup,
                        "no losses, retreat or advance are being asked for, so there is no suggestion",
                    );
                }
                suggestion?
            }
        })
    }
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

fn attack(
    attackers: BTreeSet<UnitId>,
    targets: Vec<Hex>,
    guns: &[String],
    column: Option<String>,
    board: &Board,
    lookup: &mut IdLookup,
) -> Attack {
    let tables = &board.rules.tables;
    let names: Vec<String> = (0..tables.columns.len())
        .map(|column| tables.column_name(column))
        .collect();
    let column = column.and_then(|written| {
        let column = names
            .iter()
            .position(|name| *name == written.trim().replace([':', '–'], "-"));
        if column.is_none() {
            let mend = one_of(names.iter().map(String::as_str));
            lookup.reader.error(
                &FieldPath::default().then("column"),
                format!("there is no column {written:?}"),
                mend,
            );
        }
        column
    });
    Attack {
        attackers,
        targets: targets.into_iter().collect(),
        guns: lookup.set("guns", guns),
        column,
    }
}
