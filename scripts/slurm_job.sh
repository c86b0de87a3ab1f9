#!/bin/bash
# What the jobs of slurm_submit.sh run on a node:
#   slurm_job.sh shard PROGRAM FOLDER COUNT FINGERPRINT ARGUMENT...
#   slurm_job.sh merge PROGRAM FOLDER RESULT
set -euo pipefail
program=$2
folder=$3
threads=${SLURM_CPUS_ON_NODE:-1}

if [[ $1 == merge ]]; then
    exec "$program" merge --threads "$threads" -o "$4" "$folder"/*.h5
fi

count=$4
submitted=$5
shift 5
now=$("$program" check --threads "$threads" "$@" | awk '$1 == "fingerprint" {print $2}')
if [[ $now != "$submitted" ]]; then
    echo "The config, an input file or the program changed after submission; submit again." >&2
    exit 2
fi
exec "$program" run --threads "$threads" --shard "$SLURM_ARRAY_TASK_ID/$count" \
    -o "$folder/$SLURM_ARRAY_TASK_ID.h5" "$@"
