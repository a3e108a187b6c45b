# A paperweight, with a flower inside. Set inlay.image to a picture of your own.
version: 1
seed: lampwork
camera: {position: [0, 1.3, 5.3], fov: 30, fov_fit: 1, orbit: 0}
marble: {turn: -20, spin: 10}
surface: {model: glass, roughness: 0, tint: "#f0faf6"}
volume: {density: 0}
inlay: {image: flower, size: 1.2}
paint: {sheen: 0.06, translucency: 0.5}
bubbles: {count: 22, size: 0.011}
handmade: true
environment: {map: daylight, rotation: 70}
floor: {image: cloth, radius: 10, reflection: 0}
background: {color: "#38322c", edge_color: "#14100e"}
film: {exposure: 0.9, tonemap: neutral, bloom: 0.08, bloom_threshold: 2}
