//! What is printed on a key.

use bevy::{input::keyboard::Key, prelude::*};

use super::Chord;

#[rustfmt::skip]
const LETTERS: [KeyCode; 26] = [
    KeyCode::KeyA, KeyCode::KeyB, KeyCode::KeyC, KeyCode::KeyD, KeyCode::KeyE, KeyCode::KeyF,
    KeyCode::KeyG, KeyCode::KeyH, KeyCode::KeyI, KeyCode::KeyJ, KeyCode::KeyK, KeyCode::KeyL,
    KeyCode::KeyM, KeyCode::KeyN, KeyCode::KeyO, KeyCode::KeyP, KeyCode::KeyQ, KeyCode::KeyR,
    KeyCode::KeyS, KeyCode::KeyT, KeyCode::KeyU, KeyCode::KeyV, KeyCode::KeyW, KeyCode::KeyX,
    KeyCode::KeyY, KeyCode::KeyZ,
];

#[rustfmt::skip]
const DIGITS: [KeyCode; 10] = [
    KeyCode::Digit0, KeyCode::Digit1, KeyCode::Digit2, KeyCode::Digit3, KeyCode::Digit4,
    KeyCode::Digit5, KeyCode::Digit6, KeyCode::Digit7, KeyCode::Digit8, KeyCode::Digit9,
];

impl Chord {
    pub fn name(self) -> String {
        let key = key_name(self.key);
        if self.control {
            format!("Ctrl+{key}")
        } else {
            key
        }
    }
}

fn key_name(key: KeyCode) -> String {
    let letters = LETTERS.into_iter().zip('A'..='Z');
    let digits = DIGITS.into_iter().zip('0'..='9');
    for (code, printed) in letters.chain(digits) {
        if code == key {
            return printed.to_string();
        }
    }
    let name = match key {
        KeyCode::Equal => "+",
        KeyCode::Minus => "−",
        KeyCode::Comma => ",",
        KeyCode::Period => ".",
        KeyCode::BracketLeft => "[",
        KeyCode::BracketRight => "]",
        KeyCode::Escape => "Esc",
        KeyCode::PageUp => "Page Up",
        KeyCode::PageDown => "Page Down",
        // Bevy's names for the rest are the usual ones: Space, Home, F1.
        _ => return format!("{key:?}"),
    };
    name.to_owned()
}

/// The key of an American keyboard that has the same thing printed on it. Letters outside the Latin
/// alphabet have none, and so keep their places, as they do in other programs.
pub(super) fn code_of(key: &Key) -> Option<KeyCode> {
    let printed = match key {
        Key::Character(printed) => printed.parse::<char>().ok()?,
        Key::Super if cfg!(target_os = "macos") => return Some(KeyCode::ControlLeft),
        _ => return None,
    };
    match printed.to_ascii_uppercase() {
        '+' | '=' => Some(KeyCode::Equal),
        '-' => Some(KeyCode::Minus),
        ',' => Some(KeyCode::Comma),
        '.' => Some(KeyCode::Period),
        '[' => Some(KeyCode::BracketLeft),
        ']' => Some(KeyCode::BracketRight),
        letter @ 'A'..='Z' => Some(LETTERS[letter as usize - 'A' as usize]),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn code(printed: &str) -> Option<KeyCode> {
        code_of(&Key::Character(printed.into()))
    }

    #[test]
    fn a_key_is_known_by_what_is_printed_on_it() {
        assert_eq!(code("z"), Some(KeyCode::KeyZ));
        assert_eq!(code("Y"), Some(KeyCode::KeyY));
        assert_eq!(code("+"), Some(KeyCode::Equal));
        assert_eq!([code("я"), code("&")], [None, None]);
    }

    #[test]
    fn a_key_is_named_by_what_is_printed_on_it() {
        let keys = [KeyCode::KeyQ, KeyCode::Digit7, KeyCode::PageUp, KeyCode::F1];
        assert_eq!(keys.map(key_name), ["Q", "7", "Page Up", "F1"]);
        let undo = Chord {
            key: KeyCode::KeyZ,
            control: true,
        };
        assert_eq!(undo.name(), "Ctrl+Z");
    }
}
