# The original's third colour, spring green.
version: 1
seed: jade                    # a number or any text: each gives another cloud
volume:
  color_b: "hsl(150, 100%, 50%)"             # the cloud; color_a, the depths, is black
  multiplier_b: 0.7
background: {color: "#0f5c40"}
