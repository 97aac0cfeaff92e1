//! What is printed on a key.

use bevy::{input::keyboard::Key, prelude::*};

use super::Chord;

#[rustfmt::skip]
const LETTERS: [KeyCode; 26] = {
    use KeyCode::*;
    [
        KeyA, KeyB, KeyC, KeyD, KeyE, KeyF, KeyG, KeyH, KeyI, KeyJ, KeyK, KeyL, KeyM,
        KeyN, KeyO, KeyP, KeyQ, KeyR, KeyS, KeyT, KeyU, KeyV, KeyW, KeyX, KeyY, KeyZ,
    ]
};

#[rustfmt::skip]
const DIGITS: [KeyCode; 10] = {
    use KeyCode::*;
    [Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9]
};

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
    let mut plain_keys = LETTERS
        .into_iter()
        .zip('A'..='Z')
        .chain(DIGITS.into_iter().zip('0'..='9'));
    if let Some((_, printed)) = plain_keys.find(|&(code, _)| code == key) {
        return printed.to_string();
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

    #[test]
    fn a_key_is_known_by_what_is_printed_on_it() {
        let code = |printed: &str| code_of(&Key::Character(printed.into()));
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
