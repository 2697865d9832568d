#!/usr/bin/env bash
# Times each lab at ten times the triangles, pixels, lights and photons, on a real GPU.
set -euo pipefail
# shellcheck source=bench/common.sh
source "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/common.sh"

export RENDERBOOK_DEVICE=cuda

# The Cornell box with a glass knot of `count` triangles, and a point light for the labs that need
# one.
for count in 100000 1000000; do
    sed -e "s/\"triangles\": [0-9]*/\"triangles\": $count/" \
        -e 's/"version": 1,/& "lights": [{"type": "point", "position": [0, 1.8, 0.5], "power": 20}],/' \
        "$root/scenes/cornell_glass.json" >"$scratch/$count.json"
done
scene=$scratch/100000.json
small=960x540
large=3036x1708

# measure LAB SCENE FLAG...: on the lab's fastest back end.
measure() {
    local backend=gpu
    [[ $1 != [134] ]] || backend=tuned
    compare "$@"
    run "$@" --backend "$backend" --repeat 11
    printf ' %10.3f' "$(values_of frame_ms)"
}

# row LAB "FLAGS" [SETTING NUMBER]
row() {
    local flags
    read -ra flags <<<"$2"
    printf '%-4s' "$1"
    measure "$1" "$scene" "${flags[@]}" "${@:3}" --size "$small"
    measure "$1" "$scratch/1000000.json" "${flags[@]}" "${@:3}" --size "$small"
    measure "$1" "$scene" "${flags[@]}" "${@:3}" --size "$large"
    (($# == 2)) || measure "$1" "$scene" "${flags[@]}" "$3" "${4}0" --size "$small"
    echo
}

printf '%-4s %10s %10s %10s %10s\n' lab ms triangles pixels "the rest"
row 1 "--bvh best"
row 2 "--bvh best --frames 2"
row 3 "--bvh best --spp 1"
row 4 ""
row 5 "--shading deferred --light-range 0.2" --lights 1000
row 6 "--bvh best --passes 1 --radius 0.02" --photons 200000
echo "Medians of 11 frames on $(values_of device)."
