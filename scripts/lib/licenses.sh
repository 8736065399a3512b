# shellcheck shell=bash
# The licences of everything in the binary, for the release archive and the wheel. Sourced at the repository's root.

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
  "$python" scripts/lib/crate_licenses.py "$guests/share/doc/rust/licenses" >"$licenses/crates.txt"
}
