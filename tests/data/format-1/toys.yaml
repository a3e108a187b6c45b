version: 1
seed: playroom
toybox: true
surface: {model: glass, roughness: 0}
volume: {density: 0}
scatter: {count: 6, size: 0.6, variety: 0.2}
marbles:
  - marble: {position: [0, -0.3, 0], radius: 0.7}
  - {seed: ann, marble: {position: [1.4, -0.4, 0.6], radius: 0.6, turn: 20}}
  - {like: toybox, seed: bob, marble: {position: [-1.4, -0.4, 0.6], radius: 0.6}}
camera: {position: [0, 5, 5], target: [0, -0.5, 0], fov: 45}
film: {size: 128x96}
