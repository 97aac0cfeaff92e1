//! The fonts, built into the binary. Their licences are beside them in `assets/fonts`.

pub struct FontFile {
    pub path: &'static str,
    pub bytes: &'static [u8],
}

macro_rules! font {
    ($path:literal) => {
        FontFile {
            path: $path,
            bytes: include_bytes!(concat!("../assets/", $path)),
        }
    };
}

static TEXT: FontFile = font!("fonts/Inter_400Regular.ttf");
pub static STRONG: FontFile = font!("fonts/Inter_600SemiBold.ttf");
pub static SERIF: FontFile = font!("fonts/EBGaramond_500Medium.ttf");
pub static ITALIC: FontFile = font!("fonts/EBGaramond_500Medium_Italic.ttf");
pub static COUNTER: FontFile = font!("fonts/RobotoCondensed_700Bold.ttf");

/// The window's fonts: text, strong, serif and italic.
pub static INTERFACE: [&FontFile; 4] = [&TEXT, &STRONG, &SERIF, &ITALIC];

/// The first letter of a text that the interface or the map could not draw.
pub fn missing_glyph(text: &str) -> Option<char> {
    text.chars().find(|&letter| !is_drawable(letter))
}

fn is_drawable(letter: char) -> bool {
    if letter.is_ascii() || letter.is_whitespace() {
        return true;
    }
    !lacks_glyph(&TEXT, letter) && !lacks_glyph(&SERIF, letter)
}

fn lacks_glyph(font: &FontFile, letter: char) -> bool {
    ttf_parser::Face::parse(font.bytes, 0).is_ok_and(|face| face.glyph_index(letter).is_none())
}
