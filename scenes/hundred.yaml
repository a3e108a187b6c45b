# A hundred marbles, no two alike, under a moving camera.
version: 1
seed: playground
scatter: {count: 100, size: 0.3, variety: 0.4, spread: 4.3}
toybox: {mix: bag}          # each marble's own seed picks its kind
paint: {sheen: 0.06}
handmade: true
camera:
  position: {0: [0, 2.9, 6.4], 8: [0, 1.2, 5.6], ease: smooth}
  target: [0, -1.1, 0.6]
  fov: 34
  fov_fit: 1                # in a portrait frame, the angle spans the width
  orbit: 9
environment: {map: room, rotation: 40}
floor: {image: wood, image_size: 10, radius: 14, reflection: 0}
background: {type: environment, blur: 2, in_glass: false}
animation: {duration: 8}
film: {exposure: 1.05, tonemap: neutral}
