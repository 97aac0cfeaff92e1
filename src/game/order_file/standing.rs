//! Standing orders as an order file spells them.

use serde::Deserialize;

use super::writer::hexes_text;
use crate::model::{Boldness, Duty, Hex, Intent};

#[derive(Deserialize)]
#[serde(rename = "Intent", deny_unknown_fields)]
pub enum IntentFile {
    Take {
        at: Hex,
        #[serde(default)]
        boldness: Boldness,
    },
    Hold {
        line: Vec<Hex>,
        #[serde(default)]
        boldness: Boldness,
    },
    Screen {
        line: Vec<Hex>,
        #[serde(default)]
        boldness: Boldness,
    },
    FallBack {
        line: Vec<Hex>,
        #[serde(default)]
        boldness: Boldness,
    },
    Reserve {
        at: Hex,
        #[serde(default)]
        boldness: Boldness,
    },
    Manual,
    Follow,
}

impl IntentFile {
    pub fn into_intent(self) -> Option<Intent> {
        Some(match self {
            Self::Take { at, boldness } => Intent::Take { at, boldness },
            Self::Hold { line, boldness } => Intent::Hold { line, boldness },
            Self::Screen { line, boldness } => Intent::Screen { line, boldness },
            Self::FallBack { line, boldness } => Intent::FallBack { line, boldness },
            Self::Reserve { at, boldness } => Intent::Reserve { at, boldness },
            Self::Manual => Intent::Manual,
            Self::Follow => return None,
        })
    }
}

#[derive(Deserialize)]
#[serde(rename = "Duty")]
pub enum DutyFile {
    Support,
    StayPut,
    Free,
}

impl DutyFile {
    pub fn into_duty(self) -> Option<Duty> {
        match self {
            Self::Support => Some(Duty::Support),
            Self::StayPut => Some(Duty::StayPut),
            Self::Free => None,
        }
    }
}

pub fn intent_text(intent: Option<&Intent>) -> String {
    let Some(intent) = intent else {
        return "Follow".to_owned();
    };
    let boldness = if intent.boldness() == Boldness::default() {
        String::new()
    } else {
        format!(", boldness: {}", intent.boldness().name())
    };
    match intent {
        Intent::Take { at, .. } => format!("Take(at: {at}{boldness})"),
        Intent::Hold { line, .. } => format!("Hold(line: {}{boldness})", hexes_text(line)),
        Intent::Screen { line, .. } => format!("Screen(line: {}{boldness})", hexes_text(line)),
        Intent::FallBack { line, .. } => format!("FallBack(line: {}{boldness})", hexes_text(line)),
        Intent::Reserve { at, .. } => format!("Reserve(at: {at}{boldness})"),
        Intent::Manual => "Manual".to_owned(),
    }
}

pub fn duty_text(duty: Option<Duty>) -> &'static str {
    match duty {
        Some(Duty::Support) => "Support",
        Some(Duty::StayPut) => "StayPut",
        None => "Free",
    }
}
