# Clear tinted glass on a tiled floor, with the sunlight that it focuses.
version: 1
camera: {position: [0, 3.1, 4.9], fov: 37, orbit: 6}
volume: {density: 0}        # no cloud
surface:
  model: glass
  roughness: 0
  tint: "#8fe0e6"           # what is left of white after one diameter
  dispersion: 0.02
environment: {map: daylight, rotation: 12}
floor:
  color: "#d8d0c4"
  radius: 11
  reflection: 0.03
  absorption: {pattern: tiles, cells: 26}
  wall_color: "#b4b8c0"
background: {color: "#3c4048", edge_color: "#24262c"}
film: {exposure: 0.5, bloom: 0.15, bloom_threshold: 1.5}
