"""Default names of variable scopes, as scopes are left, and entered again by their objects."""
import random

import tensorflow as tf

draws = random.Random(0)
kept = []


def open_some(depth):
    for _ in range(int(draws.random() * 5)):
        kind = int(draws.random() * 5)
        target = (None, None, "a", "a_1", kept[int(draws.random() * len(kept))] if kept else "b")[kind]
        with tf.variable_scope(target, "a") as scope:
            kept.append(scope)
            if depth < 3:
                open_some(depth + 1)


for _ in range(12):
    start = len(kept)
    open_some(0)
    print(" ".join(scope.name for scope in kept[start:]))
