//! Choosing what draws the window.
//!
//! Bevy would choose for itself, but it does not tell wgpu of the display, and then OpenGL cannot
//! draw on Linux.

use std::{path::Path, sync::Arc};

use bevy::{
    prelude::*,
    render::{
        RenderPlugin,
        renderer::{RenderAdapter, RenderAdapterInfo, RenderInstance, RenderQueue, WgpuWrapper},
        settings::RenderCreation,
    },
    tasks::block_on,
    winit::DisplayHandleWrapper,
};
use wgpu::{
    Adapter, Backends, DeviceDescriptor, DeviceType, Instance, InstanceDescriptor, InstanceFlags,
    MemoryHints, PowerPreference, RequestAdapterOptions,
};

use super::failures::{self, CannotStart};

const NO_ADAPTER: &str = "no graphics adapter was found. Hexreel needs a driver for Vulkan, DirectX 12, \
    Metal or OpenGL 3.3 (on Linux, install mesa-vulkan-drivers)";

/// Takes the place of Bevy's `RenderPlugin`.
pub struct GraphicsPlugin;

struct Candidate {
    instance: Instance,
    adapter: Adapter,
}

impl Plugin for GraphicsPlugin {
    fn build(&self, app: &mut App) {
        let display = app.world().resource::<DisplayHandleWrapper>();
        let find = |backends| Candidate::find(backends, display);
        let chosen = match Backends::from_env() {
            Some(backends) => find(backends),
            None => choose(find, Candidate::is_software, may_have_a_graphics_card()),
        };
        let opened = chosen
            .ok_or(NO_ADAPTER.to_owned())
            .and_then(Candidate::open);
        app.add_plugins(RenderPlugin {
            render_creation: opened.unwrap_or_else(|cause| CannotStart(cause).raise()),
            // The window may be asleep by the time that a shader is compiled in the background.
            synchronous_pipeline_compilation: true,
            ..default()
        });
    }
}

/// A graphics card before a software renderer, and OpenGL after the rest. OpenGL is slow to load,
/// so it is asked only if it could be better.
fn choose<T>(
    find: impl Fn(Backends) -> Option<T>,
    is_software: impl Fn(&T) -> bool,
    may_have_a_card: bool,
) -> Option<T> {
    match find(Backends::PRIMARY) {
        None => find(Backends::GL),
        Some(software) if is_software(&software) && may_have_a_card => {
            let card = find(Backends::GL).filter(|found| !is_software(found));
            card.or(Some(software))
        }
        found => found,
    }
}

fn may_have_a_graphics_card() -> bool {
    !cfg!(target_os = "linux") || Path::new("/dev/dri").exists()
}

impl Candidate {
    fn find(backends: Backends, display: &DisplayHandleWrapper) -> Option<Self> {
        let descriptor = InstanceDescriptor {
            backends,
            // The usual ones compile a shader to check indirect draws, of which there are none.
            flags: InstanceFlags::empty(),
            ..InstanceDescriptor::new_with_display_handle(Box::new(display.0.clone()))
        };
        let instance = Instance::new(descriptor.with_env());
        let options = RequestAdapterOptions {
            // A map is no reason to wake a laptop's second graphics card.
            power_preference: PowerPreference::from_env().unwrap_or(PowerPreference::LowPower),
            ..default()
        };
        let adapter = block_on(instance.request_adapter(&options)).ok()?;
        Some(Self { instance, adapter })
    }

    fn is_software(&self) -> bool {
        self.adapter.get_info().device_type == DeviceType::Cpu
    }

    fn open(self) -> Result<RenderCreation, String> {
        let Self { instance, adapter } = self;
        let info = adapter.get_info();
        let name = format!("{} on {}, {}", info.name, info.backend, info.driver_info);
        let descriptor = DeviceDescriptor {
            required_limits: adapter.limits(),
            memory_hints: MemoryHints::MemoryUsage,
            ..default()
        };
        let (device, queue) = block_on(adapter.request_device(&descriptor))
            .map_err(|error| format!("the graphics adapter {name} cannot be used: {error}"))?;
        failures::note_the_graphics(name);
        Ok(RenderCreation::manual(
            device.into(),
            RenderQueue(Arc::new(WgpuWrapper::new(queue))),
            RenderAdapterInfo(WgpuWrapper::new(info)),
            RenderAdapter(Arc::new(WgpuWrapper::new(adapter))),
            RenderInstance(Arc::new(WgpuWrapper::new(instance))),
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chosen(
        primary: Option<&'static str>,
        open_gl: Option<&'static str>,
        may_have_a_card: bool,
    ) -> Option<&'static str> {
        let find = |backends| {
            if backends == Backends::GL {
                open_gl
            } else {
                primary
            }
        };
        choose(find, |name| name.contains("software"), may_have_a_card)
    }

    #[test]
    fn a_card_comes_before_software_and_opengl_after_the_rest() {
        let card = Some("a card");
        let software = Some("software");
        let gl_card = Some("a card with OpenGL");
        let gl_software = Some("software with OpenGL");
        assert_eq!(chosen(card, gl_card, true), card);
        assert_eq!(chosen(software, gl_card, true), gl_card);
        assert_eq!(chosen(software, gl_software, true), software);
        assert_eq!(chosen(software, None, true), software);
        assert_eq!(chosen(software, gl_card, false), software);
        assert_eq!(chosen(None, gl_software, false), gl_software);
        assert_eq!(chosen(None, None, true), None);
    }
}
