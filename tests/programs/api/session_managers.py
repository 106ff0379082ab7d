"""A SessionManager restores or initialises, and a step function runs with or without hooks."""
import os

import tensorflow as tf


def outcome(action):
    try:
        return action()
    except Exception as error:
        return type(error).__name__


weight, local = tf.Variable(1., name="weight"), tf.Variable(5., collections=[tf.GraphKeys.LOCAL_VARIABLES])
step, saver = tf.train.get_or_create_global_step(), tf.train.Saver()
manager = tf.train.SessionManager(local.initializer, tf.report_uninitialized_variables(),
                                  tf.report_uninitialized_variables([weight]))
print(manager.recover_session("", saver, "model")[1], outcome(lambda: manager.prepare_session("", weight.initializer)))
print(outcome(lambda: manager.wait_for_session("", max_wait_secs=0)))
sess = manager.prepare_session("", tf.global_variables_initializer(), saver, "model")
sess.run(weight.assign(3.))
path = saver.save(sess, "model/weights")
sess, is_ready = manager.recover_session("", saver, "model")
print(is_ready, sess.run([weight, local]), len(tf.train.get_checkpoint_mtimes([path, "none"])))
print(tf.train.generate_checkpoint_state_proto("model", path))


def train(step_context):
    if step_context.session.run(step) == 5:
        step_context.request_stop()
    return step_context.run_with_hooks(advance)


advance = step.assign_add(1)
hooks = [tf.train.ProfilerHook(2, output_dir="traces"), tf.train.GlobalStepWaiterHook(0)]
with tf.train.MonitoredSession(hooks=hooks) as session:
    print(outcome(lambda: session.run_step_fn(lambda other: None)))
    while not session.should_stop():
        print(session.run_step_fn(train))
print(any(name.startswith("timeline-") for name in os.listdir("traces")))
queue = tf.FIFOQueue(3, tf.int32, name="queue")
definition = tf.train.QueueRunner(queue, [queue.enqueue(1)]).to_proto()
print(definition, tf.train.QueueRunner.from_proto(definition).close_op.name)
