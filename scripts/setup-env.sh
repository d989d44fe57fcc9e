# shellcheck shell=bash
# Sourced by the other scripts: moves to the repository's root and finds the tools that scripts/setup installs.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

rust_version=1.96.0
wasm_target=wasm32-unknown-unknown
bindgen_version=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock)

cache=${XDG_CACHE_HOME:-$HOME/.cache}/shapevote
conda_rust=$cache/rust-$rust_version
bindgen_root=$cache/wasm-bindgen-$bindgen_version
# The cached Rust comes last, so native builds use the machine's own where there is one.
export PATH=$bindgen_root/bin:$PATH:$cache/wasm-pack/bin:$conda_rust/bin

say() { printf '==> %s\n' "$*" >&2; }
fail() {
  printf 'error: %s\n' "$*" >&2
  exit 1
}
have() { command -v "$1" >/dev/null; }

# Prints the folder of the first Rust that has the wasm32 target and the standard library's source.
wasm_sysroot() {
  local sysroot
  for sysroot in \
    "$conda_rust" \
    "$(RUSTUP_AUTO_INSTALL=0 rustup run "$rust_version" rustc --print sysroot 2>/dev/null)" \
    "$(rustc --print sysroot 2>/dev/null)"; do
    if [[ -d $sysroot/lib/rustlib/$wasm_target && -d $sysroot/lib/rustlib/src ]]; then
      echo "$sysroot"
      return
    fi
  done
  return 1
}

# Runs a command with that Rust, in a build folder of its own so that the two compilers do not evict each other.
with_wasm_rust() {
  local sysroot
  sysroot=$(wasm_sysroot) || fail "no Rust with the $wasm_target target: run scripts/setup"
  PATH=$bindgen_root/bin:$sysroot/bin:$PATH CARGO_TARGET_DIR=$PWD/target/wasm RUSTC_BOOTSTRAP=1 "$@"
}

# Succeeds if the stamp file $1 records the present contents of the other files; `stamp` records them.
up_to_date() { [[ -f $1 && $(<"$1") == "$(cksum "${@:2}")" ]]; }
stamp() { cksum "${@:2}" >"$1"; }
