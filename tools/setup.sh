#!/usr/bin/env bash
# Installs the Debian or Ubuntu packages that are missing, and names them first.
# Usage: setup.sh build|lint|docs|browser|portable...
set -euo pipefail

declare -A packages=(
  [build]="g++ cmake ninja-build pkg-config python3-dev python3-venv libeigen3-dev libhwy-dev
           libsleef-dev libmpfr-dev libpugixml-dev libfmt-dev nlohmann-json3-dev libgtest-dev"
  [lint]="clang-format-19 clang-tidy-19"
  [docs]="doxygen"
  [browser]="chromium"
  [portable]="qemu-user g++-aarch64-linux-gnu libhwy-dev:arm64 libsleef-dev:arm64 libmpfr-dev:arm64
              libpugixml-dev:arm64 libfmt-dev:arm64 libgtest-dev:arm64"
)

if ! command -v dpkg-query >/dev/null; then
  echo "This is not Debian or Ubuntu. Install the equivalents of:" $(for group; do echo ${packages[$group]}; done)
  exit 0
fi

missing=()
for group; do
  for package in ${packages[$group]}; do
    # A package that exists for several architectures has a status for each.
    [[ $(dpkg-query -W -f='${db:Status-Status} ' "$package" 2>/dev/null) =~ (^| )installed ]] || missing+=("$package")
  done
done
((${#missing[@]})) || exit 0

echo "Installing missing system packages: ${missing[*]}"
as_root=()
((EUID == 0)) || as_root=(sudo)
if [[ ${missing[*]} == *:arm64* && $(dpkg --print-foreign-architectures) != *arm64* ]]; then
  if ! grep -qx ID=debian /etc/os-release; then
    echo "Enable the architecture arm64 for apt first. Only Debian's usual mirrors carry it." >&2
    exit 1
  fi
  "${as_root[@]}" dpkg --add-architecture arm64
fi
"${as_root[@]}" apt-get update -qq
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
