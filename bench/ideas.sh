#!/usr/bin/env bash
# bench/ideas.sh MODELS: times the tuned engines without each of their ideas, on a real GPU, for the
# reading guides of labs 1, 3 and 4. Run bench/build_ideas.sh first.
set -euo pipefail
# shellcheck source=bench/common.sh
source "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/common.sh"

models=${1:?usage: bench/ideas.sh MODELS}

samples=16
declare -A first_check

# Sets the flags that the lab's own benchmark uses. "far" is the dragon through a wide lens, with many
# triangles to a pixel.
use_work() {
    use_model "${2/far/dragon}"
    case $1 in
    1) work=("$grey" --size 1920x1080 --show depth --bvh best --repeat 51) counter=pixels_hit divisor=1 ;;
    3) work=("$grey" "${bsdf_sampling_only[@]}" --spp "$samples" --bvh best --repeat 3) counter=mean_pixel divisor=$samples ;;
    4) work=("$grey" --size 1920x1080 --show depth --no-cull --repeat 51) counter=pixels_hit divisor=1 ;;
    esac
    [[ $2 != far ]] || work+=(--fov 120)
}

# row LAB IDEA EXECUTABLE FLAG...: each picture's counter must equal that of the lab's first row.
row() {
    local name names=(dragon sponza)
    [[ $1 != 1 ]] || names+=(far)
    printf '%s %-32s' "$1" "$2"
    for name in "${names[@]}"; do
        use_work "$1" "$name"
        quietly "$root/build/ideas/$1 $3" run "${work[@]}" --backend tuned "${@:4}" \
            --out "$scratch/picture.pfm" --stats "$scratch/stats.json"
        printf ' %9.3f' "$(calculate "$(values_of frame_ms) / $divisor")"
        : "${first_check[$1$name]:=$(values_of "$counter")}"
        expect "($(values_of "$counter") / ${first_check[$1$name]} - 1)^2 < 1e-8" "the same picture"
    done
    echo
}

printf '%-34s %9s %9s %9s\n' "ms without" dragon sponza far
for lab in 1 3 4; do
    row "$lab" nothing "as it is"
    [[ $lab != 1 ]] || row 1 beams "as it is" --no-beams
    [[ $lab != 3 ]] || row 3 reinsertion "as it is" --bvh cut
    [[ $lab != 3 ]] || row 3 "reinsertion and cuts" "as it is" --bvh plain
    while IFS=$'\t' read -r _ idea _; do
        row "$lab" "$idea" "$idea"
    done < <(grep "^$lab" "$root/bench/ideas.tsv")
done
echo "On $(values_of device)."
exit "$status"
