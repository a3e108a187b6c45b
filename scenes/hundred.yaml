# A hundred marbles, no two alike, under a moving camera.
version: 1
seed: playground
scatter: {count: 100, size: 0.3, variety: 0.4, spread: 4.3}
toybox: true                # each marble's own seed picks its kind
surface: {model: glass, roughness: 0, tint: "#e8f6f0"}
volume: {density: 0}
paint: {sheen: 0.06}
handmade: true
camera:
  position: {0: [0, 2.9, 6.4], 8: [0, 1.2, 5.6], ease: smooth}
  target: [0, -1.1, 0.6]
  fov: 34
  fov_fit: 1                # in a portrait frame, the angle spans the width
  orbit: 9
environment: {map: daylight, rotation: 60}
floor: {image: wood, image_size: 10, radius: 11, reflection: 0}
background: {color: "#7c766e", edge_color: "#3e3a36"}
animation: {duration: 8}
film: {exposure: 1.05, tonemap: neutral}
