#!/usr/bin/env bash
# bench/rasterization.sh MODELS: times lab 4's rasterizers, on a real GPU.
set -euo pipefail
# shellcheck source=bench/common.sh
source "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/common.sh"

models=${1:?usage: bench/rasterization.sh MODELS}
export RENDERBOOK_DEVICE=cuda

frames=51
pixel_tolerance=10
# name, the pixels that ray tracers hit, nvdiffrast's ms on an H200, then culled, and the tuned engine's target
scenes=(
    "bunny 549717 0.226 0.184 0.113"
    "dragon 662156 0.912 0.608 0.45"
    "sponza 2043792 0.551 0.406 0.27"
)

# measure FLAG PEER_MS TARGET_MS
measure() {
    compare 4 "$models/$name.obj" "${camera[@]}" --show depth --repeat "$frames" "$1"
    mapfile -t ms < <(values_of frame_ms)
    printf '%-18s %8.1f %9.3f %9.3f %11.3f\n' "$name $1" "${ms[@]}" "$2"
    expect "${ms[1]} <= 3 * $2" "the tasks' time"
    expect "${ms[2]} <= $3" "the tuned engine's time"
}

printf '%-18s %8s %9s %9s %11s\n' ms cpu tiled tuned nvdiffrast
for scene in "${scenes[@]}"; do
    read -r name expected_hits plain_ms culled_ms target_ms <<<"$scene"
    use_model "$name"
    measure --no-cull "$plain_ms" "$target_ms"
    for count in $(values_of pixels_hit); do
        expect "($count - $expected_hits)^2 <= $pixel_tolerance^2" "the count of pixels hit"
    done
    measure --cull "$culled_ms" "$culled_ms"
done
mapfile -t devices < <(values_of device)
echo "Medians of $frames frames on ${devices[1]} and ${devices[0]}."
exit "$status"
