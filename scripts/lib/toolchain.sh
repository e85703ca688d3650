# shellcheck shell=bash
# Finds or installs what the other scripts need. Tools go in the user's cache, so clones share them.

cd "$(dirname "${BASH_SOURCE[0]}")/../.." || exit 1

CACHE="${XDG_CACHE_HOME:-$HOME/.cache}/tidemark"
WASM=wasm32-unknown-unknown
TRUNK_VERSION=0.21.14
# conda-forge has no wasm standard library for 1.95.
CONDA_RUST=1.96

say() { printf '\n== %s\n' "$*" >&2; }
fail() { printf 'error: %s\n' "$*" >&2; exit 1; }
has() { command -v "$1" >/dev/null 2>&1; }

need_basics() {
  has cargo || fail "Rust 1.95 or later is needed. Install it with rustup: https://rustup.rs"
  has cc || need_program cc build-essential
  has npm || fail "Node.js 20 or later is needed: https://nodejs.org"
  if [ ! node_modules/.package-lock.json -nt package-lock.json ]; then
    say "Installing the npm packages"
    npm ci --no-audit --no-fund
  fi
}

# need_program COMMAND DEBIAN_PACKAGE: installs it where that takes no password, or else says how.
need_program() {
  local as_root=(env DEBIAN_FRONTEND=noninteractive)
  [ "$(id -u)" -eq 0 ] || as_root=(sudo -n "${as_root[@]}")
  if has apt-get && "${as_root[@]}" true 2>/dev/null; then
    say "Installing $2"
    "${as_root[@]}" apt-get update -qq && "${as_root[@]}" apt-get install -y -qq "$2" >/dev/null
  fi
  has "$1" || fail "$1 is needed. Install it (on Debian: sudo apt-get install $2) and run this again."
}

has_wasm_target() { [ -d "$(rustc --print sysroot)/lib/rustlib/$WASM" ]; }

# Sets SITE_PATH to a PATH on which cargo can build for wasm, with Trunk and wasm-bindgen.
need_site_tools() {
  SITE_PATH="$PATH"
  local conda="$CACHE/rust-$CONDA_RUST"
  if ! has_wasm_target; then
    if [ ! -x "$conda/bin/trunk" ] && ! { rustup target add "$WASM" 2>/dev/null && has_wasm_target; }; then
      has micromamba || fail "rustup could not add the $WASM target. Run 'rustup target add $WASM' where it can reach the network, or install micromamba (https://mamba.readthedocs.io) to take it from conda-forge."
      say "rustup cannot add $WASM, so Rust for the site comes from conda-forge"
      micromamba create -y -q -p "$conda" -c conda-forge "rust=$CONDA_RUST" "rust-std-$WASM=$CONDA_RUST" trunk
    fi
    has_wasm_target || SITE_PATH="$conda/bin:$PATH"
  fi
  PATH="$SITE_PATH" has trunk || need_trunk
  # Its version must be that of the crate, and Trunk cannot always download it.
  cargo_tool wasm-bindgen-cli "$(sed -n '/^name = "wasm-bindgen"$/{n;s/[^0-9.]//gp;}' Cargo.lock)" wasm-bindgen
}

need_trunk() {
  local root="$CACHE/trunk-$TRUNK_VERSION"
  # conda-forge's build saves a quarter of an hour of compiling.
  if [ ! -x "$root/bin/trunk" ] && has micromamba; then
    micromamba create -y -q -p "$root" -c conda-forge "trunk=$TRUNK_VERSION" || rm -rf "$root"
  fi
  cargo_tool trunk "$TRUNK_VERSION" trunk
}

# cargo_tool CRATE VERSION COMMAND
cargo_tool() {
  local root="$CACHE/$3-$2"
  if [ ! -x "$root/bin/$3" ]; then
    say "Building $1 $2. This takes some minutes, once"
    cargo install "$1" --version "$2" --bin "$3" --locked --root "$root"
  fi
  SITE_PATH="$root/bin:$SITE_PATH"
}

# The site's compiler may be another than the command line's, so it has its own target folder.
with_site_tools() { PATH="$SITE_PATH" CARGO_TARGET_DIR="$PWD/target/site" "$@"; }

build_site() {
  say "Building the site"
  with_site_tools cargo fetch --locked
  with_site_tools trunk build --release --offline
}

# Exports CHROMIUM, which may also be set beforehand.
need_chromium() {
  local name
  for name in "${CHROMIUM:-chromium}" chromium-browser google-chrome "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"; do
    has "$name" && CHROMIUM="$(command -v "$name")" && export CHROMIUM && return
  done
  need_program chromium chromium
  CHROMIUM="$(command -v chromium)" && export CHROMIUM
}

# Exports FIREFOX, which may also be set beforehand.
need_firefox() {
  local name
  for name in "${FIREFOX:-firefox-esr}" firefox /Applications/Firefox.app/Contents/MacOS/firefox; do
    has "$name" && FIREFOX="$(command -v "$name")" && export FIREFOX && return
  done
  need_program firefox-esr firefox-esr
  FIREFOX="$(command -v firefox-esr)" && export FIREFOX
}

# need_python REQUIREMENTS_FILE: sets PYTHON to an interpreter that has those packages.
need_python() {
  has python3 || need_program python3 python3
  local environment
  environment="$CACHE/python-$(cksum <"$1" | cut -d" " -f1)"
  PYTHON="$environment/bin/python"
  [ ! -e "$environment/ready" ] || return 0
  say "Installing $1"
  python3 -m venv "$environment" 2>/dev/null || { need_program python3 python3-venv && python3 -m venv "$environment"; }
  "$PYTHON" -m pip install -q -r "$1"
  touch "$environment/ready"
}
