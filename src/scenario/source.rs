//! Text files as people save them: any line ending, UTF-8 or UTF-16, with or without a byte order mark.

use std::{fs::File, io::Read, path::Path};

use super::Problems;

const LARGEST_FILE: u64 = 8 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    pub name: String,
    pub text: String,
}

impl Source {
    pub fn new(name: &str, text: &str) -> Self {
        Self {
            name: name.to_owned(),
            text: text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"),
        }
    }

    pub fn read(path: &Path) -> Result<Self, Problems> {
        let name = path.display().to_string();
        let mut bytes = Vec::new();
        let text = match File::open(path).and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes)) {
            Err(error) => Err(format!("cannot be read: {error}")),
            Ok(length) if length as u64 > LARGEST_FILE => {
                Err(format!("is larger than the limit of {} MB", LARGEST_FILE >> 20))
            }
            Ok(_) => decode(bytes),
        };
        text.map(|text| Self::new(&name, &text)).map_err(|message| Problems::about_file(&name, message))
    }
}

fn decode(bytes: Vec<u8>) -> Result<String, String> {
    // RON begins with an ASCII character, so UTF-16 shows itself even without a byte order mark.
    let code_unit: fn([u8; 2]) -> u16 = match bytes[..] {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => u16::from_be_bytes,
        _ => {
            return String::from_utf8(bytes).map_err(|error| {
                let good = &error.as_bytes()[..error.utf8_error().valid_up_to()];
                let line = good.iter().filter(|&&byte| byte == b'\n').count() + 1;
                format!("line {line} is not UTF-8 text; if this is a text file, save it again with the UTF-8 encoding")
            });
        }
    };
    let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(code_unit).collect();
    String::from_utf16(&units).map_err(|_| "is not text; it begins like UTF-16, but does not go on so".to_owned())
}
