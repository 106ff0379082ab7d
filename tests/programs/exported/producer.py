"""A TensorFlow 1 program, exported from Flowstep."""
import tensorflow as tf

q = tf.FIFOQueue(3, [tf.float32], shapes=[[]], name="q")
consume = q.dequeue(name="consume")

with tf.variable_scope("producer"):
    item = tf.constant(7.5, name="item")
    produce = q.enqueue([item], name="produce")

with tf.Session() as sess:
    sess.run(produce)
    print("consume:", sess.run(consume))
    try:
        print("consume:", sess.run(consume, options=tf.RunOptions(timeout_in_ms=1000)))
    except tf.errors.DeadlineExceededError:
        print("consume:", "blocks")
