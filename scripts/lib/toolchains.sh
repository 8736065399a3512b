# shellcheck shell=bash
# Where the toolchains live, and how a pinned set of packages gets there. Sourced by scripts/setup and scripts/need.

if [ "$(uname)" = Darwin ]; then
  data_dir="$HOME/Library/Application Support"
else
  data_dir="${XDG_DATA_HOME:-$HOME/.local/share}"
fi
toolchains="${BOUT_TOOLCHAINS:-$data_dir/bout/toolchains}"
[[ $toolchains = /* ]] || toolchains="$PWD/$toolchains"

# install_once KIND DIR SPEC...: runs install_KIND, unless DIR already has exactly these packages.
install_once() {
  local kind=$1 dir=$2
  shift 2
  local stamp="$dir/.installed"
  [ "$(cat "$stamp" 2>/dev/null)" != "$*" ] || return 0
  mkdir -p "$toolchains" "$(dirname "$dir")"
  (
    # One lock for all, since installs share a cache of packages. macOS has no flock; there, don't run two at once.
    if command -v flock >/dev/null; then flock 9; fi
    [ "$(cat "$stamp" 2>/dev/null)" != "$*" ] || exit 0
    echo "Installing $* in $dir"
    "install_$kind" "$dir" "$@" || exit
    echo "$*" >"$stamp"
  ) 9>"$toolchains/.installing" >&2
}

install_conda() {
  local dir=$1 verb=create
  shift
  if ! command -v micromamba >/dev/null; then
    echo "micromamba installs the toolchains, and it is not on PATH. It is one file: get it with"
    echo "'brew install micromamba' or from https://mamba.readthedocs.io, then run this again."
    return 1
  fi
  if [ -d "$dir/conda-meta" ]; then verb=install; fi
  micromamba "$verb" --yes --quiet --prefix "$dir" --override-channels --channel conda-forge "$@"
}

install_npm() {
  local dir=$1
  shift
  mkdir -p "$dir"
  PATH="$toolchains/conda/bin:$PATH" npm install --prefix "$dir" --save-exact --no-audit --no-fund --loglevel=error "$@"
}

install_pip() {
  local dir=$1
  shift
  install_conda "$dir" python=3.12 pip &&
    "$dir/bin/python" -m pip install --quiet --disable-pip-version-check --root-user-action=ignore "$@"
}
