//! The dialogs that more than one screen opens.

mod load;
mod random_battle;
mod rulebook;
mod settings;

pub use self::{
    load::LoadDialog, random_battle::RecipeForm, rulebook::Rulebook, settings::SettingsDialog,
};
