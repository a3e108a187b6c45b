# hello.opus is the voice of the eSpeak NG synthesiser.
extends: idle.yaml
animation: {audio: hello.opus}
camera:
  fov: {audio: hello.opus, from: 54, to: 47}
volume:
  color_b: {audio: hello.opus, from: "#30a0ff", to: "#ff70d0", band: [1000, 6000]}
  emission: {audio: hello.opus, from: 0.3, to: 2.2}
  speed: {audio: hello.opus, from: 0.02, to: 0.25}
