# A nebula in glass, lit from its core.
version: 1
seed: crab
camera: {position: [0, 0.9, 4.5], fov: 37, fov_fit: 1, orbit: 8}
maps:
  height: {frequency: 1.7, octaves: 3, warp: 0.8, contrast: 3, bias: 0}
  displacement: {frequency: 1.3, octaves: 2}
volume:
  iterations: 192
  density: 13
  depth: 0.95
  smoothing: 0.24
  displacement: 0.42
  speed: 0.02
  color_a: "#ffe9b0"
  stops: ["#ff8a30 24%", "#c81870 42%", "#3820b8 58%"]
  color_b: "#0878c8"
surface: {model: glass, roughness: 0.04, ior: 1.3}
inner_light:
  core: 1                   # light flows from the centre through the gaps
  color: [7, 7, 7]
  ambient: 0.12
  fade: 0.47                # and dies away over clear glass,
  shadow: 2.6               # but much sooner in cloud
environment: {map: studio, brightness: 0.5}
floor: {color: "#2a2838", radius: 9, reflection: 0.12, glow: 20, reach: 3.4}
background: {color: "#100c20"}
film: {bloom: 0.35, bloom_threshold: 0.4}
