# shellcheck shell=bash
# What scripts/release and scripts/wheel share. They source it with their arguments, and it leaves them at the repository's
# root with `dist`, `bout`, `target`, `version` and `scratch` set.
#
# BOUT_BIN names a binary to pack in place of building one, and BOUT_TARGET its platform, if that is not this machine's.

absolute() { [[ -z $1 || $1 = /* ]] && echo "$1" || echo "$PWD/$1"; }
dist=$(absolute "${1:-}")
bout=$(absolute "${BOUT_BIN:-}")
cd "$(dirname "${BASH_SOURCE[0]}")/../.." || exit
dist=${dist:-$(absolute "${CARGO_TARGET_DIR:-target}")/dist}
bout=${bout:-$(scripts/build-binary)}
target=${BOUT_TARGET:-$(rustc --print host-tuple)}
version=$(sed -n 's/^version = "\(.*\)"$/\1/p' Cargo.toml)
if ! grep -qaF "bout/$version" "$bout"; then
  echo "$bout is not bout $version, which Cargo.toml has; build it again" >&2
  exit 1
fi

mkdir -p "$dist"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# copy_binary FOLDER
copy_binary() {
  mkdir -p "$1"
  if [[ $target = *-windows-* ]]; then install -m 755 "$bout" "$1/bout.exe"; else install -m 755 "$bout" "$1/bout"; fi
}

# write_licenses FOLDER. docs/install.md says where in the binary each of these is.
write_licenses() {
  local licenses=$1 python guests
  python=$(scripts/need conda python python=3.12)/python
  guests=$(scripts/need toolchains)/..
  mkdir -p "$licenses"
  cp runtime/{js,python}/licenses/* "$licenses"
  cp host/server/editor/dist/licences.txt "$licenses/codemirror.txt"
  cat "$guests"/go/{LICENSE,PATENTS} >"$licenses/go.txt"
  cat "$guests"/../node_modules/assemblyscript/{NOTICE,LICENSE} >"$licenses/assemblyscript.txt"
  cp "$(rustc --print sysroot)/share/doc/rust/COPYRIGHT-library.html" "$licenses/rust-std-host.html"
  cp "$guests/share/doc/rust/COPYRIGHT-library.html" "$licenses/rust-std-bots.html"
  echo "SQLite is in the public domain: https://sqlite.org/copyright.html" >"$licenses/sqlite.txt"
  "$python" scripts/lib/crate_licenses.py "$target" "$guests/share/doc/rust/licenses" >"$licenses/crates.txt"
}
