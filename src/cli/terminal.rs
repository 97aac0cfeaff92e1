//! What the commands print. Text from a file must not be able to steer a terminal.

use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressStyle};

fn harmless(text: &str) -> String {
    let reorders = |letter| matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(
        |letter: char| (letter.is_control() && letter != '\n') || reorders(letter),
        "\u{fffd}",
    )
}

/// A reader that has gone away is no failure.
pub fn say(text: &str) -> io::Result<()> {
    match io::stdout().write_all(harmless(text).as_bytes()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        said => said,
    }
}

pub fn complain(text: &str) {
    // There is nowhere left to report a failure to write this.
    let _ = writeln!(io::stderr(), "{}", harmless(text));
}

/// It is drawn on standard error, and only if that is a terminal.
pub fn progress_bar(noun: &str, length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template(&format!(
        "{{bar:40}} {{pos}} of {{len}} {noun}, {{eta}} left"
    ));
    ProgressBar::new(length).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}
