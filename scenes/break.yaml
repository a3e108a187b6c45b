# A pool break: the cue ball scatters the rack.
version: 1
physics:
  gravity: 172              # a ball is 1 across, so a unit is 57 mm
  bounce: 0.95
  softness: 0.25
  friction: 0.12
  drag: 0.04
  rim: 17                   # stands in for the cushions, outside the picture
camera: {position: [4, 15, 13], target: [0, -1, -1], fov: 30, fov_fit: 1.7, orbit: -3}
marble: {radius: 0.5}
surface: {roughness: 0.04}
volume: {depth: 0, iterations: 1, displacement: 0, color_a: "#f2ecd8", color_b: "#f2ecd8"}   # no cloud
decal: {size: 0.5, fit: height, patch: "#f2ecd8", patch_size: 0.96, back: true}
marbles:                    # a rack with slight gaps spreads better than a perfect one
  - marble: {name: cue, position: [1.5, -0.5, 15], velocity: [-11, 0, -110]}
    decal: false
  - marble: {position: [-0.00, -0.5, -0.01], tilt: -10, turn: 3}
    volume: {color_a: "#f0b410", color_b: "#f0b410"}
    decal: {text: 1}
  - marble: {position: [-0.51, -0.5, -0.92], tilt: -27, turn: 15}
    decal: {text: 11, band: "#c01414"}
  - marble: {position: [0.52, -0.5, -0.90], tilt: 21, turn: -16}
    volume: {color_a: "#e86010", color_b: "#e86010"}
    decal: {text: 5}
  - marble: {position: [-1.06, -0.5, -1.81], tilt: -29, turn: -27}
    volume: {color_a: "#14349c", color_b: "#14349c"}
    decal: {text: 2}
  - marble: {position: [-0.00, -0.5, -1.80], tilt: -38, turn: 16}
    volume: {color_a: "#0a0a0c", color_b: "#0a0a0c"}
    decal: {text: 8}
  - marble: {position: [1.03, -0.5, -1.83], tilt: 30, turn: 2}
    decal: {text: 10, band: "#14349c"}
  - marble: {position: [-1.56, -0.5, -2.75], tilt: -33, turn: -7}
    decal: {text: 9, band: "#f0b410"}
  - marble: {position: [-0.52, -0.5, -2.75], tilt: 26, turn: 33}
    volume: {color_a: "#701418", color_b: "#701418"}
    decal: {text: 7}
  - marble: {position: [0.53, -0.5, -2.72], tilt: 6, turn: 0}
    decal: {text: 14, band: "#0c6a30"}
  - marble: {position: [1.56, -0.5, -2.74], tilt: -18, turn: -22}
    volume: {color_a: "#4a1c80", color_b: "#4a1c80"}
    decal: {text: 4}
  - marble: {position: [-2.09, -0.5, -3.63], tilt: -7, turn: -8}
    volume: {color_a: "#0c6a30", color_b: "#0c6a30"}
    decal: {text: 6}
  - marble: {position: [-1.04, -0.5, -3.65], tilt: -37, turn: -2}
    decal: {text: 15, band: "#701418"}
  - marble: {position: [-0.00, -0.5, -3.65], tilt: -6, turn: -11}
    decal: {text: 13, band: "#e86010"}
  - marble: {position: [1.05, -0.5, -3.63], tilt: -19, turn: 4}
    volume: {color_a: "#c01414", color_b: "#c01414"}
    decal: {text: 3}
  - marble: {position: [2.11, -0.5, -3.65], tilt: -3, turn: 12}
    decal: {text: 12, band: "#4a1c80"}
environment: {map: room, rotation: 30}
floor: {color: "#146a3c", radius: 40, reflection: 0}
background: {color: "#0c3a22", edge_color: "#061c12"}
animation: {fps: 60, duration: 4, shutter: 0.3, shutter_samples: 6, still: 13}
film: {exposure: 0.75, tonemap: neutral}
