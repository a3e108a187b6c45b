# The Earth, whose continents dance as the displacement rises.
# The land is from Natural Earth, which is in the public domain.
version: 1
camera: {position: [0, 0.7, 3], fov: 46, fov_fit: 1, orbit: 0}
marble: {tilt: 23.4, turn: -100, spin: 12, mirror: true}
maps:
  height: earth             # built in; a path to any map of the world works too
  displacement: {frequency: 2, octaves: 2}
volume:
  mode: solid               # a ray stops at the first land that it meets
  solidity: 14
  iterations: 40
  depth: 0.14
  smoothing: 0.1
  displacement: {ease: smooth, 0: 0, 0.5: 0, 2: 0.24, 4: 0}   # keyframes, by their seconds
  color_a: "#04265c"
  stops: ["#0b62a8 10%", "#1ea5b8 30%", "#e8d9a0 62%", "#4a8a34 82%"]
  color_b: "#27682a"
  emission: 0.12
surface: {roughness: 0.08}
background: {color: "#16294d"}
