# A playground veteran, spinning, with fine scratches that catch the light.
version: 1
seed: veteran
camera: {position: [0, 0.3, 3], fov: 46, fov_fit: 1, orbit: 0}
marble: {tilt: 20, spin: 15}
maps:
  height: {noise: simplex, frequency: 2, octaves: 3, warp: 2, contrast: 3, bias: -0.2}
volume:
  iterations: 64
  color_a: "#010a08"
  stops: ["#04503c 45%"]
  color_b: "#9fd66b"
surface:
  roughness: 0.1
  scratches: {count: 1600, length: 0.6}   # or the path of a normal map
  scratch_depth: 1
background: {color: "#27463d"}
film: {samples: 4}
