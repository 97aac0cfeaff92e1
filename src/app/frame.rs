//! The order of a frame. Every system of the window is in one of these sets, or runs on a change of
//! state.

use bevy::{asset::AssetEventSystems, input::InputSystems, prelude::*, time::TimeSystems};
use bevy_egui::{EguiPostUpdateSet, EguiPreUpdateSet, EguiPrimaryContextPass};
use leafwing_input_manager::plugin::InputManagerSystem;

/// In the order in which they run.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FrameSet {
    /// Reads the clock, and forgets the last frame's board.
    Begin,
    /// Renames keys for the keyboard's layout, before Bevy reads them.
    MapKeys,
    /// Holds very short key presses, before leafwing reads them.
    HoldKeys,
    /// Thins out and holds back the events that egui is about to get.
    FilterUiEvents,
    /// Carries out the last frame's requests, and chooses the phase. The states change just
    /// after it, so a screen never meets a seat that was meant for another phase.
    Host,
    /// Reads shortcuts, signals and the close button.
    ReadInput,
    /// The host's work within a phase, and whatever else changes what a screen is to show.
    Update,
    /// A dialog that takes the shortcuts from whichever screen is under it.
    DrawOverlay,
    DrawScreen,
    DrawNotices,
    /// The tiles and the fog of the board, and the sounds. It follows the screen in the same frame, or the
    /// map would lag behind its counters.
    Present,
    /// Takes what egui has laid out, for the renderer.
    TakeMeshes,
    /// Writes what has changed to the disk.
    Persist,
    /// Decides when the next frame is due.
    Sleep,
}

/// While it is down no screen is drawn, and each keeps its state.
#[derive(Resource, Default)]
pub struct Curtain {
    pub is_down: bool,
}

pub fn plugin(app: &mut App) {
    let is_up = |curtain: Res<Curtain>| !curtain.is_down;
    app.init_resource::<Curtain>();
    app.configure_sets(First, FrameSet::Begin.before(TimeSystems));
    app.configure_sets(
        PreUpdate,
        (
            FrameSet::MapKeys.before(InputSystems),
            FrameSet::HoldKeys
                .after(InputSystems)
                .before(InputManagerSystem::Unify),
            FrameSet::FilterUiEvents
                .after(EguiPreUpdateSet::ProcessInput)
                .before(EguiPreUpdateSet::BeginPass),
            FrameSet::Host.after(FrameSet::FilterUiEvents),
        ),
    );
    app.configure_sets(Update, (FrameSet::ReadInput, FrameSet::Update).chain());
    app.configure_sets(
        EguiPrimaryContextPass,
        (
            FrameSet::DrawOverlay,
            FrameSet::DrawScreen.run_if(is_up),
            FrameSet::DrawNotices.run_if(is_up),
        )
            .chain(),
    );
    app.configure_sets(
        PostUpdate,
        FrameSet::Present
            .after(EguiPostUpdateSet::EndPass)
            .before(AssetEventSystems),
    );
    app.configure_sets(
        PostUpdate,
        FrameSet::TakeMeshes
            .after(EguiPostUpdateSet::ProcessOutput)
            .before(EguiPostUpdateSet::PostProcessOutput),
    );
    app.configure_sets(Last, (FrameSet::Persist, FrameSet::Sleep).chain());
}
