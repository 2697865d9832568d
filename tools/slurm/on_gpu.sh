#!/usr/bin/env bash
#SBATCH --gres=gpu:1 --cpus-per-task=8 --mem=16G --time=20
# Runs a lab's `compare` and `experiment` with your tasks on a cluster's GPU. From the book's folder:
#     sbatch tools/slurm/on_gpu.sh LAB [FLAG...]
# The reports land in out/. Load your site's CUDA module first, so that nvcc is on the PATH.
set -euo pipefail
lab=${1:?which lab?}
export RENDERBOOK_DEVICE=${RENDERBOOK_DEVICE:-cuda} OMP_NUM_THREADS=${SLURM_CPUS_PER_TASK:-1}

./renderbook compare "$lab" "${@:2}"
./renderbook experiment "$lab" "${@:2}"
