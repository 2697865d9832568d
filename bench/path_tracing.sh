#!/usr/bin/env bash
# bench/path_tracing.sh MODELS: times lab 3's path tracing, on a real GPU and by Mitsuba 3.
set -euo pipefail
# shellcheck source=bench/common.sh
source "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/common.sh"

models=${1:?usage: bench/path_tracing.sh MODELS}
export RENDERBOOK_DEVICE=cuda

samples=16
# name, the mean pixel of other tracers and how far off ours may be, OptiX's ms for a sample on an H200,
# and the tuned engine's target
scenes=(
    "dragon 0.88265 0.01 2.265 0.78"
    "sponza 0.05906 0.02 12.21 7.2"
)

# report TRACER MS MEAN
report() {
    printf '%-8s %-16s %14.3f %12.5f\n' "$name" "$@"
    expect "($3 / $expected - 1)^2 <= $tolerance^2" "the mean pixel"
}

# time_backend BACKEND FRAMES: sets `ms`.
time_backend() {
    run 3 "$grey" "${bsdf_sampling_only[@]}" --bvh best --backend "$1" --spp "$samples" --repeat "$2"
    ms=$(calculate "$(values_of frame_ms) / $samples")
    report "$1" "$ms" "$(values_of mean_pixel)"
}

printf '%-8s %-16s %14s %12s\n' scene tracer "ms per sample" "mean pixel"
for scene in "${scenes[@]}"; do
    read -r name expected tolerance optix_ms target_ms <<<"$scene"
    use_model "$name"
    compare 3 "$grey" "${bsdf_sampling_only[@]}" --spp 2 --bvh best
    report cpu "$(calculate "$(values_of frame_ms | head -n 1) / 2")" "$(values_of mean_pixel | head -n 1)"
    time_backend gpu 5
    expect "$ms <= 2 * $optix_ms" "the tasks' time"
    time_backend tuned 21
    expect "$ms <= $target_ms" "the tuned engine's time"
    mitsuba=$(python3 "$root/bench/mitsuba_paths.py" "$grey" | tail -n 1)
    read -r where ms mean <<<"$mitsuba"
    report "Mitsuba, $where" "$ms" "$mean"
done
echo "The GPU is $(values_of device)."
exit "$status"
