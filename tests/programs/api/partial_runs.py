"""A partial run works each op out once, whichever go first needs it."""
import tensorflow as tf


def outcome(action):
    try:
        return action()
    except Exception as error:
        return type(error).__name__


a, b, c = (tf.placeholder(tf.float32, []) for _ in range(3))
counter = tf.Variable(0.)
total = a + b + counter.assign_add(1.)
noise = tf.random_uniform([])
product, twice = total * c, noise * 2
sess = tf.Session()
sess.run(counter.initializer)
run = sess.partial_run_setup([total, product, noise, twice], [a, b, c])
print(sess.partial_run(run, total, {a: 1, b: 2}))
drawn = sess.partial_run(run, noise)
print(sess.partial_run(run, {"p": product}, {c: 10}), sess.partial_run(run, twice) == 2 * drawn, sess.run(counter))
first, second = (sess.partial_run_setup([a + 1, a * b], [a, b]) for _ in range(2))
for fetches, feeds in [(product, {a: 1}), (a + b, {a: 1, b: 1}), (total, {a: 1, b: 2, noise: 3})]:
    print(outcome(lambda: sess.partial_run(sess.partial_run_setup([total, product], [a, b, c]), fetches, feeds)))
run = sess.partial_run_setup([total, product], [a, b, c])
sess.partial_run(run, [], {a: 1})
print(outcome(lambda: sess.partial_run(run, total, {a: 1, b: 2})), outcome(lambda: sess.partial_run_setup([], [a])))
