# The original's fourth colour, blue.
version: 1
seed: sapphire                    # a number or any text: each gives another cloud
volume:
  color_b: "hsl(240, 70%, 60%)"             # the cloud; color_a, the depths, is black
  multiplier_b: 1.7
