"""Element-wise functions, operators, casts and reductions."""
import numpy as np
import tensorflow as tf

x = tf.constant([[0.3, -0.7, 0.9], [0.5, 0.1, -0.2]])
n = tf.constant([7, -7, 12])
sess = tf.InteractiveSession()


def show(*tensors):
    for tensor in tensors:
        print(tensor.name, tensor.dtype.name, tensor.shape, tensor.eval().tolist())


for name in ("abs acos asin asinh atan atanh ceil cos cosh erf erfc exp expm1 floor is_finite is_inf is_nan log1p "
             "log_sigmoid negative reciprocal rint round sigmoid sign sin sinh square tan tanh").split():
    show(getattr(tf, name)(x))
for name in "acosh digamma lgamma log rsqrt sqrt".split():
    show(getattr(tf, name)(x + 2))
for name in ("add div divide equal floor_div floordiv floormod greater greater_equal less less_equal maximum minimum "
             "mod multiply not_equal pow squared_difference subtract truediv truncatediv truncatemod").split():
    show(getattr(tf, name)(n, 3))
show(tf.atan2(x, 2), tf.div_no_nan(x, [0, 1, 2]), tf.realdiv(x, 2), tf.igamma(2., x + 1), tf.math.xlogy(x, 2.))
show(1 - x, 2 / x, x // 0.4, 1 % x, 2 ** x, -x, abs(x), x @ tf.transpose(x), np.ones(3) * x, [1, 2, 3] + n, 3 // n)
show(x > 0, 0 >= x, (x > 0) & (x < 0.4), (x > 0) | True, ~(x > 0), (x > 0) ^ (x < 0.4), tf.bitwise.bitwise_and(n, 5))
show(tf.to_float(n), tf.to_double(n), tf.to_int32(x * 5), tf.to_int64(n), tf.cast(n, tf.bool), tf.cast(n, "uint8"))
for name in "sum mean prod max min logsumexp".split():
    reduce = getattr(tf, "reduce_" + name)
    show(reduce(x), reduce(x, 1, keep_dims=True), reduce(x, reduction_indices=[0]))
show(tf.math.reduce_std(x), tf.math.reduce_variance(x, 0), tf.count_nonzero(n), tf.argmax(x, dimension=1), tf.argmin(x))
show(tf.cumsum(n, exclusive=True), tf.cumprod(x, 1, reverse=True), tf.add_n([x, x]), tf.scalar_mul(2, x))
show(tf.segment_sum(n, [0, 0, 1]), tf.segment_mean(x, [0, 0]), tf.unsorted_segment_max(n, [1, 0, 1], 2))
show(tf.clip_by_norm(x, 1), tf.clip_by_norm(x, 0.5, axes=[1]), tf.clip_by_value(x, 0, 0.4), tf.global_norm([x, x]))
print(sess.run([tf.bincount([1, 1, 3]), tf.accumulate_n([n, n]), tf.math.polyval([2., 1.], x), tf.linspace(0., 1., 3),
                tf.histogram_fixed_width(x, [-1., 1.], 4), tf.unsorted_segment_mean(x, [1, 1], 2),
                tf.confusion_matrix([0, 1, 1], [0, 1, 0])]))
