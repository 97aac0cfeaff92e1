//! Bytes as text, for every file that the game reads.

use std::{
    borrow::Cow,
    io::{self, Read},
};

/// UTF-8, or UTF-16 if a byte order mark says so. Bytes that are neither become U+FFFD, and set the
/// flag.
pub fn decode(bytes: &[u8]) -> (Cow<'_, str>, bool) {
    let (text, _, has_errors) = encoding_rs::UTF_8.decode(bytes);
    (text, has_errors)
}

/// The same text as [`decode`] gives, with no copy if the bytes are plain UTF-8.
pub fn decode_owned(bytes: Vec<u8>) -> String {
    let bytes = match String::from_utf8(bytes) {
        Ok(text) if !text.starts_with('\u{feff}') => return text,
        Ok(text) => text.into_bytes(),
        Err(error) => error.into_bytes(),
    };
    let (text, _) = decode(&bytes);
    text.into_owned()
}

#[derive(Debug, thiserror::Error)]
pub enum TextError {
    #[error("cannot be read: {0}")]
    Read(#[from] io::Error),
    #[error("is larger than the limit of {} MB", .limit >> 20)]
    TooLarge { limit: u64 },
    #[error(
        "line {line} is not UTF-8 text, nor UTF-16 with a byte order mark; \
         if this is a text file, save it again with the UTF-8 encoding"
    )]
    NotText { line: usize },
}

/// All the text that a reader has, up to a limit in bytes.
pub fn read_text(reader: impl Read, limit: u64) -> Result<String, TextError> {
    let mut bytes = Vec::new();
    if reader.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
        return Err(TextError::TooLarge { limit });
    }
    let (text, has_errors) = decode(&bytes);
    // No text file holds a zero, although it is valid UTF-8.
    let fault =
        text.find(|letter| letter == '\0' || (has_errors && letter == char::REPLACEMENT_CHARACTER));
    match fault {
        Some(offset) => Err(TextError::NotText {
            line: text[..offset].matches('\n').count() + 1,
        }),
        None => Ok(text.into_owned()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn utf16(text: &str) -> Vec<u8> {
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    }

    fn faulty_line(bytes: &[u8]) -> Option<usize> {
        match read_text(bytes, 100) {
            Err(TextError::NotText { line }) => Some(line),
            _ => None,
        }
    }

    #[test]
    fn a_byte_order_mark_chooses_the_encoding_and_is_no_part_of_the_text() {
        assert_eq!(
            read_text(&utf16("\u{feff}Saint-Lô")[..], 100).unwrap(),
            "Saint-Lô"
        );
        assert_eq!(
            read_text("\u{feff}Saint-Lô".as_bytes(), 100).unwrap(),
            "Saint-Lô"
        );
    }

    #[test]
    fn other_bytes_are_refused_at_their_line_and_never_guessed_at() {
        assert_eq!(faulty_line(b"Caen\nSaint-L\xf4"), Some(2));
        assert_eq!(faulty_line(&utf16("Caen")), Some(1));
        assert_eq!(faulty_line(&utf16("\u{feff}Caen\nVire")[..19]), Some(2));
    }
}
