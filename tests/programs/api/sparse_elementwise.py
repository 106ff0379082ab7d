"""The functions that turn 0 into 0 work on the values of a sparse tensor."""
import numpy as np
import tensorflow as tf

tf.set_random_seed(1)
values = tf.constant([0.25, -4.0])
sparse = tf.SparseTensor([[0, 1], [1, 2]], values, [2, 3])
with tf.Session() as sess:
    for function in tf.abs, tf.negative, tf.sign, tf.square, tf.math.sqrt, tf.erf, tf.nn.tanh:
        result = function(sparse)
        numbers, slopes = sess.run([result.values, tf.gradients(result.values, values)[0]])
        print(type(result).__name__, result.shape, result.indices is sparse.indices)
        print(["%.4f" % number for number in np.concatenate([numbers, slopes])])
    print("%.5f" % sess.run(tf.random_uniform([])))
try:
    tf.exp(sparse)
except TypeError:
    print("exp: TypeError")
