# shellcheck shell=bash
# Compares how two bots play. Sourced by scripts/build-bots; $BOUT_BIN is the binary.

# match_hashes GAME BOT FOLDER: the `hash` of each match of the bot against two foes, under two sets of rules.
# A bot's seed depends on its name, so every bot gets the same one.
match_hashes() {
  local game=$1 bot=$2 folder=$3 leagues league out
  case $game in
    arena) leagues=("--bot random --bot cadence --per-pair 10" "--bot sniper --per-pair 4 --rules v1 --set size=9") ;;
    baseball) leagues=("--bot random --bot level1 --per-pair 4" "--bot random --per-pair 2 --set digits=4") ;;
    *) echo "scripts/lib/same-play.sh has no foes for the game $game; add some" >&2 && return 1 ;;
  esac
  for league in "${leagues[@]}"; do
    out=$(mktemp -d "$folder/league-XXXXXX")
    # shellcheck disable=SC2086 # $league is several arguments
    if ! "$BOUT_BIN" league --game "$game" --bot "same=$bot" $league --out "$out" >"$out.log" 2>&1; then
      cat "$out.log" >&2
      return 1
    fi
    "$BOUT_BIN" export "$out" --format jsonl | grep -oE '"hash":"[0-9a-f]{64}"' || return 1
  done
}

# same_play GAME BOT OTHER FOLDER: whether all their matches have the same `hash`. Exits if one cannot be played.
same_play() {
  local first second
  first=$(match_hashes "$1" "$2" "$4") || exit 2
  second=$(match_hashes "$1" "$3" "$4") || exit 2
  [ "$first" = "$second" ]
}
