//! Reading the keyboard as shortcuts.

use std::collections::BTreeMap;

use bevy::{input::keyboard::KeyboardInput, prelude::*, window::RequestRedraw};
use bevy_egui::EguiContexts;
use leafwing_input_manager::prelude::*;

use super::{
    Action, Chord, KeyLabels, Rebound,
    actions::input_map,
    key_names::{known_as, label_of},
};
use crate::app::frame::FrameSet;

const CONTROL_KEYS: [KeyCode; 2] = [KeyCode::ControlLeft, KeyCode::ControlRight];
const SHIFT_KEYS: [KeyCode; 2] = [KeyCode::ShiftLeft, KeyCode::ShiftRight];
const ARROW_KEYS: [KeyCode; 4] = [
    KeyCode::ArrowUp,
    KeyCode::ArrowDown,
    KeyCode::ArrowLeft,
    KeyCode::ArrowRight,
];

/// This frame's shortcuts, and the keys that give them.
#[derive(Resource, Default)]
pub struct Keys {
    pub pressed: Vec<Action>,
    pub pan: Vec2,
    /// Any key that went down, for rebinding.
    pub struck: Option<Chord>,
    /// What is printed on that key, if its name would not do.
    pub struck_label: Option<char>,
    /// The settings keep these three up to date.
    pub rebound: Rebound,
    pub labels: KeyLabels,
    pub scrolling_pans: bool,
}

impl Keys {
    /// Whether a shortcut was pressed. The first to ask gets it.
    pub fn take(&mut self, action: Action) -> bool {
        let was_pressed = self.pressed.contains(&action);
        self.pressed.retain(|&other| other != action);
        was_pressed
    }

    /// A dialog calls this, to keep the shortcuts from everything under it.
    pub fn take_all(&mut self) {
        self.pressed.clear();
        self.pan = Vec2::ZERO;
        self.struck = None;
    }

    pub fn key_name(&self, action: Action) -> String {
        action
            .chord(&self.rebound)
            .map(|chord| chord.name(&self.labels))
            .unwrap_or_default()
    }

    /// A tooltip with an action's key after it.
    pub fn tip(&self, action: Action, text: &str) -> String {
        format!("{text}  [{}]", self.key_name(action))
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(InputManagerPlugin::<Action>::default())
        .init_resource::<Keys>()
        .add_systems(PreUpdate, map_keys_to_layout.in_set(FrameSet::MapKeys))
        .add_systems(PreUpdate, hold_short_presses.in_set(FrameSet::HoldKeys))
        .add_systems(
            Update,
            (apply_rebound_keys, read_shortcuts)
                .chain()
                .in_set(FrameSet::ReadInput),
        );
    app.world_mut().spawn(input_map(&Rebound::new()));
}

fn apply_rebound_keys(
    keys: Res<Keys>,
    mut in_effect: Local<Rebound>,
    mut map: Single<&mut InputMap<Action>>,
) {
    if *in_effect != keys.rebound {
        in_effect.clone_from(&keys.rebound);
        **map = input_map(&keys.rebound);
    }
}

/// leafwing knows a key by its place on an American keyboard, so each is renamed for what is
/// printed on it. On a Mac, Command does for Control.
fn map_keys_to_layout(
    mut events: MessageMutator<KeyboardInput>,
    mut held: Local<BTreeMap<KeyCode, KeyCode>>,
    mut keys: ResMut<Keys>,
) {
    for event in events.read() {
        let printed = known_as(event.key_code, &event.logical_key);
        // A key is let go under the name that it went down with, whatever the modifiers are now.
        event.key_code = if event.state.is_pressed() {
            keys.struck_label = label_of(printed, &event.logical_key);
            *held.entry(event.key_code).or_insert(printed)
        } else {
            held.remove(&event.key_code).unwrap_or(printed)
        };
    }
}

/// leafwing looks at which keys are down, so it would miss one that is pressed and released within
/// a slow frame. Such a key is held down until the next.
fn hold_short_presses(
    mut keyboard: ResMut<ButtonInput<KeyCode>>,
    mut held: Local<Vec<KeyCode>>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let mut released = std::mem::take(&mut *held);
    released.retain(|&code| !keyboard.just_pressed(code));
    for &code in &released {
        keyboard.release(code);
    }
    for &code in keyboard.get_just_released() {
        if is_short_press(&keyboard, code) && !released.contains(&code) {
            held.push(code);
        }
    }
    for &code in &*held {
        keyboard.clear_just_released(code);
        keyboard.press(code);
        redraw.write(RequestRedraw);
    }
}

/// Whether a key went down and up within this frame. Control and Shift count too if they were
/// released in the frame in which another key went down, or their chord would be missed.
fn is_short_press(keyboard: &ButtonInput<KeyCode>, released: KeyCode) -> bool {
    let is_modifier = CONTROL_KEYS.contains(&released) || SHIFT_KEYS.contains(&released);
    let ends_chord = is_modifier && keyboard.get_just_pressed().len() > 0;
    !keyboard.pressed(released) && (keyboard.just_pressed(released) || ends_chord)
}

fn read_shortcuts(
    state: Single<&ActionState<Action>>,
    keyboard: Res<ButtonInput<KeyCode>>,
    mut contexts: EguiContexts,
    mut keys: ResMut<Keys>,
) {
    keys.take_all();
    keys.pressed = state.get_just_pressed();
    let is_typing = contexts
        .ctx_mut()
        .is_ok_and(|context| context.text_edit_focused());
    if is_typing {
        keys.pressed.retain(|&action| action == Action::Save);
        return;
    }
    // Redo is Shift with Undo on a Mac, and in many programs elsewhere.
    if keyboard.any_pressed(SHIFT_KEYS) && keys.take(Action::Undo) {
        keys.pressed.push(Action::Redo);
    }
    keys.pan = state.axis_pair(&Action::Pan);
    if let Some(&key) = keyboard.get_just_pressed().find(|key| can_be_bound(key)) {
        let control = keyboard.any_pressed(CONTROL_KEYS);
        keys.struck = Some(Chord { key, control });
    }
}

/// Control is only ever part of a chord, and the arrows always pan.
fn can_be_bound(key: &KeyCode) -> bool {
    !CONTROL_KEYS.contains(key) && !ARROW_KEYS.contains(key)
}
