# shellcheck shell=bash
# What the benchmarks share: a scratch folder, the cameras, and ways to check and to time a picture.

root=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/..
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

export LC_ALL=C # for the decimal point
status=0

# use_model MODEL: sets `camera` to the flags of the picture that every benchmark takes of it, and `grey`
# to a scene of it for path tracing: flat and grey, under a white sky. It needs `models`, the folder.
# shellcheck disable=SC2034,SC2154 # the benchmarks read `camera` and `grey`, and set `models`
use_model() {
    local eye target fov
    case $1 in
    bunny) eye=-0.017,0.13,0.30 target=-0.017,0.108,0 fov=35 ;;
    dragon) eye=-0.006,0.15,0.28 target=-0.006,0.122,0 fov=35 ;;
    sponza) eye=-1100,200,-20 target=1000,450,-40 fov=60 ;;
    esac
    camera=(--eye "$eye" --target "$target" --fov "$fov" --size 1920x1080)
    grey=$scratch/$1.json
    ln -sf "$(readlink -f "$models/$1.obj")" "$scratch/$1.obj"
    cat >"$grey" <<EOF
{"camera": {"eye": [$eye], "target": [$target], "fov": $fov},
 "background": 1, "materials": {"grey": {"color": 0.7}},
 "objects": [{"type": "mesh", "file": "$1.obj", "material": "grey", "normals": "flat"}]}
EOF
}

# With `grey`, these flags give the same work that the other path tracers were timed on.
# shellcheck disable=SC2034 # the benchmarks read it
bsdf_sampling_only=(--size 1920x1080 --max-depth 5 --no-roulette --no-light-sampling)

renderbook() {
    "$root/renderbook" "$@"
}

# quietly COMMAND...: shows its output only if it fails, and then ends the script.
quietly() {
    "$@" &>"$scratch/log" || { cat "$scratch/log" && exit 1; }
}

# run LAB SCENE FLAG..., and compare with the same. Both leave their stats for values_of.
run() {
    quietly renderbook run "$@" --solution --out "$scratch/picture.pfm" --stats "$scratch/stats.json"
}

compare() {
    quietly renderbook compare "$@" --solution --out "$scratch/picture.pfm" \
        --stats "$scratch/stats.json" --report "$scratch/report.html"
}

# Prints the values of a key in the stats, one for each back end that ran.
values_of() {
    sed -n "s/^ *\"$1\": \(.*[^,]\),\?\$/\1/p" "$scratch/stats.json"
}

ms_of_stage() {
    tr -d ' \n' <"$scratch/stats.json" | sed -n "s/.*\"name\":\"$1\",\"ms\":\([^}]*\)}.*/\1\n/p"
}

calculate() {
    awk "BEGIN { print $1 }"
}

# expect CONDITION MESSAGE: if the condition on numbers does not hold, the script will exit with 1.
# shellcheck disable=SC2034 # the benchmarks read it
expect() {
    awk "BEGIN { exit !($1) }" || { echo "MISSED: $2 ($1)" && status=1; }
}

# peak_mib LAB SCENE FLAG...: the most device memory in use during `run`, by any process.
peak_mib() {
    nvidia-smi --id 0 --query-gpu=memory.used --format=csv,noheader,nounits --loop-ms 10 >"$scratch/used" &
    local watcher=$! outcome=0
    renderbook run "$@" --solution --out "$scratch/picture.pfm" >/dev/null || outcome=$?
    kill "$watcher"
    sort --numeric-sort "$scratch/used" | tail -n 1
    return "$outcome"
}
