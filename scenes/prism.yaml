# Dense flint glass that splits every light into a spectrum.
version: 1
camera: {position: [0, 2, 5], fov: 38, orbit: 8}
volume: {density: 0}
surface:
  model: glass
  roughness: 0
  ior: 1.55
  dispersion: 0.2           # several times that of any real glass
environment: {map: strips}
floor: {color: "#70707a", catcher: true, radius: 8, reflection: 0.08, caustic: 1.5}
background:
  color: "#2a2b36"
  in_glass: false           # the ball shows the room's lights, not this gradient
film: {bloom: 0.2, bloom_threshold: 1}
