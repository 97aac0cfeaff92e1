//! The window's size and place: fitted to the screen, and kept from one run to the next.

use std::{
    mem,
    path::{Path, PathBuf},
};

use bevy::{
    ecs::system::NonSendMarker,
    prelude::*,
    window::{
        Monitor, WindowCloseRequested, WindowCreated, WindowResized, WindowScaleFactorChanged,
    },
    winit::WINIT_WINDOWS,
};
use serde::{Deserialize, Serialize};
use winit::dpi::LogicalSize;

use crate::{app::frame::FrameSet, files, folders};

const USUAL_SIZE: UVec2 = UVec2::new(1280, 720);
/// It fits 1920 by 1080 at 200%. The interface shrinks to suit it.
const LEAST_SIZE: UVec2 = UVec2::new(800, 450);
/// No graphics driver need draw a wider or a higher window.
const GREATEST_SIZE: UVec2 = UVec2::splat(8192);
/// The points that a frame, a title bar and a task bar may take from a screen.
const DESKTOP_FURNITURE: UVec2 = UVec2::new(16, 100);
/// A place in the title bar, in pixels from the window's corner. It must be on a screen, or the
/// window could not be dragged.
const GRIP: IVec2 = IVec2::new(100, 16);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Placement {
    /// In points, inside the frame, when not maximised.
    size: [u32; 2],
    /// Of the frame's top left, in pixels. Wayland tells no program where its window is.
    corner: Option<[i32; 2]>,
    maximised: bool,
}

/// A monitor's place among the others.
#[derive(Clone, Copy)]
struct Screen {
    pixels: IRect,
    points: UVec2,
}

/// It is written as the app ends, however that happens.
#[derive(Resource)]
struct KeptPlacement {
    now: Placement,
    on_disk: Placement,
}

fn path() -> PathBuf {
    folders::data().join("window.ron")
}

impl Placement {
    const USUAL: Self = Self {
        size: USUAL_SIZE.to_array(),
        corner: None,
        maximised: false,
    };

    pub fn remembered() -> Self {
        Self::read(&path())
    }

    /// Nobody writes this file by hand, and nothing of worth is lost with it. So a broken one is
    /// no error.
    fn read(path: &Path) -> Self {
        let text = std::fs::read_to_string(path).unwrap_or_default();
        let read: Self = ron::from_str(&text).unwrap_or(Self::USUAL);
        Self {
            size: UVec2::from(read.size)
                .clamp(LEAST_SIZE, GREATEST_SIZE)
                .into(),
            ..read
        }
    }

    fn write(self, path: &Path) -> Result {
        Ok(files::write_making_folder(
            path,
            ron::to_string(&self)?.as_bytes(),
        )?)
    }

    pub fn window(self) -> Window {
        Window {
            resolution: self.size.into(),
            position: self.corner.map_or(WindowPosition::Automatic, |corner| {
                WindowPosition::At(corner.into())
            }),
            resize_constraints: WindowResizeConstraints {
                min_width: LEAST_SIZE.x as f32,
                min_height: LEAST_SIZE.y as f32,
                ..default()
            },
            ..default()
        }
    }

    /// The screens may have changed since the last run. `home` is the one that the window is on,
    /// or is to go to.
    fn fitted(self, screens: &[Screen], home: Screen) -> Self {
        let is_within_reach = |corner: &[i32; 2]| {
            let grip = IVec2::from(*corner).saturating_add(GRIP);
            screens.iter().any(|screen| screen.pixels.contains(grip))
        };
        let size = UVec2::from(self.size);
        let is_too_large = (size + DESKTOP_FURNITURE).cmpgt(home.points).any();
        Self {
            size: size.min(home.points).max(LEAST_SIZE).into(),
            corner: self.corner.map(|corner| {
                Some(corner)
                    .filter(is_within_reach)
                    .unwrap_or(home.pixels.min.into())
            }),
            maximised: self.maximised || is_too_large,
        }
    }
}

impl Screen {
    fn new(corner: IVec2, size: UVec2, scale: f64) -> Self {
        Self {
            pixels: IRect::from_corners(corner, corner + size.as_ivec2()),
            points: (size.as_dvec2() / scale).as_uvec2(),
        }
    }

    /// By the window's scale, since Wayland rounds a monitor's own to a whole number.
    fn of(monitor: &Monitor, window: &Window) -> Self {
        Self::new(
            monitor.physical_position,
            monitor.physical_size(),
            window.scale_factor().into(),
        )
    }
}

impl Drop for KeptPlacement {
    fn drop(&mut self) {
        if self.now != self.on_disk
            && let Err(error) = self.now.write(&path())
        {
            error!("the window's place could not be saved: {error}");
        }
    }
}

/// `placement` is that with which the window is to open.
pub fn keep(app: &mut App, placement: Placement) {
    // Wayland tells the scale only once the window is shown.
    let is_on_a_new_screen =
        on_message::<WindowCreated>.or_eager(on_message::<WindowScaleFactorChanged>);
    let fit = fit_the_screen.run_if(is_on_a_new_screen);
    let has_moved = on_message::<WindowMoved>
        .or_eager(on_message::<WindowResized>)
        .or_eager(on_message::<WindowCloseRequested>);
    app.insert_resource(KeptPlacement {
        now: placement,
        on_disk: placement,
    })
    .add_systems(Update, fit.in_set(FrameSet::ReadInput))
    .add_systems(
        Last,
        note_the_place.run_if(has_moved).in_set(FrameSet::Persist),
    );
}

fn fit_the_screen(
    kept: Res<KeptPlacement>,
    monitors: Query<&Monitor>,
    window: Single<(Entity, &mut Window)>,
    _: NonSendMarker,
) {
    let (entity, mut window) = window.into_inner();
    let screens: Vec<Screen> = monitors
        .iter()
        .map(|monitor| Screen::of(monitor, &window))
        .collect();
    let current =
        WINIT_WINDOWS.with_borrow(|windows| windows.get_window(entity)?.current_monitor());
    let is_current = |screen: &&Screen| {
        let corner = current.as_ref().map(|monitor| monitor.position());
        corner.is_some_and(|corner| screen.pixels.min == IVec2::new(corner.x, corner.y))
    };
    let Some(&home) = screens.iter().find(is_current).or(screens.first()) else {
        return;
    };
    let fitted = kept.now.fitted(&screens, home);
    if fitted.corner != kept.now.corner {
        window.position = fitted.window().position;
    }
    if fitted.size != kept.now.size {
        let [width, height] = fitted.size;
        window.resolution.set(width as f32, height as f32);
    }
    if fitted.maximised {
        window.set_maximized(true);
    }
}

fn note_the_place(
    mut kept: ResMut<KeptPlacement>,
    window: Single<Entity, With<Window>>,
    _: NonSendMarker,
) {
    WINIT_WINDOWS.with_borrow(|windows| {
        let Some(window) = windows.get_window(*window) else {
            return;
        };
        if window.is_minimized() == Some(true) || window.fullscreen().is_some() {
            return;
        }
        let was_maximised = mem::replace(&mut kept.now.maximised, window.is_maximized());
        if !kept.now.maximised {
            if was_maximised {
                shrink_to_the_screen(window);
            }
            kept.now.size = window
                .inner_size()
                .to_logical::<u32>(window.scale_factor())
                .into();
            // On a Mac, winit opens a window by the corner of its contents.
            let corner = if cfg!(target_os = "macos") {
                window.inner_position()
            } else {
                window.outer_position()
            };
            kept.now.corner = corner.ok().map(Into::into);
        }
    });
}

/// A window that was maximised for being too large would be so again when it is restored.
fn shrink_to_the_screen(window: &winit::window::Window) {
    let Some(monitor) = window.current_monitor() else {
        return;
    };
    let [size, screen] = [window.inner_size(), monitor.size()].map(|pixels| {
        UVec2::from(<[u32; 2]>::from(
            pixels.to_logical::<u32>(window.scale_factor()),
        ))
    });
    let fitted = size.min(screen.saturating_sub(DESKTOP_FURNITURE));
    if fitted != size {
        // The desktop answers with an event, if it agrees.
        let _ = window.request_inner_size(LogicalSize::new(fitted.x, fitted.y));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn screen(width: u32, height: u32, scale: f64) -> Screen {
        Screen::new(IVec2::ZERO, UVec2::new(width, height), scale)
    }

    #[test]
    fn the_window_is_maximised_on_a_small_laptop_and_not_on_a_desktop() {
        let cases = [
            (screen(1920, 1080, 1.5), [1280, 720], true),
            (screen(1366, 768, 1.0), [1280, 720], true),
            (screen(1366, 768, 1.25), [1092, 614], true),
            (screen(1920, 1080, 1.25), [1280, 720], false),
            (screen(1920, 1080, 1.0), [1280, 720], false),
        ];
        for (screen, size, maximised) in cases {
            let fitted = Placement::USUAL.fitted(&[screen], screen);
            assert_eq!(
                fitted,
                Placement {
                    size,
                    corner: None,
                    maximised
                }
            );
        }
    }

    #[test]
    fn a_window_comes_back_from_a_screen_that_has_been_unplugged() {
        let laptop = screen(1920, 1080, 1.0);
        let second = Screen::new(IVec2::new(1920, 0), UVec2::new(2560, 1440), 1.0);
        let left = Placement {
            corner: Some([2000, 40]),
            ..Placement::USUAL
        };
        assert_eq!(left.fitted(&[laptop, second], second), left);
        assert_eq!(left.fitted(&[laptop], laptop).corner, Some([0, 0]));
    }

    #[test]
    fn a_place_is_read_back_and_a_broken_file_gives_a_window_that_can_open() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("window.ron");
        let placement = Placement {
            size: [1000, 600],
            corner: Some([-30, 40]),
            maximised: true,
        };
        placement.write(&path).unwrap();
        assert_eq!(Placement::read(&path), placement);
        std::fs::write(&path, "(size: (").unwrap();
        assert_eq!(Placement::read(&path), Placement::USUAL);
        std::fs::write(&path, "(size: (0, 99999), maximised: false)").unwrap();
        assert_eq!(Placement::read(&path).size, [800, 8192]);
    }
}
