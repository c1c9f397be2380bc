#!/bin/sh
# Installs a released muster binary, without sudo. For options: sh install.sh --help
#
# The whole script is one block, which a shell reads to its end before it runs any of it.
# A download that is cut off therefore does nothing.
{
set -eu

# `deno task release` fills this in.
default_repository=''

usage() {
  cat <<'USAGE'
Usage: install.sh [--version X.Y.Z] [--dir FOLDER]

  --version   the release to install (MUSTER_VERSION; default: the latest)
  --dir       where to put muster (MUSTER_INSTALL_DIR; default: ~/.local/bin)

MUSTER_REPOSITORY names another repository, or a mirror of its releases.
USAGE
}

fail() {
  printf 'error: %s\n' "$1" >&2
  exit 1
}

has() {
  command -v "$1" >/dev/null 2>&1
}

read_options() {
  repository=${MUSTER_REPOSITORY:-$default_repository}
  version=${MUSTER_VERSION:-latest}
  folder=${MUSTER_INSTALL_DIR:-${HOME:+$HOME/.local/bin}}
  while [ $# -gt 0 ]; do
    case $1 in
      --version=*) version=${1#*=} ;;
      --dir=*) folder=${1#*=} ;;
      --version | --dir)
        [ $# -gt 1 ] || fail "$1 needs a value"
        if [ "$1" = --dir ]; then folder=$2; else version=$2; fi
        shift
        ;;
      -h | --help) usage && exit 0 ;;
      *) fail "unknown option $1 (see --help)" ;;
    esac
    shift
  done
  [ -n "$repository" ] || fail "this copy names no repository: set MUSTER_REPOSITORY, or use a release's install.sh"
  case $version in
    '' | *[!0-9A-Za-z.+-]*) fail "\"$version\" is not a version" ;;
  esac
  case $folder in
    '') fail "there is no home folder to install in: pass --dir" ;;
    \~/*) folder=$HOME/${folder#??} ;;
    /*) ;;
    *) folder=$PWD/$folder ;;
  esac
}

detect_target() {
  cpu=$(uname -m)
  case $(uname -s) in
    Linux)
      system=unknown-linux-gnu
      if ldd --version 2>&1 | grep -qi musl; then fail "muster's binary needs glibc, and this system has musl"; fi
      ;;
    Darwin)
      system=apple-darwin
      # A shell under Rosetta calls Apple's CPU an Intel one.
      if [ "$(sysctl -n hw.optional.arm64 2>/dev/null)" = 1 ]; then cpu=arm64; fi
      ;;
    MINGW* | MSYS* | CYGWIN*) fail "on Windows, unpack muster-x86_64-pc-windows-msvc.zip from $repository/releases" ;;
    *) fail "there is no muster binary for $(uname -s)" ;;
  esac
  case $cpu in
    x86_64 | amd64) target=x86_64-$system ;;
    aarch64 | arm64) target=aarch64-$system ;;
    *) fail "there is no muster binary for the $cpu CPU" ;;
  esac
}

# download NAME: fetches one of the release's files into the work folder.
download() {
  if [ "$version" = latest ]; then release=latest/download; else release=download/v${version#v}; fi
  url=${repository%/}/releases/$release/$1
  if has curl; then
    curl -fsSL --retry 2 --connect-timeout 30 -o "$work/$1" "$url" || fail "cannot download $url"
  elif has wget; then
    wget -q -t 3 -T 30 -O "$work/$1" "$url" || fail "cannot download $url"
  else
    fail "curl or wget is needed"
  fi
}

# verify NAME: checks a downloaded file against SHA256SUMS.
verify() {
  expected=$(awk -v name="$1" '$2 == name { print $1 }' "$work/SHA256SUMS")
  [ -n "$expected" ] || fail "SHA256SUMS does not list $1"
  if has sha256sum; then
    actual=$(sha256sum <"$work/$1")
  elif has shasum; then
    actual=$(shasum -a 256 <"$work/$1")
  else
    fail "sha256sum or shasum is needed to verify the download"
  fi
  [ "${actual%% *}" = "$expected" ] || fail "the checksum of $1 does not match, so nothing was installed"
}

advise_on_path() {
  case :$PATH: in
    *:"$folder":*)
      found=$(command -v muster || true)
      [ "$found" = "$folder/muster" ] || printf '%s comes before it on your PATH.\n' "$found"
      ;;
    *)
      printf '%s is not on your PATH. Add this to your shell profile:\n' "$folder"
      case ${SHELL:-} in
        */fish) printf '  fish_add_path "%s"\n' "$folder" ;;
        *) printf '  export PATH="%s:%s"\n' "$folder" "\$PATH" ;;
      esac
      ;;
  esac
}

read_options "$@"
detect_target
mkdir -p "$folder" || fail "cannot make $folder: choose another with --dir"
folder=$(cd "$folder" && pwd)
[ ! -d "$folder/muster" ] || fail "$folder/muster is a folder"

# Working beside the destination makes the last step a rename, which is atomic.
work=$(mktemp -d "$folder/.muster.XXXXXX") || fail "cannot write to $folder: choose another with --dir"
trap 'rm -rf "$work"' EXIT
trap 'exit 1' HUP INT TERM

archive=muster-$target.tar.gz
download SHA256SUMS
download "$archive"
verify "$archive"
tar -xzof "$work/$archive" -C "$work" muster || fail "cannot unpack $archive"
chmod 755 "$work/muster"
installed=$("$work/muster" --version </dev/null) || fail "the binary does not run here, so nothing was installed"
mv -f "$work/muster" "$folder/muster"

printf 'Installed muster %s as %s\n' "$installed" "$folder/muster"
advise_on_path
}
