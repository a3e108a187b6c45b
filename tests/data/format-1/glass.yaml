version: 1
seed: 7
camera: {position: [0, 1, 4], fov: 42}
maps: {height: {frequency: 2, width: 256}}
volume: {palette: seed, density: 8}
surface: {model: glass, tint: lightcyan, dispersion: 0.04}
inner_light: {points: [[0.3, 0, 0, 0.8]]}
environment: {map: sunset, rotation: 40}
floor: {glow: 5, catcher: true}
background: {type: transparent}
film: {size: [128, 96]}
