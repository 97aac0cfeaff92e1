//! Every shortcut.

use bevy::{input::InputSystems, prelude::*, window::RequestRedraw};
use bevy_egui::EguiContexts;
use leafwing_input_manager::{plugin::InputManagerSystem, prelude::*};

use super::kit::Kit;

#[derive(Actionlike, Reflect, Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
}

pub struct Binding {
    pub action: Action,
    with_control: bool,
    codes: &'static [KeyCode],
    pub label: &'static str,
    pub meaning: &'static str,
}

const fn key(action: Action, codes: &'static [KeyCode], label: &'static str, meaning: &'static str) -> Binding {
    Binding { action, with_control: false, codes, label, meaning }
}

const fn control(action: Action, codes: &'static [KeyCode], label: &'static str, meaning: &'static str) -> Binding {
    Binding { action, with_control: true, codes, label, meaning }
}

pub const BINDINGS: &[Binding] = &[
    key(Action::Pan, &[], "Arrows", "Pan the map"),
    key(Action::ZoomIn, &[KeyCode::Equal, KeyCode::NumpadAdd], "+", "Zoom in"),
    key(Action::ZoomOut, &[KeyCode::Minus, KeyCode::NumpadSubtract], "−", "Zoom out"),
    key(Action::WholeMap, &[KeyCode::Home], "Home", "Show the whole map"),
    key(Action::Move, &[KeyCode::KeyM], "M", "Move"),
    key(Action::March, &[KeyCode::KeyR], "R", "March by road"),
    key(Action::FightThrough, &[KeyCode::KeyG], "G", "Move and attack"),
    key(Action::Attack, &[KeyCode::KeyA], "A", "Attack"),
    key(Action::Fire, &[KeyCode::KeyF], "F", "Fire"),
    key(Action::DigIn, &[KeyCode::KeyD], "D", "Dig in"),
    key(Action::Waypoints, &[KeyCode::KeyW], "W", "Add waypoints"),
    key(Action::ClearOrder, &[KeyCode::Delete, KeyCode::Backspace], "Delete", "Cancel the order"),
    key(Action::WholeStack, &[KeyCode::KeyS], "S", "Select the whole stack"),
    key(Action::NextUnit, &[KeyCode::KeyN], "N", "Next unit without orders"),
    control(Action::Undo, &[KeyCode::KeyZ], "Ctrl+Z", "Undo"),
    control(Action::Redo, &[KeyCode::KeyY], "Ctrl+Y", "Redo"),
    control(Action::Proceed, &[KeyCode::Enter], "Ctrl+Enter", "Press the yellow button"),
    key(Action::Back, &[KeyCode::Escape], "Esc", "Deselect, or open the menu"),
    key(Action::Play, &[KeyCode::Space], "Space", "Play or pause the film"),
    key(Action::StepBack, &[KeyCode::Comma], ",", "Step back"),
    key(Action::StepOn, &[KeyCode::Period], ".", "Step on"),
    key(Action::Slower, &[KeyCode::BracketLeft], "[", "Slower"),
    key(Action::Faster, &[KeyCode::BracketRight], "]", "Faster"),
    key(Action::SupplyOverlay, &[KeyCode::Digit1], "1", "Supply overlay"),
    key(Action::CommandOverlay, &[KeyCode::Digit2], "2", "Command overlay"),
    key(Action::ZocOverlay, &[KeyCode::Digit3], "3", "Enemy ZOC overlay"),
    key(Action::SightOverlay, &[KeyCode::Digit4], "4", "Sight overlay"),
    key(Action::ObjectivesOverlay, &[KeyCode::Digit5], "5", "Objectives overlay"),
    key(Action::Forces, &[KeyCode::KeyO], "O", "Order of battle"),
    key(Action::Victory, &[KeyCode::KeyV], "V", "Victory panel"),
    key(Action::Rules, &[KeyCode::F1], "F1", "Rulebook"),
    control(Action::Save, &[KeyCode::KeyS], "Ctrl+S", "Save under a name"),
];

impl Action {
    /// A tooltip with this action's key after it.
    pub fn tip(self, text: &str) -> String {
        BINDINGS
            .iter()
            .find(|binding| binding.action == self)
            .map_or(text.to_owned(), |binding| format!("{text}  [{}]", binding.label))
    }
}

/// This frame's shortcuts.
#[derive(Default)]
pub struct Keys {
    pub pressed: Vec<Action>,
    pub pan: Vec2,
}

impl Keys {
    /// Whether a shortcut was pressed. The first to ask gets it.
    pub fn take(&mut self, action: Action) -> bool {
        self.pressed.extract_if(.., |pressed| *pressed == action).count() > 0
    }
}

pub fn plugin(app: &mut App) {
    let mut map = InputMap::default().with_dual_axis(Action::Pan, VirtualDPad::arrow_keys());
    for binding in BINDINGS {
        for &code in binding.codes {
            if binding.with_control {
                map.insert(binding.action, ButtonlikeChord::modified(ModifierKey::Control, code));
            } else {
                map.insert(binding.action, code);
            }
        }
    }
    app.add_plugins(InputManagerPlugin::<Action>::default())
        .add_systems(PreUpdate, lengthen_taps.after(InputSystems).before(InputManagerSystem::Unify))
        .add_systems(Update, read_shortcuts);
    app.world_mut().spawn(map);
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
    let is_tap = |code| keyboard.just_pressed(code) || (is_modifier(code) && keyboard.get_just_pressed().len() > 0);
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

fn read_shortcuts(state: Single<&ActionState<Action>>, mut contexts: EguiContexts, mut kit: ResMut<Kit>) {
    let is_typing = contexts.ctx_mut().is_ok_and(|context| context.text_edit_focused());
    kit.keys = if is_typing {
        Keys::default()
    } else {
        Keys { pressed: state.get_just_pressed(), pan: state.axis_pair(&Action::Pan) }
    };
}
