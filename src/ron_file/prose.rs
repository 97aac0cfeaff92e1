//! Long texts, such as briefings, which are wrapped in a file and not in the game.

use textwrap::{Options, WordSeparator, WordSplitter, WrapAlgorithm};

use super::tidy::{INDENT, WIDTH};

/// The first line of a text also holds its key, such as `briefing: "`.
const ROOM_FOR_KEY: usize = 12;

/// Wrapped text as it is meant: a line break is a space, and a blank line starts a paragraph.
pub fn unwrapped(text: &str) -> String {
    let lines: Vec<&str> = text.lines().collect();
    let mut paragraphs = Vec::new();
    for paragraph in lines.split(|line| line.trim().is_empty()) {
        let words: Vec<&str> = paragraph
            .iter()
            .flat_map(|line| line.split_ascii_whitespace())
            .collect();
        if !words.is_empty() {
            paragraphs.push(words.join(" "));
        }
    }
    paragraphs.join("\n\n")
}

/// Text broken into lines, all but the first of them indented `depth` times.
pub fn wrapped(text: &str, depth: usize) -> String {
    let indent = INDENT.repeat(depth);
    // A line break is read back as a space, so lines may break only where there is one.
    let options = Options::new(WIDTH - ROOM_FOR_KEY)
        .initial_indent(&indent)
        .subsequent_indent(&indent)
        .word_separator(WordSeparator::AsciiSpace)
        .word_splitter(WordSplitter::NoHyphenation)
        .break_words(false)
        .wrap_algorithm(WrapAlgorithm::FirstFit);
    let lines = textwrap::fill(&unwrapped(text), options);
    lines.trim_start().to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapped_text_reads_back_as_it_was() {
        let paragraph = "an anti-tank gun ".repeat(30) + &"x".repeat(200);
        let text = format!("{paragraph}\n\n{paragraph}");
        assert_eq!(unwrapped(&wrapped(&text, 2)), text);
    }

    #[test]
    fn a_line_is_filled_to_the_width_and_a_blank_one_is_not_indented() {
        let word = "x".repeat(WIDTH - ROOM_FOR_KEY - INDENT.len() - 2);
        assert_eq!(
            wrapped(&format!("{word} a b\n\nc"), 1),
            format!("{word} a\n    b\n\n    c")
        );
    }
}
