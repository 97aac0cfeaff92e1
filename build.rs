//! Gives the Windows programs their icon, and says whether the game has sound.

use std::env;

const ICON: &str = "assets/icon/hexreel.ico";

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed={ICON}");
    println!("cargo::rustc-check-cfg=cfg(sound)");
    let system = env::var("CARGO_CFG_TARGET_OS").unwrap_or_default();
    let has_feature = |name| env::var_os(format!("CARGO_FEATURE_{name}")).is_some();
    // Cargo.toml turns Bevy's audio on for these two.
    let needs_no_headers = system == "windows" || system == "macos";
    if has_feature("SOUND") || has_feature("GUI") && needs_no_headers {
        println!("cargo::rustc-cfg=sound");
    }
    if system == "windows" {
        winresource::WindowsResource::new()
            .set_icon(ICON)
            .set("ProductName", "Hexreel")
            .set("FileDescription", "Hexreel")
            .compile()?;
    }
    Ok(())
}
