//! What is printed on a key.

use std::collections::BTreeMap;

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

/// The key that makes a shortcut of another.
pub const CONTROL: &str = if cfg!(target_os = "macos") {
    "Cmd"
} else {
    "Ctrl"
};

/// What is printed on keys that have no like on an American keyboard, such as Ö.
pub type KeyLabels = BTreeMap<KeyCode, char>;

impl Chord {
    pub fn name(self, labels: &KeyLabels) -> String {
        let key = labels.get(&self.key).map_or_else(
            || key_name(self.key),
            |label| label.to_uppercase().collect(),
        );
        if self.control {
            format!("{CONTROL}+{key}")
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

/// The name under which a key is known, given its place and what it types.
pub(super) fn known_as(place: KeyCode, key: &Key) -> KeyCode {
    // The top row has digits printed on it, even where they need Shift.
    if DIGITS.contains(&place) {
        return place;
    }
    code_of(key).unwrap_or(place)
}

/// What to call a key, if its name would not do. Letters outside the Latin alphabet share their
/// keys with Latin ones, by which shortcuts go.
pub(super) fn label_of(code: KeyCode, key: &Key) -> Option<char> {
    let Key::Character(printed) = key else {
        return None;
    };
    let has_a_name = LETTERS.contains(&code) || DIGITS.contains(&code) || code_of(key).is_some();
    printed.parse().ok().filter(|_| !has_a_name)
}

/// The key of an American keyboard that has the same thing printed on it.
fn code_of(key: &Key) -> Option<KeyCode> {
    let printed = match key {
        Key::Character(printed) => printed.parse::<char>().ok()?,
        Key::Enter => return Some(KeyCode::Enter),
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
        digit @ '0'..='9' => Some(DIGITS[digit as usize - '0' as usize]),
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
        assert_eq!(undo.name(&KeyLabels::new()), format!("{CONTROL}+Z"));
    }

    #[test]
    fn the_keypad_and_a_czech_top_row_give_their_digits() {
        let typing = |place, printed: &str| known_as(place, &Key::Character(printed.into()));
        assert_eq!(typing(KeyCode::Numpad3, "3"), KeyCode::Digit3);
        assert_eq!(typing(KeyCode::Digit1, "+"), KeyCode::Digit1);
        assert_eq!(typing(KeyCode::NumpadAdd, "+"), KeyCode::Equal);
        assert_eq!(known_as(KeyCode::NumpadEnter, &Key::Enter), KeyCode::Enter);
    }

    #[test]
    fn a_key_that_america_lacks_is_named_by_its_label() {
        let label = |code, printed: &str| label_of(code, &Key::Character(printed.into()));
        assert_eq!(label(KeyCode::Semicolon, "ö"), Some('ö'));
        assert_eq!(label(KeyCode::KeyZ, "я"), None);
        assert_eq!(label(KeyCode::Equal, "="), None);
        let chord = Chord {
            key: KeyCode::Semicolon,
            control: false,
        };
        assert_eq!(chord.name(&[(KeyCode::Semicolon, 'ö')].into()), "Ö");
    }
}
