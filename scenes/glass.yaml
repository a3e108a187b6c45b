# A clear, empty ball on a table, to put fillings in.
version: 1
camera: {position: [0, 1.7, 5.2], fov: 30, fov_fit: 1, orbit: 8}
surface: {model: glass, roughness: 0, tint: "#eaf8f2"}
volume: {density: 0}        # no cloud
handmade: true              # reflections waver a little
environment: {map: daylight}
floor: {image: wood, radius: 10, reflection: 0.04}
background: {color: "#8d8880", edge_color: "#55524e"}
film: {exposure: 1, tonemap: neutral, bloom: 0.08, bloom_threshold: 2}
