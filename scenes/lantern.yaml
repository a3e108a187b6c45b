# A lantern in a maze: its glow finds the way round the walls.
version: 1
seed: minotaur
camera: {position: [2.2, 4.6, 5.2], fov: 38, orbit: 6}
maps:
  height: {fractal: ridged, frequency: 2, octaves: 3, warp: 1.2, contrast: 2.4, bias: -0.2}
volume:
  iterations: 64
  density: 9
  depth: 0.9
  displacement: 0.18
  color_a: [12, 6, 1.4]
  stops: ["[1.6, 0.3, 0.02] 35%"]
  color_b: [0.05, 0.002, 0]
surface: {model: glass, roughness: 0.05}
environment: {map: sunset, brightness: 0.12}
floor:
  color: "#8a8078"
  radius: 9
  glow: 4.5
  reach: 8                  # how far the glow goes along an open passage
  absorption: {pattern: maze, cells: 19}   # or pillars, noise, or the path of an image
  wall_height: 0.25
  reflection: 0.05
background: {color: "#07080f"}
film: {bloom: 0.3, bloom_threshold: 0.8}
