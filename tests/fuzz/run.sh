#!/usr/bin/env bash
# tests/fuzz/run.sh SECONDS [FOLDER]...: fuzzes the readers under AddressSanitizer and UBSan, starting from
# the built-in scenes and the files in the folders. It needs a recent Clang with libFuzzer, as $CXX or clang++.
# With FUZZER=model_fuzzer, it fuzzes the glTF, PLY and STL readers, starting from tests/fuzz/models.
# With FUZZER=task_fuzzer, it fuzzes what reads a submission or rewrites CUDA, starting from lab 4's tasks.
# With FUZZER=ptx_fuzzer, it fuzzes the simulator; give it build/emulated/ptx/labs/02_aa/tasks as a folder.
set -euo pipefail
root=$(readlink -f "$(dirname "${BASH_SOURCE[0]}")/../..")
seconds=${1:?usage: tests/fuzz/run.sh SECONDS [FOLDER]...}
build=$root/build/fuzz
fuzzer=${FUZZER:-load_fuzzer}
case $fuzzer in
load_fuzzer) seeds=$root/scenes ;;
model_fuzzer) seeds=$root/tests/fuzz/models ;;
*) seeds=$root/labs/04_rasterizer/tasks ;;
esac

CXX=${CXX:-clang++} cmake -S "$root" --preset emulated -B "$build" --log-level=WARNING -DRENDERBOOK_FUZZ=ON \
    -DCMAKE_CXX_SCAN_FOR_MODULES=OFF -DCMAKE_CXX_FLAGS_RELEASE="-O1 -gline-tables-only" \
    -DCMAKE_CXX_FLAGS="-fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all"
cmake --build "$build" --target "$fuzzer"
mkdir -p "$build/corpus/$fuzzer"

# The emulated device has its own copy of fmt, so only definitions that differ are a fault.
export ASAN_OPTIONS=detect_odr_violation=1

# A scene may ask for millions of triangles, which is slow here, and no fault.
OMP_NUM_THREADS=1 "$build/bin/$fuzzer" -max_total_time="$seconds" -max_len=4096 -close_fd_mask=2 \
    -fork="$(nproc)" -timeout=2 -ignore_timeouts=1 -ignore_ooms=1 -artifact_prefix="$build/" \
    "$build/corpus/$fuzzer" "$seeds" "${@:2}"
