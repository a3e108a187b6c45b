# A steelie: a scuffed ball bearing, which mirrors the whole room.
version: 1
seed: bearing
camera: {position: [0, 0.8, 5.5], target: [0, -0.08, 0], fov: 30, fov_fit: 1, orbit: 8}
surface: {metalness: 1, roughness: 0.05}
volume: {depth: 0, iterations: 1, displacement: 0, color_a: "#c4c5c8", color_b: "#c4c5c8"}   # no cloud
handmade: {ripple: 0.06, wear: 0.3}
environment: {map: room, rotation: 25}
floor: {image: wood, radius: 12, reflection: 0.04}
background: {type: environment, blur: 2}
film: {exposure: 1, tonemap: neutral, bloom: 0.08, bloom_threshold: 2}
