# An onionskin: a skin of drawn-out flecks, in four panels, under clear glass.
version: 1
seed: end of day
camera: {position: [0, 1.7, 5.2], fov: 30, fov_fit: 1, orbit: 8}
marble: {tilt: -28, spin: 14}
surface: {model: glass, roughness: 0, tint: "#f0f8f0"}
volume: {density: 0}
core:
  radius: 0.6
  height: 0.7
  stripes: 4
  twist: 0.38
  mottle: 0.8
  colors: ["#c8141c", "#f4ead2", "#1648a8", "#f2c23c"]
flakes: {place: core, count: 260, size: 0.006, color: "#f0f0f0"}   # mica
paint: {sheen: 0.05}
handmade: {wobble: 0.9, streaks: 0.8}
environment: {map: daylight, rotation: 60}
floor: {image: wood, radius: 10, reflection: 0.04}
background: {color: "#6e5e4c", edge_color: "#342c24"}
film: {exposure: 0.95, tonemap: neutral, bloom: 0.08, bloom_threshold: 2}
