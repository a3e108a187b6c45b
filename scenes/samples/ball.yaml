# One numbered ball, on a transparent background. Set decal.text to its number.
version: 1
camera: {position: [0, 0, 6], fov: 20, fov_fit: 1, orbit: 0}
surface: {roughness: 0.04}
volume: {depth: 0, iterations: 1, displacement: 0, color_a: "#f2ecd8", color_b: "#f2ecd8"}   # no cloud
decal: {text: 1, size: 0.42, fit: height, patch: "#f2ecd8", patch_size: 0.96, band: "#c01414", band_size: 1.2}
environment: {map: room, rotation: 40}
background: {type: transparent}
film: {size: [256, 256], exposure: 0.6, tonemap: neutral}
