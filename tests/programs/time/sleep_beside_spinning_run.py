"""A sleep ends although another thread, in code made by exec, fetches a constant without pause."""
import threading
import time

import tensorflow as tf

exec("def spin(sess, tensor, stop):\n    while not stop: sess.run(tensor)")
answer = tf.constant(42)
sess = tf.Session()
sess.run(answer)
for attempt in range(12):
    stop = []
    worker = threading.Thread(target=spin, args=(sess, answer, stop))  # noqa: F821
    worker.start()
    time.sleep(0.01)
    stop.append(True)
    worker.join()
print("woke each time")
