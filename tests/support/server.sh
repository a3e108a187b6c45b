# shellcheck shell=bash disable=SC2154 # shell.sh, which comes first, sets those variables
# What the tests of `marbler serve` share.

# start ARGUMENT...: sets $server to its process, and $address to its URL.
start() {
    rm -f lines && mkfifo lines
    mkdir -p scratch
    TMPDIR=$PWD/scratch "$marbler" serve "${quick[@]}" --port 0 "$@" >lines &
    server=$!
    trap 'kill "$server" 2>/dev/null; rm -rf "$work"' EXIT
    read -r _ _ address <lines
    address=${address%/*}
}

# get CODE TEXT PATH [CURL_FLAG...]
get() {
    local code
    code=$(curl -gs --noproxy '*' -o got -w '%{http_code}' "${@:4}" "$address/$3")
    [ "$code" = "$1" ] || fail "/$3 gave $code, not $1: $(head -c 300 got)"
    [ -z "$2" ] || has got "$2"
}

stop() {
    kill "$server"
    wait "$server"
    trap 'rm -rf "$work"' EXIT
}
