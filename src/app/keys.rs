//! Every shortcut.

use std::{collections::BTreeMap, sync::RwLock};

use bevy::{
    input::{
        InputSystems,
        keyboard::{Key, KeyboardInput},
    },
    prelude::*,
    window::RequestRedraw,
};
use bevy_egui::EguiContexts;
use leafwing_input_manager::{plugin::InputManagerSystem, prelude::*};
use serde::{Deserialize, Serialize};

use super::kit::Kit;

#[derive(
    Actionlike,
    Reflect,
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
)]
pub enum Action {
    #[actionlike(DualAxis)]
    Pan,
    ZoomIn,
    ZoomOut,
    WholeMap,
    Move,
    March,
    FightThrough,
    Attack,
    Fire,
    DigIn,
    Waypoints,
    ClearOrder,
    WholeStack,
    NextUnit,
    Undo,
    Redo,
    Proceed,
    Back,
    Play,
    StepBack,
    StepOn,
    Slower,
    Faster,
    SupplyOverlay,
    CommandOverlay,
    ZocOverlay,
    SightOverlay,
    ObjectivesOverlay,
    Forces,
    Victory,
    Rules,
    Save,
    PreviousEvent,
    NextEvent,
    Mute,
    Rehearse,
    StaffPlan,
}

pub struct Binding {
    pub action: Action,
    with_control: bool,
    codes: &'static [KeyCode],
    pub meaning: &'static str,
}

const fn key(action: Action, codes: &'static [KeyCode], meaning: &'static str) -> Binding {
    Binding {
        action,
        with_control: false,
        codes,
        meaning,
    }
}

const fn control(action: Action, codes: &'static [KeyCode], meaning: &'static str) -> Binding {
    Binding {
        action,
        with_control: true,
        codes,
        meaning,
    }
}

pub const BINDINGS: &[Binding] = &[
    key(Action::ZoomIn, &[KeyCode::Equal], "Zoom in"),
    key(Action::ZoomOut, &[KeyCode::Minus], "Zoom out"),
    key(Action::WholeMap, &[KeyCode::Home], "Show the whole map"),
    key(Action::Move, &[KeyCode::KeyM], "Move"),
    key(Action::March, &[KeyCode::KeyR], "March by road"),
    key(Action::FightThrough, &[KeyCode::KeyG], "Move and attack"),
    key(Action::Attack, &[KeyCode::KeyA], "Attack"),
    key(Action::Fire, &[KeyCode::KeyF], "Fire"),
    key(Action::DigIn, &[KeyCode::KeyD], "Dig in"),
    key(Action::Waypoints, &[KeyCode::KeyW], "Add waypoints"),
    key(
        Action::ClearOrder,
        &[KeyCode::Delete, KeyCode::Backspace],
        "Cancel the order",
    ),
    key(
        Action::WholeStack,
        &[KeyCode::KeyS],
        "Select the whole stack",
    ),
    key(
        Action::NextUnit,
        &[KeyCode::KeyN],
        "Next unit without orders",
    ),
    key(Action::Rehearse, &[KeyCode::KeyT], "Rehearse the plan"),
    key(
        Action::StaffPlan,
        &[KeyCode::KeyP],
        "Ask the staff for a plan",
    ),
    control(Action::Undo, &[KeyCode::KeyZ], "Undo"),
    control(Action::Redo, &[KeyCode::KeyY], "Redo"),
    control(
        Action::Proceed,
        &[KeyCode::Enter],
        "Press the yellow button",
    ),
    key(
        Action::Back,
        &[KeyCode::Escape],
        "Deselect, or open the menu",
    ),
    key(Action::Play, &[KeyCode::Space], "Play or pause the film"),
    key(Action::StepBack, &[KeyCode::Comma], "Step back"),
    key(Action::StepOn, &[KeyCode::Period], "Step on"),
    key(Action::PreviousEvent, &[KeyCode::PageUp], "Previous event"),
    key(Action::NextEvent, &[KeyCode::PageDown], "Next event"),
    control(Action::Mute, &[KeyCode::KeyM], "Mute the sound"),
    key(Action::Slower, &[KeyCode::BracketLeft], "Slower"),
    key(Action::Faster, &[KeyCode::BracketRight], "Faster"),
    key(Action::SupplyOverlay, &[KeyCode::Digit1], "Supply overlay"),
    key(
        Action::CommandOverlay,
        &[KeyCode::Digit2],
        "Command overlay",
    ),
    key(Action::ZocOverlay, &[KeyCode::Digit3], "Enemy ZOC overlay"),
    key(Action::SightOverlay, &[KeyCode::Digit4], "Sight overlay"),
    key(
        Action::ObjectivesOverlay,
        &[KeyCode::Digit5],
        "Objectives overlay",
    ),
    key(Action::Forces, &[KeyCode::KeyO], "Order of battle"),
    key(Action::Victory, &[KeyCode::KeyV], "Victory panel"),
    key(Action::Rules, &[KeyCode::F1], "Rulebook"),
    control(Action::Save, &[KeyCode::KeyS], "Save under a name"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chord {
    pub key: KeyCode,
    pub control: bool,
}

/// The player's own keys, as last put into the input map. Tooltips are written far from any resource.
static REBOUND: RwLock<BTreeMap<Action, Chord>> = RwLock::new(BTreeMap::new());

impl Action {
    pub fn usual_chord(self) -> Option<Chord> {
        let binding = BINDINGS.iter().find(|binding| binding.action == self)?;
        Some(Chord {
            key: *binding.codes.first()?,
            control: binding.with_control,
        })
    }

    pub fn key_name(self) -> String {
        let Some(Chord { key, control }) = REBOUND
            .read()
            .ok()
            .and_then(|keys| keys.get(&self).copied())
            .or(self.usual_chord())
        else {
            return String::new();
        };
        let signs = [
            ("Equal", "+"),
            ("Minus", "−"),
            ("Comma", ","),
            ("Period", "."),
            ("BracketLeft", "["),
            ("BracketRight", "]"),
            ("Escape", "Esc"),
            ("Key", ""),
            ("Digit", ""),
            ("Page", "Page "),
        ];
        let name = signs
            .into_iter()
            .fold(format!("{key:?}"), |name, (word, sign)| {
                name.replace(word, sign)
            });
        if control {
            format!("Ctrl+{name}")
        } else {
            name
        }
    }

    /// A tooltip with this action's key after it.
    pub fn tip(self, text: &str) -> String {
        format!("{text}  [{}]", self.key_name())
    }
}

/// This frame's shortcuts.
#[derive(Default)]
pub struct Keys {
    pub pressed: Vec<Action>,
    pub pan: Vec2,
    /// Any key that went down, for rebinding.
    pub struck: Option<Chord>,
}

impl Keys {
    /// Whether a shortcut was pressed. The first to ask gets it.
    pub fn take(&mut self, action: Action) -> bool {
        self.pressed
            .extract_if(.., |pressed| *pressed == action)
            .count()
            > 0
    }
}

pub fn plugin(app: &mut App) {
    app.add_plugins(InputManagerPlugin::<Action>::default())
        .add_systems(PreUpdate, follow_the_layout.before(InputSystems))
        .add_systems(
            PreUpdate,
            lengthen_taps
                .after(InputSystems)
                .before(InputManagerSystem::Unify),
        )
        .add_systems(Update, (rebind, read_shortcuts).chain());
    app.world_mut().spawn(input_map(&BTreeMap::new()));
}

fn input_map(rebound: &BTreeMap<Action, Chord>) -> InputMap<Action> {
    let mut map = InputMap::default().with_dual_axis(Action::Pan, VirtualDPad::arrow_keys());
    for &Binding {
        action,
        with_control,
        codes,
        ..
    } in BINDINGS
    {
        let usual = codes
            .iter()
            .map(|&key| Chord {
                key,
                control: with_control,
            })
            .filter(|chord| {
                !rebound.contains_key(&action) && !rebound.values().any(|taken| taken == chord)
            });
        for Chord { key, control } in usual.chain(rebound.get(&action).copied()) {
            if control {
                map.insert(action, ButtonlikeChord::modified(ModifierKey::Control, key));
            } else {
                map.insert(action, key);
            }
        }
    }
    map
}

fn rebind(kit: Res<Kit>, mut map: Single<&mut InputMap<Action>>) {
    if let Ok(mut rebound) = REBOUND.write()
        && *rebound != kit.settings.keys
    {
        rebound.clone_from(&kit.settings.keys);
        **map = input_map(&rebound);
    }
}

/// leafwing knows a key by its place on an American keyboard, so each is renamed for what is printed on it. On a Mac,
/// Command does for Control.
fn follow_the_layout(
    mut strokes: MessageMutator<KeyboardInput>,
    mut held: Local<BTreeMap<KeyCode, KeyCode>>,
) {
    for stroke in strokes.read() {
        let printed = code_of(&stroke.logical_key).unwrap_or(stroke.key_code);
        // A key is let go under the name that it went down with, whatever modifiers have changed since.
        stroke.key_code = if stroke.state.is_pressed() {
            *held.entry(stroke.key_code).or_insert(printed)
        } else {
            held.remove(&stroke.key_code).unwrap_or(printed)
        };
    }
}

/// Letters outside the Latin alphabet keep their places, as they do in other programs.
fn code_of(key: &Key) -> Option<KeyCode> {
    let Key::Character(printed) = key else {
        return (cfg!(target_os = "macos") && *key == Key::Super).then_some(KeyCode::ControlLeft);
    };
    match printed.as_str() {
        "+" | "=" => Some(KeyCode::Equal),
        "-" => Some(KeyCode::Minus),
        "," => Some(KeyCode::Comma),
        "." => Some(KeyCode::Period),
        "[" => Some(KeyCode::BracketLeft),
        "]" => Some(KeyCode::BracketRight),
        letter => ron::from_str(&format!("Key{}", letter.to_ascii_uppercase())).ok(),
    }
}

/// leafwing looks at which keys are down, so it would miss one pressed and released within a slow frame.
fn lengthen_taps(
    mut keyboard: ResMut<ButtonInput<KeyCode>>,
    mut tapped: Local<Vec<KeyCode>>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let mut earlier = std::mem::take(&mut *tapped);
    earlier.retain(|&code| !keyboard.just_pressed(code));
    earlier.iter().for_each(|&code| keyboard.release(code));
    let is_modifier = |code| matches!(code, KeyCode::ControlLeft | KeyCode::ControlRight);
    let is_tap = |code| {
        keyboard.just_pressed(code) || (is_modifier(code) && keyboard.get_just_pressed().len() > 0)
    };
    tapped.extend(
        keyboard
            .get_just_released()
            .filter(|&&code| !keyboard.pressed(code) && is_tap(code) && !earlier.contains(&code)),
    );
    for &code in &*tapped {
        keyboard.clear_just_released(code);
        keyboard.press(code);
        redraw.write(RequestRedraw);
    }
}

fn read_shortcuts(
    state: Single<&ActionState<Action>>,
    keyboard: Res<ButtonInput<KeyCode>>,
    mut contexts: EguiContexts,
    mut kit: ResMut<Kit>,
) {
    let is_typing = contexts
        .ctx_mut()
        .is_ok_and(|context| context.text_edit_focused());
    let controls = [KeyCode::ControlLeft, KeyCode::ControlRight];
    let arrows = [
        KeyCode::ArrowUp,
        KeyCode::ArrowDown,
        KeyCode::ArrowLeft,
        KeyCode::ArrowRight,
    ];
    let struck = keyboard
        .get_just_pressed()
        .find(|key| !controls.contains(key) && !arrows.contains(key))
        .map(|&key| Chord {
            key,
            control: keyboard.any_pressed(controls),
        });
    kit.keys = if is_typing {
        Keys {
            pressed: state
                .just_pressed(&Action::Save)
                .then_some(Action::Save)
                .into_iter()
                .collect(),
            ..default()
        }
    } else {
        Keys {
            pressed: state.get_just_pressed(),
            pan: state.axis_pair(&Action::Pan),
            struck,
        }
    };
    kit.settings.muted ^= kit.keys.take(Action::Mute);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_is_known_by_what_is_printed_on_it() {
        let codes =
            ["z", "Y", "+", "я", "&"].map(|printed| code_of(&Key::Character(printed.into())));
        assert_eq!(
            codes,
            [
                Some(KeyCode::KeyZ),
                Some(KeyCode::KeyY),
                Some(KeyCode::Equal),
                None,
                None
            ]
        );
    }
}
