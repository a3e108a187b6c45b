# A clear, empty ball on a table, to put fillings in.
version: 1
camera: {position: [0, 1.7, 5.2], fov: 30, fov_fit: 1, orbit: 8}
surface: {model: glass, roughness: 0, tint: "#eaf8f2"}
volume: {density: 0}        # no cloud
handmade: true              # reflections waver a little
environment: {map: daylight}
floor:
  color: "#d9b486"
  radius: 10
  reflection: 0.04
  absorption: {pattern: wood, cells: 7}
  wall_color: "#a07858"
background: {color: "#8d8880", edge_color: "#55524e"}
film: {exposure: 0.75, tonemap: neutral, bloom: 0.08, bloom_threshold: 2}
