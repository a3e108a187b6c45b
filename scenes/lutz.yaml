# A banded lutz: goldstone between white threads, on black glass.
version: 1
seed: aventurine
camera: {position: [0, 1, 5.4], target: [0, -0.08, 0], fov: 30, fov_fit: 1, orbit: 8}
marble: {tilt: 32, spin: 16}
surface: {model: glass, roughness: 0}
volume: {density: 0}
core:
  radius: 0.64
  height: 0.72
  stripes: 3
  strands: 9
  twist: 0.5
  colors: ["#08080c", "#08080c", "#08080c", "#08080c", "#08080c", "#08080c", "#1c6ac0", "#08080c", "#08080c"]
bands:
  radius: 0.65
  height: 0.73
  stripes: 3
  cover: 0.3
  strands: 9
  twist: 0.5
  relief: 0.3
  colors: ["#f8f4e8", "#8a4c14", "#8a4c14", "#8a4c14", "#8a4c14", "#8a4c14", "#8a4c14", "#8a4c14", "#f8f4e8"]
flakes: {place: bands, count: 9000, size: 0.0055, color: "#ffb450", roughness: 0.3}
handmade: {wobble: 0.15, streaks: 0.4, pontil: 0.25}
environment: {map: room, rotation: 35}
floor: {image: cloth, radius: 12, reflection: 0}
background: {type: environment, blur: 2, in_glass: false}
film: {exposure: 0.8, tonemap: neutral, bloom: 0.15, bloom_threshold: 1.5}
