# shellcheck shell=bash
# What the scripts share. Progress goes to stderr, so that stdout holds only results.
set -euo pipefail

root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
cores=$(nproc)

step() {
  printf '\n== %s (at %d:%02d)\n' "$1" $((SECONDS / 60)) $((SECONDS % 60)) >&2
}

die() {
  echo "$*" >&2
  exit 2
}

# The names of the installed packages and of those that they stand in for, one a line.
installed_packages() {
  # shellcheck disable=SC2016  # The fields are dpkg's.
  dpkg-query --show --showformat '${db:Status-Status} ${Package} ${Provides}\n' |
    sed -n 's/^installed //p' | tr -s ', ' '\n'
}

# install_packages LIST...: installs whatever ci/packages/LIST.txt names and the machine lacks.
install_packages() {
  if ! command -v apt-get > /dev/null; then
    echo "This is not Debian or Ubuntu: assuming that what ci/packages/ lists is installed." >&2
    return
  fi
  local list missing as_root=()
  mapfile -t missing < <(
    for list; do sed 's/ *#.*//; /^$/d' "$root/ci/packages/$list.txt"; done |
      grep --invert-match --line-regexp --fixed-strings --file <(installed_packages)
  )
  if ((${#missing[@]} == 0)); then return; fi

  echo "Installing the missing packages: ${missing[*]}" >&2
  local by_hand="Have root run: apt-get update && apt-get install ${missing[*]}"
  if (($(id -u) != 0)); then
    command -v sudo > /dev/null || die "That needs root, and there is no sudo. $by_hand"
    as_root=(sudo)
  fi
  local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq
    -o DPkg::Lock::Timeout=120)
  # One broken third-party source fails the update, yet leaves the lists that matter.
  "${apt[@]}" update >&2 || true
  "${apt[@]}" install --yes --no-install-recommends "${missing[@]}" >&2 < /dev/null ||
    die "The packages could not be installed. $by_hand"
}

# configure PRESET [CMAKE_OPTION...]
configure() {
  # The code is kept free of GCC 12's warnings. Another compiler's must not stop a user's build.
  local strict=OFF
  if [[ $("${CXX:-c++}" -dumpversion) == 12* ]]; then strict=ON; fi
  cmake -S "$root" --log-level=WARNING -DCMAKE_COMPILE_WARNING_AS_ERROR=$strict --preset "$@" >&2
}

# build PRESET TARGET...
build() {
  cmake --build "$root/build-$1" --parallel "$cores" --target "${@:2}" >&2
}

# Brings build-release/evaclab up to date, and asks for no test library to do so.
build_program() {
  [[ -f $root/build-release/build.ninja ]] || configure release -DEVACLAB_TESTS=OFF
  build release evaclab
}

# run_tests PRESET [CTEST_OPTION...]
run_tests() {
  ctest --test-dir "$root/build-$1" --parallel "$cores" --output-on-failure --no-tests=error \
    "${@:2}"
}
