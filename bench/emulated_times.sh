#!/usr/bin/env bash
# Times a learner's commands on the emulated device, with the solved tasks as the learner's.
set -euo pipefail
# shellcheck source=bench/common.sh
source "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/common.sh"

export RENDERBOOK_DEVICE=emulated
export RENDERBOOK_WORK=$scratch/work
cd "$scratch"

max_run_seconds=15
max_profile_seconds=10
max_cost_seconds=3

# Prints the command's wall time, and sets `seconds`.
measure() {
    local start=$EPOCHREALTIME
    quietly renderbook "$@"
    seconds=$(calculate "$EPOCHREALTIME - $start")
    printf ' %10.1f' "$seconds"
}

quietly renderbook build
printf '%-4s %10s %10s %10s %10s %10s\n' s grade "one task" compare experiment run
for folder in "$root"/labs/*/; do
    name=$(basename "$folder") lab=$((10#${name%%_*}))
    quietly renderbook start "$lab"
    for task in "$folder"tasks/*.cu; do
        # The line at the end changes the file, so that no cached module is used.
        { cat "$task" && echo "// $EPOCHREALTIME"; } >"$RENDERBOOK_WORK/$name/${task##*/}"
    done
    printf '%-4s' "$lab"
    measure grade "$lab"
    echo "// again" | tee -a "$RENDERBOOK_WORK/$name"/3_*.cu >/dev/null
    measure grade "$lab.3"
    for command in compare experiment run; do
        measure "$command" "$lab" --solution
    done
    echo
    expect "$seconds < $max_run_seconds" "the time of the default picture"
done

# Each task is edited before each command, so nothing is cached.
printf '\n%-4s %10s %10s %10s\n' s profile grade "no cost"
for file in "$RENDERBOOK_WORK"/*/[0-9]*.cu; do
    folder=$(basename "${file%/*}") name=${file##*/}
    task=$((10#${folder%%_*})).${name%%_*}
    printf '%-4s' "$task"
    times=()
    for command in "profile $task" "grade $task" "grade $task --no-cost"; do
        echo "// $command" >>"$file"
        read -ra words <<<"$command"
        measure "${words[@]}"
        times+=("$seconds")
    done
    echo
    expect "${times[0]} < $max_profile_seconds" "the time of a profile"
    expect "${times[1]} - ${times[2]} <= $max_cost_seconds" "the time of a cost"
done
exit "$status"
