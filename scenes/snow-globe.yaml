# A snow globe: snow falls past fir trees, in a perfect loop.
version: 1
seed: december
camera: {position: [0, 0.7, 5.4], fov: 30, fov_fit: 1, orbit: 0}
surface: {model: glass, roughness: 0, ior: 1.22, tint: "#dcecfa"}
volume: {density: 0}
figure: {model: firs, size: 1.31, offset: [-0.03, 0.11, -0.16]}
drift: true
inlay: false                # a picture or a text of your own takes the figure's place
flakes: {finish: matt, count: 1800, size: 0.0045, color: white, fall: 0.16}
handmade: true
environment: {map: room, rotation: 25}
floor: {image: slate, radius: 12, reflection: 0.05}
background: {type: environment, blur: 2}
animation: {loop: true, duration: 8}
film: {exposure: 1.1, tonemap: neutral, bloom: 0.1, bloom_threshold: 1.5}
