#!/usr/bin/env bash
# bench/many_lights.sh MODELS: times lab 5's modes with 10,000 lights, on a real GPU.
set -euo pipefail
# shellcheck source=bench/common.sh
source "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/common.sh"

models=${1:?usage: bench/many_lights.sh MODELS}
export RENDERBOOK_DEVICE=cuda

frames=21
max_deferred_ms=2
min_speed_up=20
use_model sponza

declare -A ms
printf '%-26s %9s %9s %16s %13s\n' shading "cpu ms" "gpu ms" "lights tried" "list entries"
for mode in forward forward-plus "deferred --packed-normals" deferred; do
    read -ra flags <<<"$mode"
    job=(5 "$models/sponza.obj" "${camera[@]}" --lights 10000 --light-range 150 --shading "${flags[@]}")
    compare "${job[@]}"
    cpu_ms=$(values_of frame_ms | head -n 1)
    run "${job[@]}" --repeat "$frames"
    ms[$mode]=$(values_of frame_ms) entries=$(values_of list_entries)
    printf '%-26s %9.0f %9.3f %16d %13d\n' "$mode" "$cpu_ms" "${ms[$mode]}" "$(values_of lights_tried)" "${entries:-0}"
done
for stage in bin light_lists draw shade; do
    printf '  %-24s %19.3f\n' "$stage" "$(ms_of_stage "$stage")"
done
echo "The GPU's times are medians of $frames frames on $(values_of device)."

expect "${ms[deferred]} <= $max_deferred_ms" "the time of deferred"
expect "${ms[forward]} >= $min_speed_up * ${ms[deferred]}" "its speed-up over forward"
exit "$status"
