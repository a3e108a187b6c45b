# A different marble for any name: the seed picks its kind, its shape and its colours.
version: 1
seed: alice
toybox: true
camera: {position: [0, 0.5, 3], fov: 40.5, fov_fit: 1}
surface: {model: glass, roughness: 0, tint: "#eef8f4"}
volume: {density: 0}
paint: {sheen: 0.06}
handmade: true
environment: {brightness: 0.9}
background: {type: transparent}
film: {size: [256, 256], tonemap: neutral}
