"""Skip-gram embeddings with noise-contrastive estimation."""
import numpy as np
import tensorflow as tf

words = ("the cat sat on the mat while the dog lay on the rug and the bird sang in the tree " * 3).split()
vocabulary = sorted(set(words), key=lambda word: (-words.count(word), word))
ids = [vocabulary.index(word) for word in words]
pairs = np.array([(ids[i], ids[i + step]) for i in range(1, len(ids) - 1) for step in (-1, 1)])

graph = tf.Graph()
with graph.as_default():
    tf.set_random_seed(11)
    centre, context = tf.placeholder(tf.int32, [None]), tf.placeholder(tf.int32, [None, 1])
    embeddings = tf.Variable(tf.random_uniform([len(vocabulary), 6], -1.0, 1.0))
    weights = tf.Variable(tf.truncated_normal([len(vocabulary), 6], stddev=6 ** -0.5))
    biases = tf.Variable(tf.zeros([len(vocabulary)]))
    loss = tf.reduce_mean(tf.nn.nce_loss(weights=weights, biases=biases, labels=context, num_sampled=4,
                                         inputs=tf.nn.embedding_lookup(embeddings, centre),
                                         num_classes=len(vocabulary)))
    step = tf.train.GradientDescentOptimizer(0.5).minimize(loss)
    unit = embeddings / tf.sqrt(tf.reduce_sum(tf.square(embeddings), 1, keep_dims=True))
    similarity = tf.matmul(unit, unit, transpose_b=True)
    init = tf.global_variables_initializer()

with tf.Session(graph=graph) as session:
    init.run()
    feed = {centre: pairs[:, 0], context: pairs[:, 1:]}
    for i in range(61):
        session.run(step, feed)
        if i % 20 == 0:
            print(i, session.run(loss, feed))
    print([vocabulary[i] for i in (-similarity.eval()[2]).argsort()[:4]])
