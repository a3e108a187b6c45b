extends: idle.yaml
camera: {fov: 50}
volume: {color_b: "#40ffd0", emission: 0.9, speed: 0.08}
