#!/usr/bin/env bash
#SBATCH --job-name=marbler
#SBATCH --array=0-7
#SBATCH --cpus-per-task=4
#
# Renders an animation as a Slurm array, and encodes it once every task has succeeded.
#
#     sbatch scripts/farm.sbatch FOLDER VIDEO [SCENE] [FLAG...]
#
# FLAGs are those that `marbler render` and `marbler encode` share, such as --size and --frames.
# After a failure, submit it again: the frames that are whole and up to date are kept.
set -euo pipefail
marbler=${MARBLER:-marbler}
frames="${1:?name a folder for the frames}/####.png"
video=${2:?name the video}

# The first task queues a job that waits for the whole array.
if [ "$SLURM_ARRAY_TASK_ID" = "$SLURM_ARRAY_TASK_MIN" ]; then
    sbatch --job-name=marbler-encode --dependency="afterok:$SLURM_ARRAY_JOB_ID" --kill-on-invalid-dep=yes \
        ${SLURM_JOB_ACCOUNT:+--account="$SLURM_JOB_ACCOUNT"} --partition="$SLURM_JOB_PARTITION" \
        /dev/stdin "$marbler" encode "$frames" "${@:3}" -o "$video" <<'END'
#!/bin/sh
exec "$@"
END
fi
exec "$marbler" render "${@:3}" -o "$frames" --shard auto --resume
