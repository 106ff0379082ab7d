"""A TensorFlow 1 program, exported from Flowstep."""
import tensorflow as tf

# "half_done" is left out: "Its input y is not connected yet."
x = tf.placeholder(dtype=tf.float32, name="x")

with tf.variable_scope("model") as model_scope:
    w = tf.get_variable("w", initializer=[0.5, 1.5])
    y = tf.multiply(w, x, name="y")

target = tf.random_uniform([2], minval=0.0, maxval=1.0, seed=3, name="target")
error = tf.subtract(y, target, name="error")
loss = tf.raw_ops.L2Loss(t=error, name="loss")
minimize = tf.train.GradientDescentOptimizer(0.1).minimize(loss, name="minimize")

with tf.variable_scope("twin"):
    with tf.variable_scope(model_scope, reuse=True, auxiliary_name_scope=False):
        twin_w = tf.get_variable("w")
    noise = tf.random_normal([2], mean=0.0, stddev=1.0, seed=4, name="noise")
    noisy = tf.add(twin_w, noise, name="noisy")
    with tf.control_dependencies([target]):
        rounded = tf.raw_ops.Floor(x=noisy, name="rounded")

q = tf.FIFOQueue(3, [tf.float32], shapes=[[]], name="q")
seven = tf.constant(7.0, name="seven")
put = q.enqueue([seven], name="put")
take = q.dequeue(name="take")
tf.train.add_queue_runner(tf.train.QueueRunner(q, [put]))

with tf.Session() as sess:
    try:
        print("model/w:", sess.run(w))
    except tf.errors.FailedPreconditionError:
        print("model/w:", "FailedPreconditionError")
    sess.run(tf.global_variables_initializer())
    for _ in range(2):
        sess.run(minimize, feed_dict={x: [1.0, 2.0]})
    print("twin/rounded:", sess.run(rounded))
    try:
        print("take:", sess.run(take, options=tf.RunOptions(timeout_in_ms=1000)))
    except tf.errors.DeadlineExceededError:
        print("take:", "blocks")
    coordinator = tf.train.Coordinator()
    threads = tf.train.start_queue_runners(sess, coordinator)
    print("take:", sess.run(take))
    coordinator.request_stop()
    coordinator.join(threads)
