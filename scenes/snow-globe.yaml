# A snow globe: snow falls past fir trees, in a perfect loop.
version: 1
seed: december
camera: {position: [0, 0.7, 5.4], fov: 30, fov_fit: 1, orbit: 0}
surface: {model: glass, roughness: 0, ior: 1.22, tint: "#dcecfa"}
volume: {density: 0}
figure: {model: firs, size: 1.74, offset: [0, -0.13, 0]}
inlay.size: 2               # for a picture of your own, in place of the firs
inlay: false
flakes: {finish: matt, count: 1300, size: 0.0065, color: white, fall: 0.16}
handmade: true
environment: {map: studio}
lights: [{from: [-0.5, 0.9, 1], size: 30, strength: 0.5}]
floor: {color: "#2a3650", radius: 16, reflection: 0.12}
background: {color: "#22386a", edge_color: "#080e20"}
animation: {loop: true, duration: 8}
film: {tonemap: neutral, bloom: 0.1, bloom_threshold: 1.5}
