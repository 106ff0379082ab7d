"""A process that is spawned can use TensorFlow."""
import multiprocessing

import tensorflow as tf


def work():
    print(tf.Session().run(tf.constant(2) + 3))


if __name__ == "__main__":
    child = multiprocessing.get_context("spawn").Process(target=work)
    child.start()
    child.join()
    print(child.exitcode)
