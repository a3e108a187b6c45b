# A heap of marbles, poured and left to settle.
version: 1
seed: 33
scatter: {count: 58, size: 0.3, variety: 0.25, spread: 0.3, height: 1.5, pour: 6}
physics:
  settle: true              # second 0 comes once all is still
  rim: 1.75                 # an unseen ring holds the lowest layer
  rim_height: 0.3
  bounce: 0.1               # as if each were laid there by hand
  friction: 0.6
  drag: 0.15
toybox: true
surface: {model: glass, roughness: 0, tint: "#e8f6f0"}
volume: {density: 0}
paint: {sheen: 0.06}
handmade: true
camera: {position: [0, 2.1, 8], target: [0, -0.55, 0], fov: 21, fov_fit: 2, orbit: 8}
environment: {map: room, rotation: 25}
floor: {image: wood, image_size: 10, radius: 14, reflection: 0.04}
background: {type: environment, blur: 2, in_glass: false}
film: {exposure: 1.15, tonemap: neutral}
