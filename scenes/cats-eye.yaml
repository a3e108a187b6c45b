# A cat's eye: four twisted vanes in bottle glass.
version: 1
seed: tabby
camera: {position: [0, 1, 5.4], target: [0, -0.08, 0], fov: 30, fov_fit: 1, orbit: 8}
marble: {tilt: 58, turn: 20, spin: 14}
surface: {model: glass, roughness: 0, tint: "#d4f2ea"}
volume: {density: 0}
vanes:
  count: 4
  radius: 0.35
  height: 0.93
  twist: 0.42
  colors: ["#ff6a10", "#ffd020"]
  opacity: 0.6
paint: {sheen: 0.2, translucency: 0.7, stain: 1, thickness: 1}   # coloured glass, not paint
bubbles: {count: 16, size: 0.011}
handmade: {wobble: 0.6, streaks: 0.8, pontil: 0.7}
environment: {map: room, rotation: 22}
floor: {image: wood, radius: 12, reflection: 0.04}
background: {type: environment, blur: 2, in_glass: false}
film: {exposure: 1, tonemap: neutral, bloom: 0.08, bloom_threshold: 2}
