# A ball of glass that splits every light into a spectrum.
version: 1
camera: {position: [0, 1.8, 4.8], fov: 37, fov_fit: 1, orbit: 8}
volume: {density: 0}
surface:
  model: glass
  roughness: 0
  ior: 1.42
  dispersion: 0.35          # several times that of any real glass
environment: {map: strips, brightness: 0.4, rotation: 15}
floor: {color: "#a0a0a8", catcher: true, radius: 8, reflection: 0.1}
background:
  color: "#2a2b36"
  in_glass: false           # the ball shows the room's lights, not this gradient
film: {tonemap: neutral, bloom: 0.2, bloom_threshold: 1}
