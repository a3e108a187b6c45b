# A marble rolls in, and settles.
version: 1
seed: lauscha
camera: {position: [0, 1.1, 7], target: [0, -0.25, 0], fov: 28, fov_fit: 1, orbit: 0}
marbles:
  - like: latticino
    marble:
      position:             # it overshoots a little, and rocks back
        0: [-5.4, 0, -1.2]
        2.2: {value: [0.22, 0, 0.05], ease: out}
        3: {value: [-0.05, 0, -0.01], ease: smooth}
        3.6: {value: [0, 0, 0], ease: smooth}
      roll: true
      spin: 0
environment: {map: room, rotation: 25}
floor: {image: wood, image_size: 12, radius: 14, reflection: 0.04}
background: {type: environment, blur: 2, in_glass: false}
animation: {duration: 4, shutter: 0.35, shutter_samples: 6, still: 50}
film: {exposure: 1.05, tonemap: neutral}
