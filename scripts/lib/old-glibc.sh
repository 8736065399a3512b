# shellcheck shell=bash disable=SC2034
# Installs the oldest C library that a release runs on, and a libgcc that needs no newer one. Sourced at the repository's root.

case $(uname -m) in
  x86_64) old_glibc=sysroot_linux-64 ;;
  *) old_glibc=sysroot_linux-$(uname -m) ;;
esac
old_libgcc=$(scripts/need conda old-glibc "$old_glibc=2.28" libgcc)
old_libgcc=${old_libgcc%/bin}/lib
old_glibc=${old_libgcc%/lib}/$(uname -m)-conda-linux-gnu/sysroot
