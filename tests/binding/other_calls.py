"""Calls the parts of the engine that no program in tests/programs/api does, for mutate_calls.py."""
import tensorflow as tf

x, whole, flags = tf.ones([2, 2]), tf.constant([0, 1]), tf.constant([True, False])
array = tf.TensorArray(tf.float32, 2)
tf.TensorArray(tf.float32, handle=array.handle, flow=array.flow).element_shape
array.gather(whole), array.concat(), array.scatter(whole, x), array.close()
tf.TensorArray(tf.float32, 2).split(x, [1, 1])
tf.assert_type(x, tf.float32), tf.cond(flags[0], tf.no_op, tf.no_op)

image = tf.ones([4, 4, 3])
tf.image.total_variation(image), tf.random_crop(image, [2, 2, 3])

queue = tf.FIFOQueue(2, tf.float32, [[]])
tf.QueueBase.from_list(0, [queue]), queue.dequeue_up_to(1), queue.is_closed()
tf.train.limit_epochs(x, 1), tf.train.range_input_producer(2), tf.train.slice_input_producer([x])

cell = tf.nn.rnn_cell.BasicLSTMCell(2)
cell(x, cell.zero_state(2, tf.float32))
tf.losses.mean_squared_error(x, x), tf.losses.sigmoid_cross_entropy(x, x)
for metric in "accuracy mean_absolute_error mean_squared_error root_mean_squared_error".split():
    getattr(tf.metrics, metric)(x, x)
for metric in "precision recall true_positives".split():
    getattr(tf.metrics, metric)(flags, flags)
tf.metrics.mean_iou(whole, whole, 2), tf.metrics.mean_per_class_accuracy(whole, whole, 2)

tf.round(x), tf.clip_by_average_norm(x, 1.0), tf.saturate_cast(x, tf.uint8), tf.log_sigmoid(x)
tf.truediv(x, x), tf.div(x, x), tf.floordiv(x, x), tf.logical_xor(flags, flags), tf.verify_tensor_all_finite(x, "x")
pair = tf.complex(x, x)
tf.real(pair), tf.imag(pair), tf.angle(pair), tf.conj(pair), tf.random_shuffle(x), tf.reduce_logsumexp(x)
tf.nn.xw_plus_b(x, x, x[0]), tf.nn.zero_fraction(x), tf.nn.sigmoid_cross_entropy_with_logits(labels=x, logits=x)
tf.nn.uniform_candidate_sampler([[0]], 1, 1, True, 3)
tf.contrib.legacy_seq2seq.sequence_loss([x], [whole], [x[0]])

tf.Variable(0).count_up_to(1), tf.report_uninitialized_variables()
tf.broadcast_static_shape(x.shape, x.shape), x.op.colocation_groups(), x.graph.is_feedable(x)
(-x).op._update_input(0, x)
