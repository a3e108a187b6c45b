version: 1
extends: toybox
seed: carol@example.com
camera: {fov: 45}
film: {size: 72x128}
