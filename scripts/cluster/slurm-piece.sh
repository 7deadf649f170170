#!/usr/bin/env bash
# Every job that with-slurm submits, so that any set-up added here serves the pieces and the merge:
#   slurm-piece.sh pieces PIECES DIR SETUP KILLDICE TASKS COMMAND...
#   slurm-piece.sh merge  PIECES DIR SETUP KILLDICE [OPTION]...
# A task that is requeued runs the same commands, and so goes on from its journals.
set -eo pipefail

# shellcheck source=/dev/null # the user's own, which is not to see these arguments
set_up() { if [[ $setup ]]; then source "$setup"; fi; }
setup=$4
set_up

set -u
role=$1 pieces=$2 out=$3 killdice=$5
shift 5
export OMP_NUM_THREADS=${SLURM_CPUS_PER_TASK:-1}

if [[ $role == merge ]]; then
  folders=()
  for ((piece = 1; piece <= pieces; ++piece)); do
    folders+=("$out.pieces/$piece-of-$pieces")
  done
  exec "$killdice" merge "${folders[@]}" --out "$out" "$@"
fi

# Slurm signals every process of a job. With a trap, bash waits while killdice saves its work.
trap 'exit 130' TERM
tasks=$1
for ((piece = SLURM_ARRAY_TASK_ID; piece <= pieces; piece += tasks)); do
  echo "piece $piece of $pieces on ${SLURMD_NODENAME:-$HOSTNAME}," \
    "start $((${SLURM_RESTART_COUNT:-0} + 1))"
  "$killdice" "${@:2}" --shard "$piece/$pieces" --out "$out.pieces/$piece-of-$pieces" >/dev/null
done
