# Frame 0
# Marbler 1.1.0
version: 1
seed: "oak"
marble:
  position: [0, 0, 0]
  radius: 1
  roll: false
  tilt: 0
  turn: 0
  spin: 0
  mirror: false
maps:
  height:
    noise: perlin
    fractal: fbm
    frequency: 3
    octaves: 2
    persistence: 0.5
    lacunarity: 2
    warp: 2
    wave: none
    wave_axis: [0, 2, 0]
    distortion: 1
    contrast: 3.2
    bias: -0.12
    black_level: 0
    white_level: 1
    gamma: 1
    invert: false
    width: 1024
    channel: red
    normalize: false
  displacement:
    noise: perlin
    fractal: fbm
    frequency: 2.5
    octaves: 2
    persistence: 0.5
    lacunarity: 2
    warp: 0
    wave: none
    wave_axis: [0, 2, 0]
    distortion: 1
    contrast: 3
    bias: 0
    black_level: 0
    white_level: 1
    gamma: 1
    invert: false
    width: 512
volume:
  mode: mist
  iterations: 48
  blend_slices: false
  depth: 0.6
  smoothing: 0.2
  displacement: 0.1
  phase: 0
  speed: 0.05
  color_a: "#000000"
  color_b: "#ff0000"
  multiplier_a: 1
  multiplier_b: 1
  stops: "[]"
  image: none
  palette: fixed
  emission: 0
  solidity: 16
  density: 6
surface:
  model: classic
  roughness: 0.1
  metalness: 0
  ior: 1.5
  tint: "#ffffff"
  dispersion: 0
  scratches: none
  scratch_depth: 1
inner_light: false
core: false
bands: false
vanes: false
inlay: false
paint:
  shade: 1
  sheen: 0.02
  translucency: 0
handmade: false
bubbles: false
flakes: false
liquid: false
smoke: false
toybox: false
marbles: 
  - {like: latticino, marble.position: [-0.42, -0.3, 0.75], marble.radius: 0.7, marble.tilt: 38, marble.spin: 0}
  - {like: cats-eye, marble.position: [0.86, -0.52, 1.3], marble.radius: 0.48, marble.tilt: -52, marble.turn: 40, marble.spin: 0}
  - {like: onionskin, marble.position: [1.25, -0.38, -0.6], marble.radius: 0.62, marble.spin: 0}
  - {like: lutz, marble.position: [-1.8, -0.48, 0.1], marble.radius: 0.52, marble.spin: 0, flakes.count: 4000, flakes.size: 0.008}
  - {seed: "lagoon", marble.position: [2.02, -0.58, 0.62], marble.radius: 0.42, volume.density: 0, surface.model: glass, surface.roughness: 0, surface.tint: "#38a8e0", handmade: true, bubbles: true, bubbles.count: 30, bubbles.size: 0.022}
  - {like: toybox, seed: "corkscrew", marble.position: [-1.25, -0.45, -2.3], marble.radius: 0.55}
  - {seed: "honey", marble.position: [0.55, -0.5, -3.2], marble.radius: 0.5, volume.density: 0, surface.model: glass, surface.roughness: 0, surface.tint: "#f0a020", handmade: true}
scatter: false
camera:
  position: [0.2, 1.5, 8.2]
  target: [0, -0.5, 0]
  shift: [0, 0]
  aperture: 0.13
  focus: 7.35
  fov: 21
  orbit: 4
environment:
  map: daylight
  rotation: 60
  brightness: 1
floor:
  color: "#b08c64"
  radius: 14
  catcher: false
  shadow: 1
  reflection: 0.05
  caustic: 1
  glow: 0
  reach: 4
  wall_height: 0
  wall_color: "#987458"
  absorption:
    pattern: wood
    cells: 9
background:
  type: gradient
  image: none
  color: "#5e5042"
  edge_color: "#2c251e"
  in_glass: true
animation:
  fps: 30
  duration: 4
  audio: none
  loop: false
  shutter: 0
  shutter_samples: 8
  still: 0
film:
  size: [64, 64]
  exposure: 0.85
  tonemap: neutral
  bloom: 0.08
  bloom_threshold: 2
  bloom_radius: 0.25
  samples: 1
  dither: true
  bit_depth: 8
  quality: normal
  pass: beauty
  layers: []
  marble: -1
  far: 20
