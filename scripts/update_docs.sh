#!/bin/sh
# Refills the generated tables of Markdown pages: scripts/update_docs.sh PROGRAM PAGE...
# A table stands between "<!-- generated: gedanken describe NAME --markdown -->" and
# "<!-- end generated -->".
set -eu
program=$1
shift
for page; do
    name=$(sed -n 's/^<!-- generated: gedanken describe \([a-z_]*\) --markdown -->$/\1/p' "$page")
    [ -n "$name" ] || continue
    {
        sed '/^<!-- generated: /q' "$page"
        "$program" describe "$name" --markdown
        echo
        sed -n '/^<!-- end generated -->$/,$p' "$page"
    } >"$page.new"
    mv "$page.new" "$page"
done
