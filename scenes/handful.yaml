# Seven marbles on a table, with a shallow focus.
version: 1
seed: oak
camera:
  position: [0.2, 1.5, 8.2]
  target: [0, -0.5, 0]
  fov: 21
  fov_fit: 2                # a portrait frame shows the whole row of marbles
  orbit: 4
  aperture: 0.13            # the lens's radius
  focus: 7.35
marbles:                    # each starts like a built-in scene, and rests on the floor at y = -1
  - like: latticino
    marble: {position: [-0.42, -0.3, 0.75], radius: 0.7, tilt: 38, spin: 0}
  - like: cats-eye
    marble: {position: [0.86, -0.52, 1.3], radius: 0.48, tilt: -52, turn: 40, spin: 0}
  - like: onionskin
    marble: {position: [1.25, -0.38, -0.6], radius: 0.62, spin: 0}
  - like: lutz
    marble: {position: [-1.8, -0.48, 0.1], radius: 0.52, spin: 0}
    flakes: {count: 4000, size: 0.008}
  - seed: lagoon
    marble: {position: [2.02, -0.58, 0.62], radius: 0.42}
    surface: {model: glass, roughness: 0, tint: "#38a8e0"}
    volume: {density: 0}
    bubbles: {count: 30, size: 0.022}
    handmade: true
  - like: toybox
    seed: corkscrew
    marble: {position: [-1.25, -0.45, -2.3], radius: 0.55}
  - seed: honey
    marble: {position: [0.55, -0.5, -3.2], radius: 0.5}
    surface: {model: glass, roughness: 0, tint: "#f0a020"}
    volume: {density: 0}
    handmade: true
environment: {map: room, rotation: 25}
floor: {image: wood, image_size: 10, radius: 14, reflection: 0.04}
background: {type: environment, blur: 2, in_glass: false}
film: {exposure: 1, tonemap: neutral, bloom: 0.08, bloom_threshold: 2}
