#!/usr/bin/env bash
# The plugin ABI follows exactly the headers that a plugin can see.
set -euo pipefail

script=$(realpath "$(dirname "$0")/../../cmake/package/stage_headers.cmake")
tree=$(mktemp --directory)
trap 'rm -rf "$tree"' EXIT
cd "$tree"

digest() {
  cmake -DSOURCE="$tree" -DSTAGE="$tree/stage" -DDIGEST_HEADER="$tree/digest" -P "$script"
  cat digest
}

mkdir -p heap/{api,space}
echo '#include "heap/space/inlined.hpp"' > heap/api/mutator.hpp
touch heap/space/{inlined,private}.hpp
original=$(digest)

set -x
[[ -f stage/heap/space/inlined.hpp && ! -e stage/heap/space/private.hpp ]]
echo 'int changed;' > heap/space/private.hpp
[[ $(digest) == "$original" ]]
echo 'int changed;' > heap/space/inlined.hpp
[[ $(digest) != "$original" ]]
