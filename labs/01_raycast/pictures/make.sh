#!/usr/bin/env bash
# Remakes the handout's pictures from the solved tasks, and from mistakes made in them on purpose.
set -euo pipefail
cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")"

export RENDERBOOK_DEVICE=emulated # where a missing barrier spoils the same pixels every time
RENDERBOOK_WORK=$(mktemp -d)
export RENDERBOOK_WORK
trap 'rm -rf "$RENDERBOOK_WORK"' EXIT
mkdir "$RENDERBOOK_WORK/01_raycast"

# picture NAME FLAG...
picture() {
    ../../../renderbook run 1 --out "$1.png" "${@:2}" >/dev/null
}

# mistake NAME FLAG...: with the edit of that name among the grader's tests.
mistake() {
    local entry task from to file text
    entry=$(sed -n "/^== 1\.[0-9] $1\( .*\)\?$/,/^$/p" ../../../tests/01_raycast/answers/mistakes.txt)
    task=${entry:5:1} from=$(sed -n 's/^- //p' <<<"$entry") to=$(sed -n 's/^+ //p' <<<"$entry")
    cp ../tasks/*.cu "$RENDERBOOK_WORK/01_raycast"
    file=$(echo "$RENDERBOOK_WORK/01_raycast/$task"_*.cu)
    text=$(<"$file")
    printf '%s\n' "${text/"$from"/"$to"}" >"$file"
    picture "$@"
}

small=(--size 400x225)
picture final --solution --size 1280x720
picture film --solution "${small[@]}" --show film
picture rays --solution "${small[@]}" --show rays --fov 100
picture depth --solution "${small[@]}" knot:600 --show depth
picture cornell --solution --size 300x300 cornell
picture coarse --solution "${small[@]}" knot:600
picture nodes --solution "${small[@]}" --show nodes

mistake short_grid "${small[@]}" --show film
mistake acne --size 300x300 cornell
mistake no_barrier "${small[@]}" knot:600 --accel shared --repeat 1 # in one band, on any machine
mistake upside_down "${small[@]}" --show rays --fov 100

# The grader's own picture of that last mistake.
(cd "$RENDERBOOK_WORK" && "$OLDPWD/../../../renderbook" grade 1.2 >/dev/null) || true
cp "$RENDERBOOK_WORK/out/grade_1.2.png" graded.png
