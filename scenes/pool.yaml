# Pool balls on green cloth: each number is a decal, on a white patch.
version: 1
camera: {position: [0.3, 1.7, 7.6], target: [0, -0.5, 0], fov: 22, fov_fit: 1.7, orbit: 4}
surface: {roughness: 0.04}
volume: {depth: 0, iterations: 1, displacement: 0, color_a: "#f2ecd8", color_b: "#f2ecd8"}   # no cloud
decal: {size: 0.5, fit: height, patch: "#f2ecd8", patch_size: 0.96, back: true}
marbles:
  - marble: {position: [-0.1, -0.45, 1.1], radius: 0.55, tilt: -10, turn: 16}
    volume: {color_a: "#0a0a0c", color_b: "#0a0a0c"}
    decal: {text: 8}
  - marble: {position: [1.25, -0.45, 0.3], radius: 0.55, tilt: 24, turn: -14}
    decal: {text: 9, band: "#f0b410"}
  - marble: {position: [-1.45, -0.45, 0.1], radius: 0.55, tilt: -32, turn: 30}
    volume: {color_a: "#c01414", color_b: "#c01414"}
    decal: {text: 3}
  - marble: {position: [-1.1, -0.45, -2.6], radius: 0.55, tilt: 20, turn: 24}
    decal: {text: 10, band: "#14349c"}
  - marble: {position: [0.72, -0.45, -2.9], radius: 0.55, tilt: 8, turn: -6}
    volume: {color_a: "#e86010", color_b: "#e86010"}
    decal: {text: 5}
environment: {map: room, rotation: 30}
floor: {color: "#146a3c", radius: 16, reflection: 0}
background: {type: environment, blur: 2}
film: {exposure: 0.75, tonemap: neutral}
