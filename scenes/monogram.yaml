# An avatar with initials: set seed to a name, and decal.text to its letters.
version: 1
seed: Ada Lovelace
camera: {position: [0, 0, 3], fov: 41, fov_fit: 1, orbit: 0}
maps:
  height: {frequency: 1.8, octaves: 2, warp: 2, contrast: 3, bias: -0.13, width: 512}
  displacement: {frequency: 2, width: 256}
volume: {palette: seed, emission: 0.45, multiplier_b: 0.7}
decal: {text: AL, size: 0.56, fit: height, outline: 0.035}
environment: {map: room, rotation: 15}
background: {type: transparent}
film: {size: [256, 256], samples: 4, tonemap: neutral}
