"""Metrics at thresholds, at k and of whole tensors, over two batches."""
import numpy as np
import tensorflow as tf


def show(make, *arguments, **options):
    with tf.Graph().as_default(), tf.Session() as sess:
        value, update = make(*[each() if callable(each) else tf.constant(each) if isinstance(each, np.ndarray)
                               else each for each in arguments], **options)
        sess.run(tf.local_variables_initializer())
        print([sess.run(update) for _ in range(2)], sess.run(value), value.dtype.name,
              sorted(each.op.name for each in tf.local_variables()))


def several():
    return tf.SparseTensor([[0, 0], [0, 1], [1, 0], [3, 0], [3, 1], [3, 2]], np.int64([1, 4, 0, 2, 2, 3]), [4, 3])


random = np.random.RandomState(1)
scores, truth = random.rand(12, 2).astype(np.float32), random.rand(12, 2) > .5
weights = tf.constant_initializer(random.rand(12, 1)).value.astype(np.float32)
metrics = tf.metrics
for kind in "precision recall true_positives false_positives true_negatives false_negatives".split():
    show(getattr(metrics, kind + "_at_thresholds"), truth, scores, [.2, .5, .9], weights)
show(metrics.sensitivity_at_specificity, truth, scores, .7, num_thresholds=20)
show(metrics.specificity_at_sensitivity, truth, scores, .7, weights)
show(tf.contrib.metrics.f1_score, truth, scores)
show(metrics.mean_tensor, scores[:2], weights[:2])
show(metrics.mean_relative_error, scores[:, :1], scores[:, 1], np.float32(truth[:, 0]))
show(metrics.mean_cosine_distance, scores, scores[::-1], 1, weights)
show(metrics.percentage_below, scores, .4)
logits = random.rand(4, 5).astype(np.float32)
for labels in several, np.int64([1, 0, 4, 2]), np.int64([[1, 1], [0, 3], [4, 9], [2, -1]]):
    for make in metrics.precision_at_k, metrics.recall_at_k, metrics.average_precision_at_k:
        show(make, labels, logits, 3)
    show(metrics.precision_at_k, labels, logits, 2, class_id=1, weights=[1., 2., 0., .5])
show(metrics.recall_at_top_k, several, np.int64([[1, 2], [0, 3], [4, 1], [3, 2]]))
show(tf.contrib.slim.metrics.streaming_recall_at_k, logits, np.int64([1, 0, 4, 2]), 2)
with tf.Session() as sess:
    print(sess.run(tf.contrib.metrics.accuracy(tf.constant([1, 2, 3]), tf.constant([1, 0, 3]))))
    for given in 1., [[1.], [2.], [0.]]:
        print(sess.run(tf.losses.mean_pairwise_squared_error(logits[:3], logits[1:], given)))
