//! Order files under the Reactive rules: one go, or one answer, with units named by their ids.

use std::collections::BTreeSet;

use serde::Deserialize;

use super::id_lookup::Namer;
use crate::{
    model::{
        Hex, UnitId,
        reactive::{Attack, Go, Move},
    },
    ron_file::{Spot, one_of},
    rules::reactive::{Ask, Contest},
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub enum GoFile {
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

impl GoFile {
    pub fn into_go(self, contest: &Contest, namer: &mut Namer) -> Option<Go> {
        let go = self.translate(contest, namer).filter(|_| !namer.reader.has_failed())?;
        if let Err(objection) = contest.check(&go) {
            namer.reader.error(&Spot::default(), objection.to_string(), "");
        }
        Some(go)
    }

    fn translate(self, contest: &Contest, namer: &mut Namer) -> Option<Go> {
        let refuse = |namer: &mut Namer, message: &str| namer.reader.error(&Spot::default(), message, "");
        Some(match self {
            Self::Move { unit, path, limber, unlimber, charge } => {
                Go::Move(Move { unit: namer.one("unit", &unit)?, path, limber, unlimber, charge })
            }
            Self::Fight { attackers, targets, guns, column } => {
                if attackers.is_empty() {
                    refuse(namer, "a Fight needs attackers; guns on their own Bombard");
                }
                Go::Attack(attack(namer.set("attackers", &attackers), targets, &guns, column, contest, namer))
            }
            Self::Bombard { guns, target, column } => {
                Go::Attack(attack(BTreeSet::new(), vec![target], &guns, column, contest, namer))
            }
            Self::Build { target } => Go::Build(target),
            Self::Pass => Go::Pass,
            Self::Done => Go::Done,
            Self::Lose { units } => Go::Lose(namer.set("units", &units)),
            Self::Retreat { unit, to } => Go::Retreat { unit: namer.one("unit", &unit)?, to },
            Self::Advance { unit, to } => {
                let unit = namer.one("unit", &unit)?;
                // With nowhere to advance to, any hex will do for the check to refuse.
                Go::Advance { unit, to: to.or_else(|| first_advance(contest, unit)).unwrap_or(Hex::new(-1, -1)) }
            }
            Self::Stay => Go::Stay,
            Self::Suggested => {
                let suggestion = contest.question().map(|question| question.suggestion);
                if suggestion.is_none() {
                    refuse(namer, "no losses, retreat or advance are being asked for, so there is no suggestion");
                }
                suggestion?
            }
        })
    }
}

fn first_advance(contest: &Contest, unit: UnitId) -> Option<Hex> {
    let Ask::Advance { options, .. } = contest.question()?.ask else { return None };
    options.into_iter().find(|&(id, _)| id == unit).map(|(_, hex)| hex)
}

fn attack(
    attackers: BTreeSet<UnitId>,
    targets: Vec<Hex>,
    guns: &[String],
    column: Option<String>,
    contest: &Contest,
    namer: &mut Namer,
) -> Attack {
    let tables = &contest.rules.tables;
    let names: Vec<String> = (0..tables.columns.len()).map(|column| tables.column_name(column)).collect();
    let column = column.and_then(|written| {
        let column = names.iter().position(|name| *name == written.trim().replace([':', '–'], "-"));
        if column.is_none() {
            let mend = one_of(names.iter().map(String::as_str));
            namer.reader.error(&Spot::default().then("column"), format!("there is no column {written:?}"), mend);
        }
        column
    });
    Attack { attackers, targets: targets.into_iter().collect(), guns: namer.set("guns", guns), column }
}
