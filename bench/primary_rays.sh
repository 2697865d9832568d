#!/usr/bin/env bash
# bench/primary_rays.sh MODELS: times lab 1's camera rays, on a real GPU and by Embree.
set -euo pipefail
# shellcheck source=bench/common.sh
source "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/common.sh"

models=${1:?usage: bench/primary_rays.sh MODELS}
export RENDERBOOK_DEVICE=cuda

frames=51
pixel_tolerance=10
# name, the pixels that other tracers hit, OptiX's and cuBQL's ms on an H200, and the tuned engine's target
scenes=(
    "bunny 549717 0.335 0.133 0.120"
    "dragon 662156 0.578 0.243 0.220"
    "sponza 2043792 1.019 0.731 0.66"
)

quietly renderbook run 1 --solution --size 8x8 --out "$scratch/picture.pfm"
quietly cmake --build "$root/build/cuda" --target embree_rays # needs libembree-dev, of version 3

printf '%-8s %9s %9s %9s %9s %9s %9s\n' ms cpu Embree packets tasks tuned cuBQL
for scene in "${scenes[@]}"; do
    read -r name expected_hits optix_ms cubql_ms target_ms <<<"$scene"
    use_model "$name"
    compare 1 "$models/$name.obj" "${camera[@]}" --bvh best
    compare 1 "$models/$name.obj" "${camera[@]}" --bvh best --show depth --repeat "$frames"
    mapfile -t ms < <(values_of frame_ms)
    mapfile -t hits < <(values_of pixels_hit)
    embree=$("$root/build/cuda/bin/embree_rays" "$grey")
    read -r single_hits single_ms packet_hits packet_ms <<<"$embree"

    printf '%-8s %9.1f %9.1f %9.1f %9.3f %9.3f %9.3f\n' "$name" "${ms[0]}" "$single_ms" "$packet_ms" "${ms[@]:1}" "$cubql_ms"
    for count in "${hits[@]}" "$single_hits" "$packet_hits"; do
        expect "($count - $expected_hits)^2 <= $pixel_tolerance^2" "the count of pixels hit"
    done
    expect "${ms[1]} <= 2 * $optix_ms" "the tasks' time"
    expect "${ms[2]} <= $target_ms" "the tuned engine's time"
done
mapfile -t devices < <(values_of device)
echo "Medians of $frames frames on ${devices[1]} and ${devices[0]}."
exit "$status"
