# Turquoise fronds in deep water, through a longer lens.
version: 1
seed: lagoon
camera: {position: [0, 0.4, 3], fov: 48, fov_fit: 1}
maps:
  height: {frequency: 4, octaves: 2, warp: 1.5, contrast: 3, bias: -0.2}
volume:
  iterations: 96
  depth: 0.7
  smoothing: 0.12
  displacement: 0.14
  color_a: [0, 0.004, 0.05]
  color_b: [0.02, 0.62, 0.72]
surface: {roughness: 0.07}
background: {color: "#0d5570"}
