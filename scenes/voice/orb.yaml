# The same orb, driven by a table. level.csv is a made-up level, from 0 to 1.
extends: idle.yaml
camera:
  fov: {csv: level.csv, from: 54, to: 47}
volume:
  color_b: {csv: level.csv, from: "#30a0ff", to: "#ff70d0"}
  emission: {csv: level.csv, column: level, from: 0.3, to: 2.2}
  speed: {csv: level.csv, from: 0.02, to: 0.25}
