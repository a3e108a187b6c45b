# An onionskin: a skin of drawn-out flecks, in four panels, under clear glass.
version: 1
seed: end of day
camera: {position: [0, 1, 5.4], target: [0, -0.08, 0], fov: 30, fov_fit: 1, orbit: 8}
marble: {tilt: -28, spin: 14}
surface: {model: glass, roughness: 0, tint: "#f0f8f0"}
volume: {density: 0}
core:
  radius: 0.64
  height: 0.86
  stripes: 4
  twist: 0.38
  mottle: 0.8
  opacity: 0.8
  colors: ["#c8141c", "#f4ead2", "#1648a8", "#f2c23c"]
flakes: {place: core, count: 260, size: 0.006, color: "#f0f0f0"}   # mica
paint: {sheen: 0.08, translucency: 0.3, stain: 1, thickness: 1}
handmade: {wobble: 0.9, streaks: 0.6, depth: 0.8, pontil: 0.5}
environment: {map: room, rotation: 15}
floor: {image: wood, radius: 12, reflection: 0.04}
background: {type: environment, blur: 2, in_glass: false}
film: {exposure: 0.95, tonemap: neutral, bloom: 0.08, bloom_threshold: 2}
