# A drop of ink, unfolding in water.
version: 1
seed: indigo
camera: {position: [0, 1, 5.4], fov: 30, fov_fit: 1, orbit: 8}
surface: {model: glass, roughness: 0, ior: 1.33}
volume: {density: 0}
smoke: {shape: ink, density: 45, color: "#1a5ce0", dense_color: "#140868", resolution: 176}
handmade: true
environment: {map: daylight}
floor: {color: "#e4e2de", radius: 16, reflection: 0.04}
background: {color: "#e2e2e2", edge_color: "#a4a6aa"}
film: {exposure: 0.7, tonemap: neutral}
