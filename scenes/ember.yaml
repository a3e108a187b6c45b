# A colour brighter than white makes the tips of the cloud burn from red to gold.
version: 1
seed: ember
camera: {position: [0, 0.2, 2.4], fov: 62, fov_fit: 1}
maps:
  height: {frequency: 3.5, octaves: 3, warp: 1.5, contrast: 3.2, bias: -0.3}
volume:
  iterations: 128
  depth: 0.65
  smoothing: 0.35
  displacement: 0.16
  color_a: [0.01, 0, 0]
  color_b: [3.6, 0.3, 0.01]
surface: {roughness: 0.07}
background: {color: "#5a1c0a"}
