# A product shot: three marbles on a cloth, with a soft key light and a rim light.
version: 1
camera: {position: [0.3, 2.6, 8.4], target: [0, -0.4, 0], fov: 22, fov_fit: 1, orbit: 0}
marbles:
  - like: latticino
    marble: {position: [0, -0.15, -0.3], radius: 0.85, tilt: 30}
  - like: cats-eye
    marble: {position: [1.4, -0.4, 0.7], radius: 0.6, tilt: -50}
  - like: onionskin
    marble: {position: [-1.4, -0.42, 0.6], radius: 0.58}
lights:
  - {from: [-1, 0.9, 0.45], size: 30, strength: 1.7}                     # the key: large, so its shadows are soft
  - {from: [0.7, 0.9, -1], size: 10, color: "#cfe0ff", strength: 1.6}    # the rim: small, from behind
environment: {map: studio, brightness: 0.25}                             # the room only fills the shadows
floor: {image: cloth.jpg, image_size: 4.2, radius: 16, reflection: 0}
background: {color: "#141820", edge_color: "#07080c"}
film: {size: [1600, 1000], samples: 4, tonemap: neutral}
