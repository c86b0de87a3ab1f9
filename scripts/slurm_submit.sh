#!/bin/bash
# Submits a config as a Slurm job array, with a job that merges the shards when they have ended.
set -euo pipefail

usage() {
    cat <<'END'
usage: slurm_submit.sh [-o RESULT.h5] [-s KEY=VALUE]... CONFIG SHARDS [SBATCH_OPTION]...

Runs CONFIG in SHARDS parts and merges them into RESULT.h5 (by default results/NAME.h5).
Submit it again after a failure: only the missing shards run, each from its checkpoint.
The program is $GEDANKEN, else the one built or installed with this script.

example:
  slurm_submit.sh sweep.json 100 --time=2:00:00 --cpus-per-task=4
END
}

fail() {
    echo "slurm_submit.sh: $*" >&2
    exit 2
}

find_program() {
    local here candidate
    here=$(dirname "$(readlink -f "$0")")
    for candidate in "${GEDANKEN:-$here/../build/gedanken}" "$here/../../../bin/gedanken" gedanken; do
        if command -v "$candidate" >/dev/null; then
            readlink -f "$(command -v "$candidate")"
            return
        fi
    done
    fail "cannot find gedanken; build it with make, or set GEDANKEN"
}

result=
overrides=()
[[ ${1:-} != --help ]] || { usage && exit; }
while getopts ho:s: option; do
    case $option in
    o) result=$OPTARG ;;
    s) overrides+=(--set "$OPTARG") ;;
    h) usage && exit ;;
    *) usage >&2 && exit 2 ;;
    esac
done
shift $((OPTIND - 1))
(($# >= 2)) || { usage >&2 && exit 2; }
config=$1
count=$2
shift 2
[[ $count =~ ^[1-9][0-9]{0,5}$ ]] || fail "SHARDS must be a whole number from 1 up, not '$count'"
command -v sbatch >/dev/null || fail "sbatch is not on the PATH; run this on a cluster's login node"

program=$(find_program)
job_script=$(dirname "$(readlink -f "$0")")/slurm_job.sh
name=$(basename -- "$config")
result=${result:-results/${name%.*}.h5}

# Shards of another config, input file or build get another folder, so they are never mixed in.
fingerprint=$("$program" check "${overrides[@]}" -- "$config" | awk '$1 == "fingerprint" {print $2}')
folder=$(realpath -m -- "${result%.h5}.shards/$fingerprint-$count")
job_name=gedanken-$(printf %s "$folder" | cksum | cut -d ' ' -f 1)
if [[ -n $(squeue --noheader --user "$(id -un)" --name "$job_name") ]]; then
    fail "this sweep is still in the queue; wait for it, or stop it with: scancel --name $job_name"
fi
mkdir -p -- "$folder"

missing=()
for ((index = 0; index < count; index++)); do
    [[ -e $folder/$index.h5 ]] || missing+=("$index")
done

logs=${folder//%/%%} # sbatch expands % in these names
after=()
if ((${#missing[@]} > 0)); then
    indices=$(IFS=, && echo "${missing[*]}")
    ((${#missing[@]} < count)) || indices=0-$((count - 1))
    array=$(sbatch --parsable "$@" --job-name "$job_name" --array "$indices" --output "$logs/%a.log" \
        "$job_script" shard "$program" "$folder" "$count" "$fingerprint" "${overrides[@]}" -- "$config")
    # After any ending, so that a lost shard is named in merge.log and no job waits for ever.
    after=(--dependency "afterany:${array%%;*}")
    echo "submitted shards $indices of $count as job $array"
fi
merge=$(sbatch --parsable "$@" --job-name "$job_name" "${after[@]}" --output "$logs/merge.log" \
    "$job_script" merge "$program" "$folder" "$result")
echo "submitted the merge into $result as job $merge; logs and shards are in $folder"
