#!/usr/bin/env bash
# Builds the npm package, installs it outside the checkout, and tests it there. usage: npm.sh MARBLER
set -euo pipefail
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/support/shell.sh"
# shellcheck source=tests/support/examples.sh
source "$root/tests/support/examples.sh"

echo '{"private": true, "type": "module"}' >package.json
npm_config_offline=true npm_config_audit=false run_example npm
same_as_program alice.png toybox --seed alice --size 128

size=$(stat -c %s dist/marbler-*.tgz)
[ "$size" -le 1500000 ] || fail "the tarball takes $size bytes"
holds node_modules/marbler/package.json 'has("scripts") or has("dependencies") or has("bin") | not'
if find node_modules/marbler -type f | grep -vE '\.(js|json|d\.ts|html|md|txt)$|LICENSE$'; then fail 'the package has a stray file'; fi

# Even the parts of the core that the package does not use leave files and processes to their host.
emnm --undefined-only "$root/build-wasm/src/wasm/libcore.a" >undefined
has undefined host_open
if grep -E ' (f?open|openat|opendir|[fl]?stat|access|realpath|getenv|fork|popen|posix_spawnp?|system|ffmpeg_.*|whole_file_.*)$' undefined; then
    fail 'the core should ask base/host.h for that'
fi

cp "$root"/tests/javascript/* .
"$root/tests/node_modules/.bin/tsc" --noEmit --strict --target es2022 --module nodenext types.ts
MARBLER=$marbler CHECKOUT=$root node --test --test-concurrency=1 --test-reporter=spec ./*.test.js >said || fail "$(grep -v ✔ said)"
