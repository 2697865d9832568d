# shellcheck shell=bash
# For a lab's pictures/make.sh, which sources this in its own folder. Each function writes NAME.png.

root=$(readlink -f ../../..)
lab=$(basename "$(dirname "$PWD")")
export RENDERBOOK_DEVICE=emulated # where a missing barrier spoils the same pixels every time
RENDERBOOK_WORK=$(mktemp -d)
export RENDERBOOK_WORK
trap 'rm -rf "$RENDERBOOK_WORK"' EXIT
mkdir "$RENDERBOOK_WORK/$lab"

# Fills the work folder with the solved tasks, makes the one-line edit of this name among the grader's
# tests, and sets `task`.
make_mistake() {
    local entry from to file text
    entry=$(sed -n "/^== [0-9]\.[0-9] $1\( .*\)\?$/,/^$/p" "$root/tests/$lab/answers/mistakes.txt")
    task=${entry:3:3} from=$(sed -n 's/^- //p' <<<"$entry") to=$(sed -n 's/^+ //p' <<<"$entry")
    cp ../tasks/*.cu "$RENDERBOOK_WORK/$lab"
    file=$(echo "$RENDERBOOK_WORK/$lab/${task#*.}"_*.cu)
    text=$(<"$file")
    [[ $text == *"$from"* ]] || { echo "$1 is not a one-line edit" >&2 && exit 1; }
    printf '%s\n' "${text/"$from"/"$to"}" >"$file"
}

# picture NAME FLAG...
picture() {
    "$root/renderbook" run "$lab" --out "$1.png" "${@:2}" >/dev/null
}

# mistake NAME FLAG...: with the mistake of that name.
mistake() {
    make_mistake "$1"
    picture "$@"
}

# graded NAME MISTAKE: the grader's own picture of a mistake.
graded() {
    make_mistake "$2"
    (cd "$RENDERBOOK_WORK" && "$root/renderbook" grade "$task" >/dev/null) || true
    cp "$RENDERBOOK_WORK/out/grade_$task.png" "$1.png"
}

# gallery NAME FLAG...: the pictures of the experiment of that name.
gallery() {
    local file=$PWD/$1.png
    (cd "$RENDERBOOK_WORK" && "$root/renderbook" experiment "$lab" "$1" --solution --out "$file" "${@:2}" >/dev/null)
}
