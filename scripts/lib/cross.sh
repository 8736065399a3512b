# shellcheck shell=bash
# What verify-aarch64 and verify-windows share. Sourced at the repository's root.
#
# BOUT_BIN plays with another binary than this checkout's, and BOUT_BESTIARY names a folder that has the misbehaving bots
# already. The build for the other platform is kept in BOUT_CROSS_DIR.

cross_dir=${BOUT_CROSS_DIR:-${XDG_CACHE_HOME:-$HOME/.cache}/bout-cross}

# require "DEBIAN PACKAGES" PROGRAM...
require() {
  for tool in "${@:2}"; do
    command -v "$tool" >/dev/null || { echo "$tool is missing: apt-get install $1" >&2 && exit 2; }
  done
}

# cross_cargo TARGET ARGUMENT...: the guests' toolchain has the standard library's source, which is built for the target.
cross_cargo() {
  PATH=$(scripts/need toolchains):$PATH CARGO_TARGET_DIR=$cross_dir RUSTC_BOOTSTRAP=1 CARGO_PROFILE_RELEASE_OPT_LEVEL=1 \
    cargo "$2" --locked --release -Zbuild-std --target "$1" "${@:3}"
}

# play_samples FOLDER: on this machine, into FOLDER/linux.
play_samples() {
  if [ -z "${BOUT_BIN:-}" ]; then
    cargo build --locked --release --workspace
    BOUT_BIN=$(realpath "${CARGO_TARGET_DIR:-target}/release/bout")
  fi
  if [ -z "${BOUT_BESTIARY:-}" ]; then
    export BOUT_BESTIARY=$1/bestiary
    cargo test --quiet --locked --release --workspace --test cli -- --ignored write_the_bestiary
  fi
  scripts/sample-leagues play "$BOUT_BIN" "$1/linux"
}

# write_launcher FILE WORD...: a program that runs these words, followed by its own arguments.
write_launcher() {
  printf '#!/usr/bin/env bash\nexec %s"$@"\n' "$(printf '%q ' "${@:2}")" >"$1"
  chmod +x "$1"
}
