# A lantern in a maze: its glow finds the way round the walls.
version: 1
seed: minotaur
camera: {position: [2.2, 4.6, 5.2], fov: 38, fov_fit: 1, orbit: 6}
maps:
  height: {fractal: ridged, frequency: 2, octaves: 3, warp: 1.2, contrast: 2.4, bias: 0}
  displacement: {frequency: 1.5}
volume:
  iterations: 192           # thin sheets of dense cloud need many steps, or they show rings
  density: 24
  depth: 0.9
  displacement: 0.4
  color_a: [14, 7, 1.6]
  stops: ["[3, 0.6, 0.04] 35%", "[0.6, 0.06, 0.004] 60%"]
  color_b: [0.03, 0.002, 0]
surface: {model: glass, roughness: 0.05, ior: 1.35}
environment: {map: studio, brightness: 0.07}
floor:
  color: "#88868c"
  radius: 9
  glow: 2.6
  reach: 9                  # how far the glow goes along an open passage
  absorption: {pattern: maze, cells: 19}   # or pillars, noise, or the path of an image
  wall_height: 0.25
  reflection: 0.05
background: {color: "#07080f"}
film: {bloom: 0.3, bloom_threshold: 0.8}
