# A latticino swirl: a cage of white threads, inside bands of colour.
version: 1
seed: lauscha
camera: {position: [0, 1.7, 5.2], fov: 30, fov_fit: 1, orbit: 8}
marble: {tilt: 24, spin: 14}
surface: {model: glass, roughness: 0, tint: "#e4f4ee"}
volume: {density: 0}
core: {radius: 0.34, height: 0.94, stripes: 18, cover: 0.3, twist: 0.9, relief: 0.9, colors: ["#fffaf0"]}
bands:
  radius: 0.62
  height: 0.96
  stripes: 4
  cover: 0.17
  strands: 4
  twist: 0.55
  relief: 0.7
  colors: ["#fffaf0", "#d81020", "#d81020", "#fffaf0", "#ffc410", "#0a8a48", "#1040c8", "#ffc410"]
paint: {sheen: 0.1, translucency: 0.5}
bubbles: {count: 12, size: 0.01}
handmade: {wobble: 0.5, streaks: 0.3}
environment: {map: daylight, rotation: 40}
floor: {image: slate, radius: 10, reflection: 0.05}
background: {color: "#3c342e", edge_color: "#16120e"}
film: {exposure: 0.85, tonemap: neutral, bloom: 0.08, bloom_threshold: 2}
