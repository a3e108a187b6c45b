# A spiral galaxy and its stars, in dark glass.
version: 1
seed: andromeda
camera: {position: [0, 3.1, 4.5], fov: 30, fov_fit: 1, orbit: 4}
marble: {tilt: 14}
surface: {model: glass, roughness: 0, ior: 1.25, tint: "#dcdcf8"}
volume: {density: 0, speed: 0.02}
smoke:
  shape: galaxy
  density: 14
  color: [0.2, 0.4, 1.1]
  dense_color: [1.9, 1, 0.45]
  glow: 1.3
  resolution: 192
flakes: {finish: matt, count: 700, size: 0.0018, color: "#dfe6ff", glow: 3}
environment: {brightness: 0.3}
floor: {color: "#20202a", radius: 16, reflection: 0.15, glow: 2, reach: 3}
background: {color: "#0c0c1a"}
film: {bloom: 0.25, bloom_threshold: 0.6}
