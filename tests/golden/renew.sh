#!/bin/sh
# Renews the golden files that are missing or fail, and leaves the rest as they are.
set -eu
gedanken=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
for config in tests/golden/*"${2:-}"*.json; do
    golden=${config%.json}.h5
    "$gedanken" run "$config" -o "$scratch/new.h5" --quiet
    if [ ! -e "$golden" ] || ! "$gedanken" compare "$golden" "$scratch/new.h5"; then
        cp "$scratch/new.h5" "$golden"
        echo "renewed $golden"
    fi
done
