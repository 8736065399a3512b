# shellcheck shell=bash
# Installs the pinned Ray, with what its driver's checks need, and prints the folder of its Python.

need_ray() {
  "$(dirname "${BASH_SOURCE[0]}")/../need" pip ray \
    ray==2.61.0 psutil==7.1.3 types-psutil==7.1.3.20251202 mypy==1.19.1 ruff==0.14.9
}
