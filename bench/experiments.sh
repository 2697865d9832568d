#!/usr/bin/env bash
# bench/experiments.sh MODELS: runs every lab's experiments on a real GPU, for docs/experiments.md.
set -euo pipefail
# shellcheck source=bench/common.sh
source "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/common.sh"

models=${1:?usage: bench/experiments.sh MODELS}
export RENDERBOOK_DEVICE=cuda
models=$(readlink -f "$models")
cd "$scratch"

for lab in 1 2 3 5 6; do
    compare "$lab"
    renderbook experiment "$lab" --solution
done
for name in cow bunny buddha dragon; do
    compare 4 "$models/$name.obj"
    for experiment in stages scale culling affine; do
        renderbook experiment 4 "$experiment" --solution --scene "$models/$name.obj"
    done
done
renderbook experiment 4 rays --solution
