# The original's first colour, red.
version: 1
seed: ruby                    # a number or any text: each gives another cloud
volume:
  color_b: "hsl(0, 100%, 50%)"             # the cloud; color_a, the depths, is black
