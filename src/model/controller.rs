//! Who decides for a side.

use serde::{Deserialize, Serialize};

use super::Level;

/// It is saved as the computer's level, or null for a person.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Option<Level>", into = "Option<Level>")]
pub enum Controller {
    /// Someone at this screen.
    #[default]
    Person,
    Computer(Level),
}

impl Controller {
    /// The computer's level, if it plays the side.
    pub fn level(self) -> Option<Level> {
        match self {
            Self::Person => None,
            Self::Computer(level) => Some(level),
        }
    }
}

impl From<Option<Level>> for Controller {
    fn from(level: Option<Level>) -> Self {
        level.map_or(Self::Person, Self::Computer)
    }
}

impl From<Controller> for Option<Level> {
    fn from(controller: Controller) -> Self {
        controller.level()
    }
}
