# A dozen marbles fall on a table, knock and settle.
version: 1
seed: mug
scatter: {count: 12, size: 0.4, variety: 0.3, spread: 1.1, height: 2.4, pour: 1.1}
physics:
  bounce: 0.88              # glass on glass
  softness: 0.3             # wood gives back less
  friction: 0.3
  drag: 0.06
toybox: true
surface: {model: glass, roughness: 0, tint: "#e8f6f0"}
volume: {density: 0}
paint: {sheen: 0.06}
handmade: true
camera: {position: [0, 3, 10.5], target: [0, -0.55, 0], fov: 24, fov_fit: 2, orbit: 2}
environment: {map: daylight, rotation: 60}
floor: {image: wood, image_size: 12, radius: 18, reflection: 0.04}
background: {color: "#7c766e", edge_color: "#3e3a36"}
animation: {fps: 60, duration: 3, shutter: 0.3, shutter_samples: 6, still: 48}
film: {exposure: 1.05, tonemap: neutral}
