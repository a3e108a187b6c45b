# Sea-green glass, full of bubbles.
version: 1
seed: seltzer
camera: {position: [0, 1.7, 5.2], fov: 30, fov_fit: 1, orbit: 8}
marble: {spin: 10}
surface: {model: glass, roughness: 0, tint: "#58c8c4"}
volume: {density: 0}
bubbles: {count: 150, size: 0.03}
handmade: true
environment: {map: daylight}
floor: {image: paper, radius: 10, reflection: 0}
background: {color: "#9aa0a4", edge_color: "#565c62"}
film: {exposure: 0.7, tonemap: neutral, bloom: 0.08, bloom_threshold: 2}
