"""Locks, events, pools and timers beside a session."""
import threading
import time

import tensorflow as tf

import concurrent.futures
import queue

counter = tf.Variable(0)
bump = counter.assign_add(1, use_locking=True)
sess = tf.Session()
sess.run(counter.initializer)

with concurrent.futures.ThreadPoolExecutor(3) as pool:
    print(list(pool.map(lambda n: sess.run(bump.op) or n * n, range(6))), sess.run(counter))

inbox, ready, barrier, results = queue.Queue(2), threading.Event(), threading.Barrier(3), []


def worker():
    barrier.wait()
    while True:
        item = inbox.get()
        if item is None:
            break
        results.append(item)


threads = [threading.Thread(target=worker) for _ in range(2)]
for thread in threads:
    thread.start()
barrier.wait()
for item in [1, 2, 3, 4, None, None]:
    inbox.put(item)
for thread in threads:
    thread.join()
print(sorted(results), [thread.is_alive() for thread in threads], threading.active_count())

start = time.time()
threading.Timer(0.3, ready.set).start()
print(ready.wait(0.05), ready.wait(), 0.25 < time.time() - start < 5)
threading.Thread(target=lambda: (time.sleep(0.1), print("after the main program"))).start()
print("main is done")
