# shellcheck shell=bash
# For the tests' scripts. A script fails at its first failing command, and leaves no process behind.
set -e
set -m # without job control, a background process would ignore Ctrl-C
trap 'jobs -p | xargs -r kill 2>/dev/null || true' EXIT

# until_true COMMAND...: waits up to a minute.
until_true() {
    for _ in {1..600}; do
        "$@" 2>/dev/null && return
        sleep 0.1
    done
    echo "gave up waiting for: $*"
    return 1
}
