//! What the commands print. Text from a file must not be able to steer a terminal.

use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressStyle};

/// A reader that has gone away is no failure.
pub fn print(text: &str) -> io::Result<()> {
    match io::stdout().write_all(sanitised(text).as_bytes()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

/// Prints a line on standard error.
pub fn print_error(text: &str) {
    // There is nowhere left to report a failure to write this.
    let _ = writeln!(io::stderr(), "{}", sanitised(text));
}

/// It is drawn on standard error, and only if that is a terminal.
pub fn progress_bar(noun: &str, length: u64) -> ProgressBar {
    let template = format!("{{bar:40}} {{pos}} of {{len}} {noun}, {{eta}} left");
    let style =
        ProgressStyle::with_template(&template).unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(length).with_style(style)
}

fn sanitised(text: &str) -> String {
    text.replace(steers_a_terminal, "\u{fffd}")
}

fn steers_a_terminal(letter: char) -> bool {
    let changes_text_direction =
        matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    (letter.is_control() && letter != '\n') || changes_text_direction
}
