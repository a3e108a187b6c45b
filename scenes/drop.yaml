# A dozen marbles fall on a table, knock and settle.
version: 1
seed: 107
scatter: {count: 12, size: 0.4, variety: 0.3, spread: 1.3, height: 2.9, pour: 1.1}
physics:
  bounce: 0.88              # glass on glass
  softness: 0.3             # wood gives back less
  friction: 0.3
  drag: 0.07
toybox: true
surface: {model: glass, roughness: 0, tint: "#e8f6f0"}
volume: {density: 0}
paint: {sheen: 0.06}
handmade: true
camera: {position: [0, 4.6, 11], target: [0, -0.8, 0], fov: 24, fov_fit: 2, orbit: 2}
environment: {map: room, rotation: 25}
floor: {image: wood, image_size: 12, radius: 40, reflection: 0.04}
background: {type: environment, blur: 2, in_glass: false}
animation: {fps: 60, duration: 3, shutter: 0.3, shutter_samples: 6, still: 72}
film: {exposure: 1.05, tonemap: neutral}
