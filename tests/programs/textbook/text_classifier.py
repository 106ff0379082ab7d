"""Convolutions over embedded words tell praise from blame."""
import numpy as np
import tensorflow as tf

tf.set_random_seed(15)
texts = ["What a GREAT film, truly great", "dull and far too long", "great acting, it's a joy", "a dull, dull plot"]
processor = tf.contrib.learn.preprocessing.VocabularyProcessor(6)
rows = np.array(list(processor.fit_transform(texts)))
print(rows.tolist(), len(processor.vocabulary_), next(processor.reverse(rows)))
print(list(tf.contrib.learn.preprocessing.VocabularyProcessor(4, min_frequency=1).fit_transform(texts)))

words = tf.placeholder(tf.int32, [None, 6])
embedded = tf.nn.embedding_lookup(tf.Variable(tf.random_uniform([len(processor.vocabulary_), 5], -1, 1)), words)
pooled = [tf.reduce_max(tf.layers.conv1d(embedded, 3, width, activation=tf.nn.relu), axis=1) for width in (2, 3)]
logits = tf.layers.dense(tf.concat(pooled, 1), 2)
loss = tf.reduce_mean(tf.nn.softmax_cross_entropy_with_logits_v2(labels=tf.one_hot([1, 0, 1, 0], 2), logits=logits))
optimizer = tf.train.AdamOptimizer(0.02)
step = optimizer.apply_gradients(optimizer.compute_gradients(loss))

with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    for i in range(20):
        sess.run(step, {words: rows})
    print(sess.run([loss, tf.argmax(logits, 1)], {words: rows}))
