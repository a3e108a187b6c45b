# A sulphide: a clay rabbit in clear glass, worn by a century of play.
version: 1
seed: thuringia
camera: {position: [0, 0.8, 5.5], target: [0, -0.08, 0], fov: 30, fov_fit: 1, orbit: 8}
marble: {turn: -24}
surface: {model: glass, roughness: 0, tint: "#e8f4ec"}
volume: {density: 0}
figure: {model: rabbit, size: 1.02}
paint: {sheen: 0.1}
bubbles: {count: 14, size: 0.011}
handmade: {ripple: 0.35, pontil: 0.6, wear: 0.5}
environment: {map: room, rotation: 20}
floor: {image: wood, radius: 12, reflection: 0.04}
background: {type: environment, blur: 2, in_glass: false}
film: {exposure: 0.9, tonemap: neutral, bloom: 0.08, bloom_threshold: 2}
