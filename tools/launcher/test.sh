# shellcheck shell=bash disable=SC2154  # the launcher sets root, and choose_device sets device
# Builds everything, and runs the project's own tests with CTest.

test_usage() {
    cat <<'END'
usage: ./renderbook test [--all] [CTEST FLAGS]

Runs the quick tests, which cover every lab in about two minutes once everything is built.

  --all     run the slow tests too, which takes about ten times as long
  -L LABEL  run the tests with this label, such as lab03, common, tools or slow
  -R REGEX  run the tests whose names match, such as lab03.pictures
  -N        list the tests, and do not run them

A flag that chooses tests chooses among all of them. `ctest --help` lists CTest's other flags.
END
}

run_tests() {
    local tier=(--label-exclude slow) flags=() flag
    for flag; do
        case $flag in
        -h | --help) test_usage && return ;;
        --all) tier=() && continue ;;
        -[RLEI]* | --tests-* | --label-regex* | --label-exclude* | --exclude-* | --rerun-failed) tier=() ;;
        esac
        flags+=("$flag")
    done
    build_targets all
    echo "Testing build/$device ($RENDERBOOK_DEVICE_REASON)"
    cd "$root" || exit 1
    ctest --preset "$device" --parallel 2 --no-tests=error "${tier[@]}" "${flags[@]}" || exit 1
    ((${#tier[@]} == 0)) || echo "These were the quick tests. ./renderbook test --all runs the slow ones too."
}
