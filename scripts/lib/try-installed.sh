# shellcheck shell=bash
# What an installed bout must do by itself, however it was installed.

# try_installed BINARY: uses it in an empty folder.
try_installed() (
  local bout=$1 empty language
  empty=$(mktemp -d)
  trap 'rm -rf "$empty"' EXIT
  cd "$empty" || exit
  export BOUT_CACHE_DIR=$empty/cache
  unset CARGO_TARGET_DIR

  "$bout" --version | grep -E '^bout [0-9.]+ \(meter .+\)$'
  "$bout" league --out demo | grep -F 'arena: 5 bots, 2,000 matches'
  "$bout" verify demo --sample 20 | grep -F '20/20 identical'
  "$bout" report demo --out demo.html
  grep -qF 'A sample was verified' demo.html

  echo '(obs) => ({ cmd: "guard" })' >wall.js
  "$bout" match wall.js rusher --json | grep -F '"asked":["guard",' >/dev/null

  "$bout" game new stones --lang python >/dev/null
  "$bout" new taker --lang python --game stones >/dev/null
  "$bout" league --game stones --bot taker --bot random --per-pair 2 --out custom >/dev/null
  "$bout" verify custom | grep -F '2/2 identical'

  for language in rust c go assemblyscript js python; do
    "$bout" new "my-$language" --lang "$language" --game arena >/dev/null
    "$bout" build "my-$language"
    "$bout" league --bot "my-$language" --bot turtle --per-pair 2 --json >played.json
    grep -qE "\"name\":\"my-$language\",[^}]*\"violations\":0," played.json
  done
  echo "It works by itself."
)
