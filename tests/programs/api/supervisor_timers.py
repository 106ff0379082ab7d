"""A Supervisor saves and writes summaries as training goes on, and not only at its start."""
import glob
import time

import tensorflow as tf

step = tf.train.get_or_create_global_step()
train = tf.assign_add(step, 1)
tf.summary.scalar("step", step)
supervisor = tf.train.Supervisor(logdir="run", save_model_secs=0.2, save_summaries_secs=0.2)
with supervisor.managed_session() as sess:
    for _ in range(12):
        time.sleep(0.1)
        sess.run(train)
print(tf.train.load_variable("run", "global_step") > 4)
print(any(event.step > 4 and value.tag == "step" for path in glob.glob("run/events*")
          for event in tf.train.summary_iterator(path) for value in event.summary.value))
