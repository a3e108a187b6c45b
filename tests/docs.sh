#!/usr/bin/env bash
# Every `marbler` command in the docs and the help runs as written. usage: docs.sh MARBLER
set -euo pipefail
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/support/shell.sh"

PATH=$(dirname "$marbler"):$PATH

# A server passes if it is still serving when it is stopped.
marbler() {
    if [ "$1" = serve ]; then
        timeout --preserve-status 4 marbler "$@"
    else
        command marbler "$@"
    fi
}
export -f marbler

# Runs the standard input in a folder that looks like a built checkout.
run_as() {
    echo "$1"
    rm -rf page && mkdir page && cp -r "$root/scenes" page && ln -s "$(dirname "$marbler")" page/build
    cat >commands
    (cd page && bash -eo pipefail ../commands </dev/null >../said 2>&1) || fail "$1: $(tail said)"
}

for page in "$root"/README.md "$root"/docs/*.md; do
    # shellcheck disable=SC2016 # those are Markdown's fences
    sed -n '/^```sh/,/^```/{s|^build/||; /^marbler /p}' "$page" | run_as "$(basename "$page")"
    rm -f example-*.yaml
    awk '/^```yaml$/ {n++; on = 1; next} /^```/ {on = 0} on {print >("example-" n ".yaml")}' "$page"
    for scene in example-*.yaml; do
        [ ! -e "$scene" ] || expect 0 Saved render "$(cp "$scene" page && echo "page/$scene")" --size 32 -o a.png
    done
done
for command in $(marbler --help | awk '/^  [a-z]/ {print $1}'); do
    marbler "$command" --help | sed '1,/^examples:/d' | run_as "$command --help"
    [ -s commands ] || fail "$command has no examples"
done
