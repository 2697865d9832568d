#!/usr/bin/env bash
# Times lab 2's pictures, and its TAA stages against a plain copy, on a real GPU.
set -euo pipefail
# shellcheck source=bench/common.sh
source "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/common.sh"

export RENDERBOOK_DEVICE=cuda
cd "$scratch"

max_copies=3

printf '%-24s %9s %9s\n' "ms at 1920x1080" cpu gpu
for flags in "--aa none" "--aa ssaa --grid 2" "--frames 8 --path orbit"; do
    read -ra words <<<"$flags"
    compare 2 --size 1920x1080 --bvh best "${words[@]}"
    cpu_ms=$(values_of frame_ms | head -n 1)
    run 2 --size 1920x1080 --bvh best "${words[@]}" --repeat 11
    printf '%-24s %9.0f %9.3f\n' "$flags" "$cpu_ms" "$(values_of frame_ms)"
done

compare 2 --size 3840x2160 --path orbit --frames 2
renderbook experiment 2 cost --solution --repeat 11 --csv cost.csv | sed -n '/^Device/p; /^Time/,/^$/p'

# ms_of PART
ms_of() {
    sed -n "s/.*,\"$1\",\"ms for a frame\",//p" cost.csv
}

expect "$(ms_of both) <= $max_copies * $(ms_of 'the least possible')" "the time of TAA's stages"
exit "$status"
