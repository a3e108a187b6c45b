# shellcheck shell=bash
# What the tests of the program share. Each takes the program's path, and runs in an empty folder.

marbler=$(realpath "$1")
# shellcheck disable=SC2034 # the tests use it
root=$(realpath "$(dirname "$0")/..")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work" || exit

# Flags that make a scene quick to set up.
# shellcheck disable=SC2034
quick=(--set maps.height.width=64 --set maps.displacement.width=32 --set surface.roughness=0.5)

fail() {
    echo "line ${BASH_LINENO[-2]}: $*" >&2
    exit 1
}

# expect EXIT_CODE TEXT ARGUMENT...
expect() {
    local wanted=$1 text=$2 code=0
    shift 2
    "$marbler" "$@" >said 2>&1 || code=$?
    [ "$code" = "$wanted" ] || fail "exit code $code, not $wanted: $(cat said)"
    has said "$text"
}

# has FILE TEXT
has() { grep -qF -- "$2" "$1" || fail "expected '$2' in: $(cat "$1")"; }

# holds FILE JQ_EXPRESSION
holds() { jq -e "$2" "$1" >/dev/null || fail "not true: $2, of $(cat "$1")"; }

has_feature() { [[ $("$marbler" --version) == *"+$1"* ]]; }
