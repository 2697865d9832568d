#!/usr/bin/env bash
# Checks lab 4's device memory for ten million triangles, on a real GPU that nothing else is using.
# docs/performance.md has the method. Exits with 1 if the target is missed.
set -euo pipefail
# shellcheck source=bench/common.sh
source "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/common.sh"

export RENDERBOOK_DEVICE=cuda
max_mb=2000

for flags in "--raster tiled" "--raster tiled --cull" "--backend tuned"; do
    read -ra words <<<"$flags"
    peak=$(peak_mib 4 knot:10000000 --size 1920x1080 --repeat 20 "${words[@]}")
    mb=$((peak * 1024 * 1024 / 1000000))
    echo "$flags: $mb MB, with what the driver keeps for itself"
    ((mb < max_mb)) || status=1
done
exit "$status"
