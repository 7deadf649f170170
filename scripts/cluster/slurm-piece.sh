#!/usr/bin/env bash
# One task of the array that with-slurm submits: slurm-piece.sh PIECES FOLDER KILLDICE COMMAND...
# A task that is requeued runs the same command, and so goes on from its journal.
set -euo pipefail

piece=$SLURM_ARRAY_TASK_ID
export OMP_NUM_THREADS=${SLURM_CPUS_PER_TASK:-1}
echo "piece $piece of $1 on $SLURMD_NODENAME, start $((${SLURM_RESTART_COUNT:-0} + 1))"
exec "${@:3}" --shard "$piece/$1" --out "$2/$piece-of-$1" >/dev/null
