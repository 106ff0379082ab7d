"""A timer of 0.5 s fires while the program computes for several seconds."""
import threading
import time
import tensorflow as tf
x = tf.random_normal([600, 600])
y = tf.reduce_sum(tf.matmul(x, x))
sess = tf.Session()
stop = threading.Event()
timer = threading.Timer(0.5, stop.set)
timer.daemon = True
timer.start()
start = time.time()
while not stop.is_set() and time.time() - start < 5:
    sess.run(y)
print('stopped by the timer:', stop.is_set())
