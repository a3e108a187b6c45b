version: 1
seed: alice
camera: {position: [0.5, 0.8, 2.4], fov: 55, orbit: 20}
marble: {tilt: 15, spin: 10}
maps:
  height: {noise: simplex, fractal: ridged, frequency: 1.5, octaves: 2, width: 256}
  displacement: push.png
volume:
  mode: layers
  depth: {ease: spring, 0: 0.3, 1: 0.7}
  stops: [gold 30%, "#ff0080"]
  color_b: hsl(200, 100%, 60%)
  emission: {csv: level.csv, column: level, from: 0, to: 0.5}
surface: {roughness: 0.2, scratches: {count: 60}}
animation: {duration: 2, loop: true}
film: {size: 128x96, tonemap: neutral, bloom: 0.5}
