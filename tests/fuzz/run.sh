#!/bin/sh
# Runs each fuzzer whose name holds ONLY: tests/fuzz/run.sh BUILD SECONDS [ONLY]
# What it learns stays in BUILD/corpus for the next run; an input that fails lands in BUILD.
set -eu
build=$1
seconds=$2
for source in tests/fuzz/fuzz_*"${3:-}"*.c; do
    name=$(basename "$source" .c)
    reader=${name#fuzz_}
    bytes=8192
    if [ "$reader" = result ]; then
        bytes=65536 # its seed alone has 36 kB
    fi
    mkdir -p "$build/corpus/$reader"
    if ! "$build/tests/fuzz/$name" "$build/corpus/$reader" "tests/fuzz/seeds/$reader" \
        -max_total_time="$seconds" -max_len="$bytes" -timeout=20 -rss_limit_mb=4000 \
        -artifact_prefix="$build/$reader-" >"$build/$reader.log" 2>&1; then
        tail -n 60 "$build/$reader.log"
        exit 1
    fi
    echo "$reader: $(tail -n 1 "$build/$reader.log")"
done
