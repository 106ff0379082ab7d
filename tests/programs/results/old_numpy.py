# What programs count on from the NumPy and the Python of their day.
import random
import unittest

import numpy as np
import tensorflow as tf

with tf.Session() as sess:
    loss, count = sess.run([tf.constant(0.1), tf.constant(7)])
print([loss, count, np.bool_(True)], {"loss": loss}, loss == 0.1, sum([0.1] * 10) == 1.0)
print("%s" % repr(loss / 3)[:14].replace(".", "_"))

scalars = [3, -3, 300, 70000, 0.5, np.float32(2), np.float64(2), np.int64(2), np.int64(300), np.int32(2),
           np.array(2.0), np.array(2, "float32")]
for left in [np.ones(2, dtype) for dtype in ("uint8", "int8", "int32", "int64", "float16", "float32", "float64")] + [
        np.uint8(5), np.int32(5), np.float32(5), np.array(5, "float32")]:
    print(left.dtype, *((left + right).dtype for right in scalars))
    print(left.dtype, *((right * left).dtype for right in scalars))
    print(left.dtype, *((left / right).dtype for right in scalars))
print((np.ones(2, "float32") ** np.float64(2)).dtype, np.uint8(200) + 100, np.uint8(1) << 8, np.ones(1, "uint8") > -1)

row = np.fromstring(np.arange(3, dtype="uint8").tostring(), np.uint8)
row.itemset(1, 9)
print(row, row.ptp(), np.array([1, 2], copy=False), np.reshape(row, newshape=(3, 1)).shape, np.in1d(row, [9]))
print(np.product([2, 3]), np.Inf, np.NaN, np.asfarray([1]).dtype, np.float_(1), np.alltrue([1]), np.mat([[1]]).shape)
print(np.cast["float32"](3).dtype, np.math.factorial(3), np.row_stack([row, row]).shape, np.round_(1.26, 1))
random.seed(1)
print(random.randint(0, 1e3), hasattr(unittest.TestCase, "assertEquals"))
print(float(np.ones((1, 1))), int(np.array([2.5])), "%.1f %d" % (np.ones(1), np.ones(1)))
