# Frame 9
# Marbler 1.1.0
version: 1
seed: "attic"
marble:
  position: [0, 0, 0]
  radius: 1
  roll: false
  tilt: 30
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
  density: 0
surface:
  model: glass
  roughness: 0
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
toybox: true
marbles: 
  - {seed: "3", marble.position: [-2.1, 0, 0], marble.tilt: 0, core: false, bands: false, flakes: false}
  - {seed: "4", marble.turn: 0, core: true, core.twist: 0, core.stripes: 6}
  - {like: toybox, seed: "5", marble.position: [2.1, 0, 0], marble.tilt: 0, core: false, vanes: false}
scatter: false
camera:
  position: [0, 0, 9]
  target: [0, 0, 0]
  shift: [0, 0]
  aperture: 0
  focus: 0
  fov: 16
  orbit: 12
environment:
  map: studio
  rotation: 0
  brightness: 1
floor: false
background:
  type: gradient
  image: none
  color: auto
  edge_color: auto
  in_glass: true
animation:
  fps: 30
  duration: 4
  audio: none
  loop: false
  shutter: 0
  shutter_samples: 8
  still: 9
film:
  size: [192, 72]
  exposure: 1
  tonemap: aces
  bloom: 0
  bloom_threshold: 0.5
  bloom_radius: 0.25
  samples: 1
  dither: true
  bit_depth: 8
  quality: normal
  pass: beauty
  layers: []
  marble: -1
  far: 20
