//! Gives the Windows programs their icon, makes the Linux ones smaller, and says whether the game
//! has sound.

use std::{env, process::Command};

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
    if has_packed_relocations() {
        println!("cargo::rustc-link-arg-bins=-Wl,-z,pack-relative-relocs");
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

/// They take 4 MB off the program. glibc can load them from version 2.36.
fn has_packed_relocations() -> bool {
    let answer = Command::new("getconf").arg("GNU_LIBC_VERSION").output();
    let version = answer.map(|answer| answer.stdout).unwrap_or_default();
    let minor = String::from_utf8_lossy(&version)
        .trim()
        .strip_prefix("glibc 2.")
        .and_then(|minor| minor.parse::<u32>().ok());
    env::var("TARGET") == env::var("HOST") && minor >= Some(36)
}
