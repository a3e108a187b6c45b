# Sea-green glass, full of bubbles.
version: 1
seed: seltzer
camera: {position: [0, 1, 5.4], target: [0, -0.08, 0], fov: 30, fov_fit: 1, orbit: 8}
marble: {spin: 10}
surface: {model: glass, roughness: 0, tint: "#58c8c4"}
volume: {density: 0}
bubbles: {count: 150, size: 0.03}
handmade: true
environment: {map: room, rotation: 10}
floor: {image: paper, radius: 12, reflection: 0}
background: {type: environment, blur: 2, in_glass: false}
film: {exposure: 0.7, tonemap: neutral, bloom: 0.08, bloom_threshold: 2}
