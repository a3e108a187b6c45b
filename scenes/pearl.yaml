# The original's fifth colour, pale grey.
version: 1
seed: pearl                    # a number or any text: each gives another cloud
volume:
  color_b: "hsl(0, 0%, 80%)"             # the cloud; color_a, the depths, is black
background: {color: "#55565e"}
