# A nebula in glass, lit from its core.
version: 1
seed: orion
camera: {position: [0, 1.1, 4.6], fov: 38, orbit: 8}
maps:
  height: {fractal: billow, frequency: 1.6, octaves: 4, warp: 1, contrast: 2.6, bias: -0.1}
volume:
  iterations: 96
  density: 7
  depth: 0.95
  smoothing: 0.12
  displacement: 0.16
  color_a: "#ffe9b0"
  stops: ["#ff7a3c 22%", "#e0288c 42%", "#5a30e8 62%"]
  color_b: "#18a8ff"
surface: {model: glass, roughness: 0.04, ior: 1.35}
inner_light:
  core: 1                   # light flows from the centre through the gaps
  color: [5, 5, 5]
  ambient: 0.04
  fade: 0.35
  shadow: 1.1
environment: {map: studio, brightness: 0.35}
floor: {color: "#2a2838", radius: 9, reflection: 0.12, glow: 9, reach: 4}
background: {color: "#100c20"}
film: {bloom: 0.35, bloom_threshold: 0.4}
