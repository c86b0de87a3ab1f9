#!/bin/bash
# Runs a sweep on a real one-node Slurm, kills one task, and submits again:
#   tests/cluster/run.sh PROGRAM
# Slurm runs without authentication here. That is safe only because it lives in a network namespace
# of its own, with nothing but loopback; its processes end with the PID namespace.
set -euo pipefail

if [[ ${1:-} != --inside ]]; then
    command -v slurmctld >/dev/null || { echo "Slurm is missing: run 'make setup-dev'." >&2 && exit 1; }
    ((EUID == 0)) || { echo "This test needs root, for its namespaces." >&2 && exit 1; }
    exec timeout 300 unshare --net --uts --pid --fork --kill-child --mount-proc \
        "$0" --inside "$(readlink -f "$1")"
fi

export GEDANKEN=$2
submit=$(readlink -f "$(dirname "$0")/../../scripts/slurm_submit.sh")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

check() {
    local what=$1
    shift
    if ! "$@"; then
        echo "FAILED: $what" >&2
        tail -n 20 ./*.log results/*.shards/*/*.log >&2
        exit 1
    fi
    echo "ok: $what"
}

wait_until() {
    for _ in {1..900}; do
        ! "$@" || return 0
        sleep 0.1
    done
    return 1
}

node_is_idle() { [[ $(sinfo --noheader --format %T 2>/dev/null) == idle ]]; }
queue_is_empty() { [[ -z $(squeue --noheader) ]]; }
has_checkpoint() { [[ -n $(find results -name '2.h5.*.checkpoint' -size +0) ]]; }

hostname localhost
ip link set lo up
ip address add 127.0.0.2/8 dev lo # without a second address, Slurm cannot resolve 127.0.0.1
mkdir state spool
export SLURM_CONF=$work/slurm.conf
cat >"$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=localhost
AuthType=auth/none
CredType=cred/none
SlurmUser=root
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName=localhost CPUs=2 State=UNKNOWN
PartitionName=all Nodes=localhost Default=YES State=UP
END
slurmctld -D >slurmctld.log 2>&1 &
slurmd -D -N localhost >slurmd.log 2>&1 &
check "Slurm starts" wait_until node_is_idle

cat >"my sweep.json" <<'END'
{"experiment": "billiards", "parameters": {"gas": {"count": 400}, "duration": 300},
 "sweep": {"gas.packing": [0.2, 0.3, 0.4, 0.5], "replicates": 16}}
END
"$submit" "my sweep.json" 4
check "shard 2 finishes some points" wait_until has_checkpoint
check "its task is killed" pkill -KILL -f -- "--shard 2/4"
check "the first submission ends" wait_until queue_is_empty
check "the merge names the lost shard" grep -q "missing: shard 2 of 4" results/*.shards/*/merge.log
check "there is no result yet" test ! -e "results/my sweep.h5"

"$submit" "my sweep.json" 4 | tee second.log
check "only the missing shard is submitted" grep -q "submitted shards 2 of 4" second.log
check "the second submission ends" wait_until queue_is_empty
check "it goes on from its checkpoint" grep -q resuming results/*.shards/*/2.log
"$GEDANKEN" run "my sweep.json" -o whole.h5 --quiet
check "the result equals an unbroken run's" cmp whole.h5 "results/my sweep.h5"
