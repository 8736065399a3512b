# shellcheck shell=bash
# What the two QuickJS runtimes are built with. The same sources and zig give the same bytes anywhere.
# BOUT_BUILDER names a built host/builder/examples/build.rs, to use in place of compiling it.

export LC_ALL=C # the order of the files is the order of the code
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=scripts/lib/toolchains.sh
. "$root/scripts/lib/toolchains.sh"

zig() { PATH=$toolchains/conda/bin:$PATH command zig "$@"; }
node() { PATH=$toolchains/conda/bin:$PATH command node "$@"; }

zig_version=0.15.2
if [ "$(zig version)" != $zig_version ]; then
  echo "A runtime's bytes decide the fuel that scripts use, so it needs zig $zig_version. scripts/setup installs it." >&2
  exit 1
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

crate=$(cargo metadata --quiet --locked --format-version 1 --manifest-path "$root/runtime/js/quickjs/Cargo.toml" |
  node -p 'path.dirname(JSON.parse(fs.readFileSync(0)).packages.find((p) => p.name === "rquickjs-sys").manifest_path)')
quickjs=$crate/quickjs

# The stack lies below the data, so running over it traps.
stack_size=$((576 * 1024))

flags=(-target wasm32-wasi -O2 -DNDEBUG -D_GNU_SOURCE)
objects=()
compile() {
  objects+=("$work/$(basename "$1" .c).o")
  zig cc "${flags[@]}" -g0 -c -o "$work/$(basename "$1" .c).o" "$@"
}

# build_module MEMORY_SIZE SOURCE...: makes $work/module.wasm. The memory should hold the heap that a small bot needs.
build_module() {
  local memory_size=$1 file
  shift
  for file in dtoa libregexp libunicode; do
    compile "$quickjs/$file.c"
  done
  for file in "$@"; do
    compile "$file" -std=gnu23 -Wall -Wextra -Werror -isystem "$quickjs" -DSTACK_SIZE=$stack_size \
      -I"$root/runtime/js/src" -I"$work"
  done
  zig cc "${flags[@]}" -mexec-model=reactor "${objects[@]}" -o "$work/linked.wasm" \
    -Wl,-z,stack-size=$stack_size -Wl,--initial-memory="$memory_size"
  node "$root/runtime/js/snapshot.mjs" "$work/linked.wasm" "$work/module.wasm" $stack_size
}

# wrap_module OUT WIT...: makes the component, for the world `component`. The WIT's paths are relative to the project.
wrap_module() {
  local out=$1 builder=(cargo run --quiet --locked -p bout-builder --example build --)
  shift
  [ -z "${BOUT_BUILDER:-}" ] || builder=("$BOUT_BUILDER")
  (cd "$root" && "${builder[@]}" wrap "$work/module.wasm" "$out" component wit runtime/js/script.wit runtime/js/wit/clocks.wit "$@")
}
