# Clear tinted glass on a tiled floor, with the sunlight that it focuses.
version: 1
camera: {position: [0, 2, 5.6], fov: 37, fov_fit: 1, orbit: 6}
volume: {density: 0}        # no cloud
surface:
  model: glass
  roughness: 0
  ior: 1.45
  tint: "#a0ecf4"           # what is left of white after one diameter
  dispersion: 0.02
environment: {map: daylight, rotation: 6}
floor:
  color: "#f0e8dc"
  radius: 9
  reflection: 0.02
  absorption: {pattern: tiles, cells: 36}
  wall_color: "#9aa2b2"
background: {color: "#6a7484", edge_color: "#2c303a"}
film: {exposure: 0.5, bloom: 0.15, bloom_threshold: 1.5}
