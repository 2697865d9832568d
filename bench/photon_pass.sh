#!/usr/bin/env bash
# bench/photon_pass.sh MODELS: times one progressive pass of lab 6, and watches its memory, on a real GPU.
set -euo pipefail
# shellcheck source=bench/common.sh
source "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/common.sh"

models=${1:?usage: bench/photon_pass.sh MODELS}
export RENDERBOOK_DEVICE=cuda

frames=21
max_ms=8
min_speed_up=30
max_photon_bytes=48
job=(6 "cornell_glass:$models/cow.obj" --method progressive --photons 1000000 --size 1024x1024 --bvh best)

show_stages() {
    sed -n '/^Stage/,/^$/p' "$scratch/log"
}

compare "${job[@]}" --passes 1 --repeat 3
show_stages
cpu_ms=$(values_of frame_ms | head -n 1)
run "${job[@]}" --passes 1 --repeat "$frames"
show_stages
ms=$(values_of frame_ms) bytes=$(values_of photon_bytes)
few=$(peak_mib "${job[@]}" --passes 32)
many=$(peak_mib "${job[@]}" --passes 256)
echo "The memory of $(values_of device) peaks at $few MiB in 32 passes, and at $many MiB in 256."

expect "$ms <= $max_ms" "the time of a pass"
expect "$cpu_ms >= $min_speed_up * $ms" "its speed-up over the CPU"
expect "$bytes <= $max_photon_bytes" "the size of a photon"
expect "$many <= 1.05 * $few" "memory that does not grow"
exit "$status"
