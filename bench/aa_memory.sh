#!/usr/bin/env bash
# Checks that lab 2's memory grows with neither --grid nor --frames. It runs emulated, where the
# device's memory counts towards the process's own, and needs GNU time.
set -euo pipefail
# shellcheck source=bench/common.sh
source "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/common.sh"

run=(edge --solution --size 640x360 --out "$scratch/picture.pfm")
RENDERBOOK_DEVICE=emulated renderbook run 2 "${run[@]}" --aa none >/dev/null

slack_kb=1000 # one more image would be 2,700
peak_kb() {
    command time --format %M --output "$scratch/peak" "$root/build/emulated/bin/lab02_aa" run "${run[@]}" "$@" >/dev/null 2>&1
    cat "$scratch/peak"
}

# check FEW MANY FLAG...: the last flag takes each of the two numbers.
check() {
    local few many
    few=$(peak_kb "${@:3}" "$1")
    many=$(peak_kb "${@:3}" "$2")
    echo "${*:3} $1: $few KB; $2: $many KB"
    ((many <= few + slack_kb)) || status=1
}

check 1 16 --aa ssaa --grid
check 2 256 --path pan --frames
exit "$status"
