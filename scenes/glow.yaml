# Colours far brighter than white, glowing in the dark with bloom.
version: 1
seed: plasma
camera: {position: [0, 0, 3.2], fov: 50, fov_fit: 1}
maps:
  height: {fractal: ridged, frequency: 1.8, octaves: 3, warp: 1.2, contrast: 2.6, bias: -0.08, gamma: 0.7}
volume:
  mode: layers              # each slice of the cloud has its own colour
  iterations: 96
  depth: 0.55
  smoothing: 0.2
  displacement: 0.14
  color_a: [0, 0, 0.02]
  stops: ["#5010ff 25%", "#00b0ff 50%"]
  color_b: "#b0fff0"
  multiplier_a: 0.3
  multiplier_b: 9           # the tips are nine times as bright as the colour typed
  emission: 1               # and shine with no light on them
surface: {roughness: 0.06}
environment: {map: neon, brightness: 0.6}
background: {color: "#070b1e"}
film: {bloom: 1.2, bloom_threshold: 0.2, bloom_radius: 0.4}
