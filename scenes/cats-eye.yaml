# A cat's eye: four twisted vanes in bottle glass.
version: 1
seed: tabby
camera: {position: [0, 1.7, 5.2], fov: 30, fov_fit: 1, orbit: 8}
marble: {tilt: 58, turn: 20, spin: 14}
surface: {model: glass, roughness: 0, tint: "#d4f2ea"}
volume: {density: 0}
vanes:
  count: 4
  radius: 0.33
  height: 0.8
  twist: 0.42
  colors: ["#ff6a10", "#ffd020"]
paint: {sheen: 0.08, translucency: 0.6}
bubbles: {count: 16, size: 0.011}
handmade: {wobble: 0.6, streaks: 0.55}
environment: {map: daylight}
floor: {image: wood, radius: 10, reflection: 0.04}
background: {color: "#8d8880", edge_color: "#55524e"}
film: {exposure: 1.1, tonemap: neutral, bloom: 0.08, bloom_threshold: 2}
