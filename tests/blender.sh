#!/usr/bin/env bash
# The manual's lines export a rigid-body bake, which renders where Blender had it. usage: blender.sh MARBLER
set -euo pipefail
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/support/shell.sh"

# A ball falls off-centre on another, and both roll away. Where one's local +X points is noted.
cat >bake.py <<'END'
import os

import bpy
from mathutils import Vector

bpy.ops.wm.read_factory_settings(use_empty=True)
scene = bpy.context.scene
scene.frame_end = 49
bpy.ops.mesh.primitive_plane_add(size=100)
bpy.ops.rigidbody.object_add(type="PASSIVE")
balls = []
for name, radius, place in ("Low", 0.5, (0, 0, 0.5)), ('Glück, "high"', 0.3, (0.2, 0.3, 2)):
    bpy.ops.mesh.primitive_uv_sphere_add(radius=radius, location=place)
    bpy.ops.rigidbody.object_add()
    balls.append(bpy.context.object)
    balls[-1].name = name
    balls[-1].rigid_body.collision_shape = "SPHERE"
for ball in balls:
    ball.select_set(True)
bpy.ops.wm.save_as_mainfile(filepath=os.path.abspath("race.blend"))
bpy.ops.ptcache.bake_all()
exec(open("export.py").read())
last = balls[1].matrix_world
print(*last.translation, *(last.to_3x3() @ Vector((1, 0, 0))), file=open("expected", "w"))
END
# shellcheck disable=SC2016 # those are Markdown's fences
sed -n '/^```python/,/^```/{/^```/!p}' "$root/docs/motion.md" >export.py
blender --background --factory-startup --python-exit-code 1 --python bake.py >said 2>&1 || fail "$(cat said)"

cat >race.yaml <<'END'
tracks: {csv: tracks.csv, up: z, offset: [0, -1, 0]}
marbles: [{marble.name: 'Glück, "high"'}]
camera: {position: [0, 2, 12], follow: Low}
floor: true
END
expect 0 'Saved' render race.yaml "${quick[@]}" --size 32 --frames 0-60x12 -o '#.png'
! grep -i warning said || fail 'it warns'
expect 0 'Saved' bake tracks race.yaml -o ours.csv

# At 2 s, the marble has left its start, and its centre and its +X are Blender's, with Y up.
read -r x y z ax ay az <expected
awk -F, -v x="$x" -v y="$y" -v z="$z" -v ax="$ax" -v ay="$ay" -v az="$az" '
    function off(a, b) { return (a - b) ^ 2 }
    $1 == 2 && $2 == 0 {
        error = off($3, x) + off($4, z - 1) + off($5, -y) + off($10, 0.3)
        error += off(1 - 2 * ($7 ^ 2 + $8 ^ 2), ax) + off(2 * ($6 * $7 + $8 * $9), az) + off(2 * ($6 * $8 - $7 * $9), -ay)
        found = error < 1e-8 && y > 1 && ax < 0.99
    }
    END { exit !found }' ours.csv || fail "expected $(cat expected), got $(grep '^2,0,' ours.csv)"
