//! The controls and tables that panels are made of.

mod click_guard;
mod controls;
mod progress;
pub mod reactive_sheet;
pub mod roll_strip;
pub mod wego_sheet;

pub use self::controls::{
    Choice, card, choices, dialog, dialog_scroll, field, file_dialog, icon_button, ledger,
    list_row, meter, primary, problems, section, side_panel, two_lines,
};
pub use self::{
    click_guard::ClickGuard,
    progress::{job_progress, progress_bar},
};
