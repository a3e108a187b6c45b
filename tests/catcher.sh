#!/usr/bin/env bash
# A shadow catcher mirrors nothing unless floor.reflection is set, however its scene was stored.
# usage: catcher.sh MARBLER
set -euo pipefail
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/support/shell.sh"

# draw NAME SCENE [FLAG...]
draw() { expect 0 Saved render "${@:2}" -o "$1.png"; }
same() { expect 0 identical diff "$1.png" "$2.png"; }
differ() {
    "$marbler" diff "$1.png" "$2.png" >said 2>&1 || true
    has said dB
}

cat >mine.yaml <<END
version: 1
camera: {position: [0, 1, 6]}
surface: {model: glass}
volume: {density: 0}
vanes: true
floor: true
END

# The built-in scene has a mirror that was chosen for its own floor.
for scene in mine.yaml cats-eye; do
    catcher=("$scene" "${quick[@]}" --set film.size=48x48 --set floor.catcher=true)
    draw matt "${catcher[@]}" --set floor.reflection=0
    draw unasked "${catcher[@]}"
    same unasked matt

    # This is the default, which a stored scene would otherwise leave out.
    draw asked "${catcher[@]}" --set floor.reflection=0.1
    differ asked matt

    for name in unasked asked; do
        "$marbler" info "$name.png" >embedded.yaml
        draw stored embedded.yaml
        same stored "$name"
    done
done

printf 'version: 1\nextends: cats-eye\nfloor: {catcher: true}\n' >extended.yaml
draw extended extended.yaml "${quick[@]}" --set film.size=48x48
same extended matt
