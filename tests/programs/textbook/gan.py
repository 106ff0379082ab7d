"""A generator and a discriminator that share nothing but a scope's reuse."""
import tensorflow as tf

tf.set_random_seed(9)


def generator(z):
    with tf.variable_scope("G"):
        return tf.layers.dense(tf.layers.dense(z, 8, tf.nn.leaky_relu), 1)


def discriminator(x, reuse=False):
    with tf.variable_scope("D", reuse=reuse):
        return tf.layers.dense(tf.layers.dense(x, 8, tf.nn.tanh, name="hidden"), 1, name="verdict")


def loss_for(logits, target):
    return tf.reduce_mean(tf.nn.sigmoid_cross_entropy_with_logits(logits=logits, labels=target(logits)))


fake = generator(tf.random_uniform([32, 2], -1, 1))
on_real, on_fake = discriminator(tf.random_normal([32, 1], 3, 0.5)), discriminator(fake, reuse=True)
losses = {"D": loss_for(on_real, tf.ones_like) + loss_for(on_fake, tf.zeros_like), "G": loss_for(on_fake, tf.ones_like)}
steps = [tf.train.AdamOptimizer(0.01, beta1=0.5).minimize(
    losses[side], var_list=tf.get_collection(tf.GraphKeys.TRAINABLE_VARIABLES, scope=side)) for side in "DG"]

with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    for i in range(61):
        for step in steps:
            sess.run(step)
        if i % 20 == 0:
            print(i, sess.run([losses["D"], losses["G"], tf.reduce_mean(fake)]))
print([v.name for v in tf.global_variables() if "Adam" not in v.name])
