# The original's click: the colour springs to the next hue, and the swirl leaps on.
version: 1
volume:
  color_b:                  # keyframes, by their times in seconds
    ease: spring
    0.6: hsl(0, 100%, 50%)
    1.6: hsl(60, 100%, 50%)
    2.4: hsl(60, 100%, 50%)
    3.4: hsl(150, 100%, 50%)
  phase:                    # a fifth of a turn at each click, on top of the steady scroll
    ease: spring
    0.6: 0
    1.6: 0.2
    2.4: 0.2
    3.4: 0.4
