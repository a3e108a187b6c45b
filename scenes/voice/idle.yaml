# An assistant's orb at rest. Its other states extend this one.
version: 1
seed: hello
camera: {position: [0, 0, 3.2], fov: 54}
maps:
  height: {frequency: 1.6, warp: 2.2, bias: 0}
volume:
  color_a: "#020414"
  stops: ["#3020e0 40%"]
  color_b: "#30a0ff"
  emission: 0.3
  speed: 0.02
background: {color: "#0a0e24"}
film: {size: [720, 720], bloom: 0.6, bloom_threshold: 0.3}
