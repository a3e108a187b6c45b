# A latticino swirl: a cage of white threads, inside bands of colour.
version: 1
seed: lauscha
camera: {position: [0, 1, 5.4], target: [0, -0.08, 0], fov: 30, fov_fit: 1, orbit: 8}
marble: {tilt: 24, spin: 14}
surface: {model: glass, roughness: 0, tint: "#e4f4ee"}
volume: {density: 0}
core: {radius: 0.34, height: 0.97, stripes: 18, cover: 0.24, twist: 0.9, relief: 0.9, opacity: 0.75, colors: ["#fffaf0"]}
bands:
  radius: 0.62
  height: 0.98
  stripes: 4
  cover: 0.17
  strands: 4
  twist: 0.55
  relief: 0.7
  opacity: 0.85
  colors: ["#fffaf0", "#d81020", "#d81020", "#fffaf0", "#ffc410", "#0a8a48", "#1040c8", "#ffc410"]
paint: {sheen: 0.2, translucency: 0.6, stain: 1, thickness: 1}
bubbles: {count: 12, size: 0.01}
handmade: {wobble: 0.5, streaks: 0.4, depth: 0.6, pontil: 0.6}
environment: {map: room, rotation: 30}
floor: {image: slate, radius: 12, reflection: 0.05}
background: {type: environment, blur: 2, in_glass: false}
film: {exposure: 0.95, tonemap: neutral, bloom: 0.08, bloom_threshold: 2}
