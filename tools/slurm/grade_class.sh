#!/usr/bin/env bash
#SBATCH --cpus-per-task=1 --mem=1G --time=60
# Grades a class as an array job. From the book's folder, once it is built:
#     sbatch --array=0-19 tools/slurm/grade_class.sh LAB SUBMISSIONS RESULTS [GRADE-FLAG...]
# Each of the jobs takes its share of the submissions, and writes RESULTS/JOB.csv.
set -euo pipefail
lab=${1:?which lab?} submissions=${2:?where are the submissions?} results=${3:?where do the results go?}
export RENDERBOOK_DEVICE=emulated OMP_NUM_THREADS=${SLURM_CPUS_PER_TASK:-1}
job=$(((SLURM_ARRAY_TASK_ID - SLURM_ARRAY_TASK_MIN) / SLURM_ARRAY_TASK_STEP))

share=$(mktemp -d)
trap 'rm -rf "$share"' EXIT
all=("$(realpath --canonicalize-existing "$submissions")"/*)
((job < ${#all[@]})) || exit 0
for ((i = job; i < ${#all[@]}; i += SLURM_ARRAY_TASK_COUNT)); do
    ln -s "${all[i]}" "$share"
done
mkdir -p "$results"
rm -f "$results/$job.csv"
./renderbook grade "$lab" --batch "$share" --csv "$results/$job.csv" "${@:4}" || [[ -s $results/$job.csv ]]
