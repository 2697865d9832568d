#!/usr/bin/env bash
# Builds the tuned engines once as they are, and once without each idea in bench/ideas.tsv, into
# build/ideas/. It edits a copy of the source, and needs nvcc but no GPU. Flags go to CMake.
set -euo pipefail
# shellcheck source=bench/common.sh
source "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/common.sh"

built=$root/build/ideas
copy=$scratch/source
mkdir -p "$copy" "$built"
cp -r "$root"/{CMakeLists.txt,CMakePresets.json,bench,cmake,common,labs,reference_cpu,scenes,tests,tools} "$copy"
cd "$copy"
quietly cmake --preset cuda "$@"

# build LAB NAME
build() {
    local target
    target=lab$(basename labs/0"$1"_*)
    quietly cmake --build build/cuda --target "$target"
    cp "build/cuda/bin/$target" "$built/$1 $2"
}

for lab in 1 3 4; do
    build "$lab" "as it is"
done
while IFS=$'\t' read -r lab idea file old new; do
    text=$(<"$file")
    [[ $text == *"$old"* ]] || { echo "$file no longer has: $old" && exit 1; }
    printf '%s\n' "${text/"$old"/"$new"}" >"$file"
    build "$lab" "$idea"
    printf '%s\n' "$text" >"$file"
done < <(grep -v '^#' bench/ideas.tsv)
