//! Reading the keyboard as shortcuts.

use std::collections::BTreeMap;

use bevy::{input::keyboard::KeyboardInput, prelude::*, window::RequestRedraw};
use bevy_egui::EguiContexts;
use leafwing_input_manager::prelude::*;

use super::{Action, Chord, Rebound, actions::input_map, key_names::code_of};
use crate::app::frame::FrameSet;

const CONTROL_KEYS: [KeyCode; 2] = [KeyCode::ControlLeft, KeyCode::ControlRight];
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
    /// The settings keep this up to date.
    pub rebound: Rebound,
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
            .map(Chord::name)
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
        .add_systems(PreUpdate, follow_the_layout.in_set(FrameSet::MapKeys))
        .add_systems(PreUpdate, lengthen_taps.in_set(FrameSet::HoldKeys))
        .add_systems(
            Update,
            (rebind, read_shortcuts).chain().in_set(FrameSet::ReadInput),
        );
    app.world_mut().spawn(input_map(&Rebound::new()));
}

fn rebind(keys: Res<Keys>, mut in_effect: Local<Rebound>, mut map: Single<&mut InputMap<Action>>) {
    if *in_effect != keys.rebound {
        in_effect.clone_from(&keys.rebound);
        **map = input_map(&keys.rebound);
    }
}

/// leafwing knows a key by its place on an American keyboard, so each is renamed for what is
/// printed on it. On a Mac, Command does for Control.
fn follow_the_layout(
    mut strokes: MessageMutator<KeyboardInput>,
    mut held: Local<BTreeMap<KeyCode, KeyCode>>,
) {
    for stroke in strokes.read() {
        let printed = code_of(&stroke.logical_key).unwrap_or(stroke.key_code);
        // A key is let go under the name that it went down with, whatever the modifiers are now.
        stroke.key_code = if stroke.state.is_pressed() {
            *held.entry(stroke.key_code).or_insert(printed)
        } else {
            held.remove(&stroke.key_code).unwrap_or(printed)
        };
    }
}

/// leafwing looks at which keys are down, so it would miss one that is pressed and released within
/// a slow frame. Such a key is held down until the next.
fn lengthen_taps(
    mut keyboard: ResMut<ButtonInput<KeyCode>>,
    mut held: Local<Vec<KeyCode>>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let mut let_go = std::mem::take(&mut *held);
    let_go.retain(|&code| !keyboard.just_pressed(code));
    for &code in &let_go {
        keyboard.release(code);
    }
    for &code in keyboard.get_just_released() {
        if is_tap(&keyboard, code) && !let_go.contains(&code) {
            held.push(code);
        }
    }
    for &code in &*held {
        keyboard.clear_just_released(code);
        keyboard.press(code);
        redraw.write(RequestRedraw);
    }
}

/// Control counts too if it was let go in the frame in which its partner went down.
fn is_tap(keyboard: &ButtonInput<KeyCode>, released: KeyCode) -> bool {
    let has_partner = CONTROL_KEYS.contains(&released) && keyboard.get_just_pressed().len() > 0;
    !keyboard.pressed(released) && (keyboard.just_pressed(released) || has_partner)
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
    keys.pan = state.axis_pair(&Action::Pan);
    let can_be_bound = |key: &&KeyCode| !CONTROL_KEYS.contains(key) && !ARROW_KEYS.contains(key);
    if let Some(&key) = keyboard.get_just_pressed().find(can_be_bound) {
        let control = keyboard.any_pressed(CONTROL_KEYS);
        keys.struck = Some(Chord { key, control });
    }
}
