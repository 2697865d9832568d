#!/usr/bin/env bash
# Checks lab 3's device memory at 3840x2160, on a real GPU that nothing else is using.
# docs/performance.md has the method. Exits with 1 if the target is missed.
set -euo pipefail
# shellcheck source=bench/common.sh
source "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/common.sh"

export RENDERBOOK_DEVICE=cuda
max_bytes=400

# The scene, the kernels and what the driver keeps for itself.
base=$(peak_mib 3 cornell --size 16x16 --spp 1000)

for flags in "--spp 8" "--spp 128" "--spp 16 --sort --cache --cache-samples 8" "--spp 128 --backend tuned"; do
    read -ra words <<<"$flags"
    peak=$(peak_mib 3 cornell --size 3840x2160 "${words[@]}")
    bytes=$(((peak - base) * 1024 * 1024 / (3840 * 2160)))
    echo "$flags: $bytes bytes for each pixel"
    ((bytes < max_bytes)) || status=1
done
exit "$status"
