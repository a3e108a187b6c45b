# Agate: bands of a distorted wave, with a colour for each height.
version: 1
seed: agate
camera: {position: [0, 0.3, 3], fov: 48, fov_fit: 1}
marble: {tilt: 25}
maps:
  height:
    wave: bands             # or rings
    wave_axis: [0, 2.6, 0]  # its length is the number of waves in one radius
    distortion: 2.2         # how far the noise below pushes them
    frequency: 1.1
    octaves: 3
    warp: 0.5
    contrast: 2.6
    bias: -0.03
volume:
  iterations: 96
  depth: 0.35
  smoothing: 0.15
  displacement: 0.07
  color_a: "#0b0420"
  stops: ["#4a1380 30%", "#d6336c 55%", "#ff9a4d 75%"]
  color_b: "#fff3d6"
surface: {roughness: 0.07}
background: {color: "#43235e"}
