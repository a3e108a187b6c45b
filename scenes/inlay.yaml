# A paperweight, with a lampwork flower inside. Set inlay.image to put a picture in its place.
version: 1
seed: lampwork
camera: {position: [0, 1.3, 5.3], fov: 30, fov_fit: 1, orbit: 0}
marble: {turn: -20, spin: 10}
surface: {model: glass, roughness: 0, tint: "#f0faf6"}
volume: {density: 0}
figure: {model: flower, size: 1.15}
inlay: false                # a picture or a text of your own takes the figure's place
paint: {sheen: 0.15, translucency: 0.5}
bubbles: {count: 22, size: 0.011}
handmade: true
environment: {map: room, rotation: 40}
floor: {image: cloth, radius: 12, reflection: 0}
background: {type: environment, blur: 2, in_glass: false}
film: {exposure: 0.9, tonemap: neutral, bloom: 0.08, bloom_threshold: 2}
