#!/usr/bin/env bash
# bench/builders.sh MODELS: times each BVH builder, and the tuned engines on its tree, on a real GPU.
set -euo pipefail
# shellcheck source=bench/common.sh
source "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/common.sh"

models=${1:?usage: bench/builders.sh MODELS}
export RENDERBOOK_DEVICE=cuda

samples=16
max_dragon_ms=10
max_loss=1.25

printf '%-14s %9s %12s %9s\n' ms build "camera rays" "a sample"
declare -A build rays paths
for name in bunny dragon sponza; do
    use_model "$name"
    compare 1 "$grey" --size 1920x1080 --show depth --bvh fast
    compare 3 "$grey" "${bsdf_sampling_only[@]}" --size 480x270 --spp 2 --bvh fast
    for builder in fast best; do
        run 1 "$grey" --size 1920x1080 --show depth --backend tuned --bvh "$builder" --repeat 51
        build[$builder]=$(ms_of_stage build_bvh) rays[$builder]=$(values_of frame_ms)
        run 3 "$grey" "${bsdf_sampling_only[@]}" --spp "$samples" --backend tuned --bvh "$builder" --repeat 5
        paths[$builder]=$(calculate "$(values_of frame_ms) / $samples")
        printf '%-14s %9.1f %12.3f %9.3f\n' "$name $builder" "${build[$builder]}" "${rays[$builder]}" "${paths[$builder]}"
    done
    [[ $name == dragon ]] || continue
    expect "${build[fast]} <= $max_dragon_ms" "the fast builder's time"
    expect "${rays[fast]} <= $max_loss * ${rays[best]}" "camera rays on the fast tree"
    expect "${paths[fast]} <= $max_loss * ${paths[best]}" "paths on the fast tree"
done
echo "Each build is the first of its process, on $(values_of device)."
exit "$status"
