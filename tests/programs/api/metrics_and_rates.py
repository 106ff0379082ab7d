"""Running metrics, learning rates and initializers."""
import numpy as np
import tensorflow as tf

labels, scores = tf.placeholder(tf.float32, [None]), tf.placeholder(tf.float32, [None])
guesses = tf.round(scores)
metrics = [tf.metrics.mean(scores), tf.metrics.auc(labels, scores), tf.metrics.mean_iou(labels, guesses, 2),
           tf.metrics.accuracy(labels, guesses, weights=scores), tf.metrics.mean_per_class_accuracy(labels, guesses, 2),
           *(getattr(tf.metrics, name)(labels, guesses) for name in "precision recall true_positives false_negatives "
             "mean_absolute_error mean_squared_error root_mean_squared_error".split())]
sess = tf.InteractiveSession()
tf.local_variables_initializer().run()
for feed in ([1, 0, 1, 1], [0.9, 0.6, 0.3, 0.7]), ([0, 0, 1], [0.1, 0.2, 0.8]):
    sess.run([update for _, update in metrics], {labels: feed[0], scores: feed[1]})
    print(sess.run([value for value, _ in metrics]))
print([v.op.name for v in tf.local_variables()])

step = tf.placeholder(tf.int64, [])
rates = [tf.train.exponential_decay(0.1, step, 4, 0.5), tf.train.natural_exp_decay(0.1, step, 4, 0.5, staircase=True),
         tf.train.inverse_time_decay(0.1, step, 4, 0.5), tf.train.polynomial_decay(0.1, step, 4, 0.01, 2, cycle=True),
         tf.train.cosine_decay(0.1, step, 8), tf.train.cosine_decay_restarts(0.1, step, 2),
         tf.train.linear_cosine_decay(0.1, step, 8), tf.train.piecewise_constant(step, [2, 5], [0.3, 0.2, 0.1])]
for now in 0, 3, 7:
    print(sess.run(rates, {step: now}))

for initializer in (tf.orthogonal_initializer(seed=1), tf.glorot_normal_initializer(seed=1),
                    tf.initializers.he_uniform(1),
                    tf.uniform_unit_scaling_initializer(seed=1), tf.constant_initializer([1, 2]), tf.ones_initializer(),
                    tf.contrib.layers.xavier_initializer(False, seed=1), tf.random_normal_initializer(1, 2, seed=1)):
    print(initializer([2, 3]).eval().ravel())
for draw in (tf.multinomial([[0.] * 9] * 2, 5, seed=1), tf.random.categorical(np.zeros([1, 9]), 3, seed=1),
             tf.random_uniform([3], 0, 9, tf.int32, seed=1), tf.random_gamma([2], 1.5, seed=1),
             tf.random_poisson(3.0, [4], seed=1)):
    print([draw.eval().tolist() for _ in range(3)])
