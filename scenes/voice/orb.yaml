# An orb that swells and glows with a voice. level.csv is a made-up level, from 0 to 1.
version: 1
seed: hello
camera:
  position: [0, 0, 3.2]
  fov: {csv: level.csv, from: 54, to: 47}
maps:
  height: {frequency: 1.6, warp: 2.2, bias: 0}
volume:
  color_a: "#020414"
  stops: ["#3020e0 40%"]
  color_b: {csv: level.csv, from: "#30a0ff", to: "#ff70d0"}
  emission: {csv: level.csv, column: level, from: 0.3, to: 2.2}
  speed: {csv: level.csv, from: 0.02, to: 0.25}
background: {color: "#0a0e24"}
film: {size: [720, 720], bloom: 0.6, bloom_threshold: 0.3}
