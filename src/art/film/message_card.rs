//! A scenario's message, printed on a card over a picture of the board.

use crate::{
    art::{
        Picture,
        canvas::Canvas,
        geometry::{Area, Point},
        palette::{ATTACK, BLACK, INK, PAPER, WHITE},
        path::Text,
    },
    film::Message,
    fonts,
};

/// The card's width, as a share of the picture's.
const WIDTH: f32 = 0.72;
/// The size of its letters, as a share of the picture's longer side, unless they must be smaller
/// for all of them to fit.
const LETTER_SIZE: f32 = 0.028;
/// In pixels.
const LEAST_LETTER_SIZE: f32 = 4.0;
const SHRINKING: f32 = 0.92;
/// The pixels above the card, which leave the caption clear.
const TOP: f32 = 36.0;

// These are in sizes of a letter.
const LINE_PITCH: f32 = 1.25;
const PADDING: f32 = 0.9;
const HEADING_SIZE: f32 = 0.62;
const HEADING_ROOM: f32 = 1.2;

/// A text broken into lines, for letters of one size.
struct Setting {
    lines: Vec<String>,
    size: f32,
}

impl Setting {
    /// The largest that fits in a card of this width, in a picture of this size.
    fn fitted(text: &str, width: f32, picture: Point) -> Self {
        let mut size = picture.max_element() * LETTER_SIZE;
        loop {
            let lines = wrapped(text, width / size - 2.0 * PADDING);
            let setting = Self { lines, size };
            let fits = TOP + setting.height() + size <= picture.y;
            if fits || size <= LEAST_LETTER_SIZE {
                return setting;
            }
            size *= SHRINKING;
        }
    }

    fn height(&self) -> f32 {
        (2.0 * PADDING + HEADING_ROOM + LINE_PITCH * self.lines.len() as f32) * self.size
    }
}

pub(super) fn with_card(picture: Picture, message: &Message) -> Picture {
    let whole = Point::new(picture.width as f32, picture.height as f32);
    let Some(mut canvas) = Canvas::new(Area::around(whole / 2.0, whole), 1.0) else {
        return picture;
    };
    canvas.copy(&picture);

    let width = whole.x * WIDTH;
    let setting = Setting::fitted(&message.text, width, whole);
    let size = setting.size;
    let height = setting.height();
    let middle = Point::new(whole.x / 2.0, TOP + height / 2.0);
    let card = Area::around(middle, Point::new(width, height));
    canvas.fill_rounded_rect(card.grown(size / 8.0), size / 2.0, BLACK.faded(0.55));
    canvas.fill_rounded_rect(card, size * 0.4, PAPER.mixed(WHITE, 0.6));

    let mut baseline = Point::new(middle.x, card.min.y + (PADDING + HEADING_SIZE) * size);
    let heading = message.heading.to_uppercase();
    let heading = Text::new(&heading, &fonts::STRONG, HEADING_SIZE * size)
        .squeezed_to(width - 2.0 * PADDING * size);
    canvas.fill(&heading.path_at(baseline), ATTACK.mixed(INK, 0.25));
    baseline.y += size / 4.0;
    for line in &setting.lines {
        baseline.y += LINE_PITCH * size;
        let letters = Text::new(line, &fonts::SERIF, size).path_at(baseline);
        canvas.fill(&letters, INK);
    }
    canvas.finish()
}

/// Lines that are no wider than `room`, in sizes of a letter. A word that is wider is broken.
fn wrapped(text: &str, room: f32) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let mut line = String::new();
        for letter in paragraph.chars() {
            line.push(letter);
            if letter != ' ' && Text::new(&line, &fonts::SERIF, 1.0).width() > room {
                let last_letter = line.len() - letter.len_utf8();
                let rest = line.split_off(line.rfind(' ').map_or(last_letter, |gap| gap + 1));
                lines.push(line.trim_end().to_owned());
                line = rest;
            }
        }
        lines.push(line);
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_break_between_words_and_a_long_word_within_itself() {
        let lines = wrapped("Hold the bridge until relieved.\nGood luck.", 7.0);
        assert_eq!(lines, ["Hold the bridge", "until relieved.", "Good luck."]);
        let word = "é".repeat(60);
        let lines = wrapped(&word, 7.0);
        assert!(lines.len() > 1);
        assert_eq!(lines.concat(), word);
    }

    #[test]
    fn the_longest_message_fits_the_picture() {
        let text = "A word.\n".repeat(10) + &"Many words. ".repeat(43);
        let picture = Point::new(900.0, 400.0);
        let setting = Setting::fitted(&text, picture.x * WIDTH, picture);
        assert!(TOP + setting.height() < picture.y);
    }
}
