# A soap bubble: a thin film, over glass that does not bend light.
version: 1
seed: sunday
camera: {position: [0, 0, 5], fov: 30, fov_fit: 1, orbit: 4}
surface:
  model: glass
  roughness: 0
  ior: 1
  iridescence: {thickness: 430, variation: 0.75}
volume: {density: 0, speed: 0.04}
environment: {map: room, rotation: 5}
background: {type: environment, blur: 2}
film: {exposure: 1.8, tonemap: neutral, bloom: 0.06, bloom_threshold: 2}
