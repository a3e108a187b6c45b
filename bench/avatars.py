"""Prints how many avatars a second a loop saves on one thread. usage: avatars.py COUNT FOLDER"""

import sys
import time

import marbler

count, folder = int(sys.argv[1]), sys.argv[2]
start = time.perf_counter()
for seed in range(1, count + 1):
    marbler.render("avatar", size=128, seed=seed, threads=1).save(f"{folder}/{seed}.png")
print(round(count / (time.perf_counter() - start)))
