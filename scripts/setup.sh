# shellcheck shell=bash disable=SC2034
# Sourced by the other scripts: finds Rust, and installs missing system packages after saying so.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$HOME/.cache/hexreel-target}

# A linker, and what the window loads at run time. Mesa's drivers include software renderers.
WINDOW_PACKAGES=(
  gcc libc6-dev libx11-6 libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0 libwayland-client0
  libvulkan1 mesa-vulkan-drivers libegl1 libgl1-mesa-dri
)

SOUND_PACKAGES=(pkg-config libasound2-dev)

need_rust() {
  command -v cargo >/dev/null || PATH=$HOME/.cargo/bin:$PATH
  if ! command -v cargo >/dev/null; then
    echo "Hexreel needs Rust 1.95 or later. Install it from https://rustup.rs and run this again." >&2
    exit 1
  fi
}

need_packages() {
  [ "$(uname)" = Linux ] || return 0
  if ! command -v apt-get >/dev/null; then
    echo "This system has no apt. If something is missing, install its equivalents of: $*" >&2
    return 0
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  echo "Installing missing system packages with apt-get: ${missing[*]}" >&2
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  "${as_root[@]}" apt-get update -q
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends "${missing[@]}"
}
