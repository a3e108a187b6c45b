# The original's second colour, yellow.
version: 1
seed: citrine                    # a number or any text: each gives another cloud
volume:
  color_b: "hsl(60, 100%, 50%)"             # the cloud; color_a, the depths, is black
  multiplier_b: 0.75
  stops: ["#b36b00 45%"]    # amber in between keeps the shadows from turning olive
background: {color: "#6b4e10"}
