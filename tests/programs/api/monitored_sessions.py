"""Monitored sessions, their hooks and scaffolds, and the Supervisor."""
import glob
import logging
import os
import sys

import numpy as np
import tensorflow.compat.v1 as tf

train = tf.train


def case(action):
    with tf.Graph().as_default():
        try:
            print(action.__name__, action())
        except Exception as error:
            print(action.__name__, type(error).__name__)


def outcome(action, *args, **kwargs):
    try:
        return action(*args, **kwargs)
    except Exception as error:
        return type(error).__name__


def events(folder):
    found = []
    for path in sorted(glob.glob(folder + "/events*")):
        for event in train.summary_iterator(path):
            kind = event.WhichOneof("what")
            detail = {"session_log": (event.session_log.status, event.session_log.checkpoint_path),
                      "summary": [value.tag for value in event.summary.value]}.get(kind, "")
            found.append((event.step, kind, detail))
    return found


def counting():
    return tf.assign_add(train.get_or_create_global_step(), 1)


class Recorder(train.SessionRunHook):
    def __init__(self, request=None, errors=()):
        self.calls, self.request, self.errors = [], request, list(errors)

    def begin(self):
        self.calls.append("begin")

    def after_create_session(self, session, coord):
        self.coord = coord
        self.calls.append("session")

    def before_run(self, context):
        if self.errors:
            raise self.errors.pop(0)
        return self.request

    def after_run(self, context, values):
        self.calls.append((values.results, values.options.timeout_in_ms, type(values.run_metadata).__name__))

    def end(self, session):
        self.calls.append("end")


@case
def default_ops():
    counting()
    tf.Variable(0, collections=[tf.GraphKeys.LOCAL_VARIABLES])
    with train.MonitoredSession(hooks=[train.StopAtStepHook(1)]) as sess:
        keys = "init_op ready_op ready_for_local_init_op local_init_op global_step_read_op_cache".split()
        saver, = tf.get_collection("savers")
        print([item.name for key in keys for item in tf.get_collection(key)], saver.saver_def.sharded)
        print(len(sess.graph.get_operations()), sess.graph.finalized)
    return sess.graph, sess.should_stop(), tf.get_default_graph().finalized, outcome(sess.close), outcome(sess.run, [])


@case
def copied_scaffold():
    first = train.Scaffold(init_op=2, init_feed_dict=3, init_fn=lambda scaffold, sess: (scaffold.init_op, sess),
                           ready_op=5, ready_for_local_init_op=6, local_init_op=7, summary_op=8, saver=9)
    second = train.Scaffold(init_op=20, copy_from_scaffold=first)
    return (second.init_fn("sess"), second.init_feed_dict, second.ready_op, second.ready_for_local_init_op,
            second.local_init_op, second.summary_op, second.saver, outcome(train.Scaffold, copy_from_scaffold=1))


@case
def two_savers():
    tf.Variable(1)
    tf.add_to_collection("savers", train.Saver())
    tf.add_to_collection("savers", train.Saver())
    train.Scaffold().finalize()


@case
def deferred_saver():
    saver = train.Saver(defer_build=True)
    tf.Variable(1)
    return train.Scaffold(saver=saver).finalize().saver.saver_def.restore_op_name


@case
def folder_and_file():
    train.SingularMonitoredSession(checkpoint_dir="a", checkpoint_filename_with_path="b")


@case
def variable_outside_the_checkpoint():
    saved = tf.Variable(1, name="saved")
    with tf.Session() as sess:
        sess.run(saved.initializer)
        path = train.Saver().save(sess, "partial/model")
    tf.Variable(2)
    train.SingularMonitoredSession(scaffold=train.Scaffold(saver=train.Saver([saved])),
                                   checkpoint_filename_with_path=path)


@case
def requests_of_hooks():
    x, y = tf.placeholder(tf.int32), tf.placeholder(tf.int32)
    hooks = [Recorder(train.SessionRunArgs(x + y, {x: 1}, tf.RunOptions(timeout_in_ms=30000))), Recorder()]
    with train.MonitoredSession(hooks=hooks) as sess:
        print(sess.run(y, {y: 2}, tf.RunOptions(timeout_in_ms=20000)))
        hooks[1].request = train.SessionRunArgs(None, {x: 5})
        print(outcome(sess.run, y, {y: 2}), outcome(train.Saver.save, tf.get_collection("savers")[0], sess, "m"))
    return [hook.calls for hook in hooks]


for kind in train.MonitoredSession, train.SingularMonitoredSession:
    for error in (tf.errors.AbortedError(None, None, ""), tf.errors.UnavailableError(None, None, ""),
                  tf.errors.OutOfRangeError(None, None, ""), StopIteration(), KeyError()):
        def fail_in_run(hook):
            with kind(hooks=[hook]) as sess:
                return sess.run([])

        def fail_in_thread(hook):
            with kind(hooks=[hook]) as sess:
                with hook.coord.stop_on_exception():
                    raise error
                hook.calls.append(outcome(sess.should_stop))

        for action, hook in (fail_in_run, Recorder(errors=[error])), (fail_in_thread, Recorder()):
            with tf.Graph().as_default():
                print(kind.__name__, type(error).__name__, outcome(action, hook), hook.calls)


@case
def failing_runner():
    queue = tf.FIFOQueue(1, tf.float32)
    train.add_queue_runner(train.QueueRunner(queue, [queue.enqueue(tf.check_numerics(np.nan, ""))]))
    taken = queue.dequeue()
    with train.MonitoredSession() as sess:
        print(outcome(sess.run, taken), sess.should_stop())


class Listener(train.CheckpointSaverListener):
    def before_save(self, session, step):
        print("before", step, end=" ")

    def after_save(self, session, step):
        return step >= 4

    def end(self, session, step):
        print("end", step)


@case
def listeners():
    step = counting()
    with train.MonitoredSession(hooks=[train.CheckpointSaverHook("heard", save_steps=2, listeners=[Listener()])]) as s:
        while not s.should_stop():
            s.run(step)
    tf.summary.FileWriterCache.clear()
    return events("heard"), sorted(name for name in os.listdir("heard") if not name.startswith("events"))


for number, options in enumerate([
        {}, {"save_summaries_steps": 2, "log_step_count_steps": 3}, {"save_summaries_secs": None},
        {"save_checkpoint_secs": None, "log_step_count_steps": None}, {"save_checkpoint_steps": 3},
        {"save_checkpoint_secs": -1, "save_summaries_steps": 0}, {"save_summaries_steps": 1, "save_summaries_secs": 1},
        {"save_checkpoint_steps": 0, "save_checkpoint_secs": 5}, {"summary_dir": "summaries"}]):
    @case
    def training():
        step, folder = counting(), "run%d" % number
        tf.summary.scalar("one", 1)
        with train.MonitoredTrainingSession(checkpoint_dir=folder, hooks=[train.StopAtStepHook(last_step=5)],
                                            **options) as sess:
            while not sess.should_stop():
                sess.run(step)
        tf.summary.FileWriterCache.clear()
        return events(folder), sorted(glob.glob(folder + "/*.index"))

print(events("summaries"))
for make in (lambda: train.CheckpointSaverHook("a", 1, saver=1, scaffold=1), lambda: train.CheckpointSaverHook("a"),
             lambda: train.SummarySaverHook(1), lambda: train.SummarySaverHook(1, scaffold=1, summary_op=1),
             lambda: train.LoggingTensorHook([], 0), lambda: train.LoggingTensorHook([]),
             lambda: train.LoggingTensorHook([], 1, 1, True), lambda: train.LoggingTensorHook(["absent"], 1).begin(),
             lambda: train.LoggingTensorHook([tf.split([1, 2], 2)[0].op.name], 1).begin(),
             lambda: train.StopAtStepHook(1).begin(), lambda: train.StepCounterHook(1, 1)):
    case(make)


@case
def logged_tensors():
    tf.constant([1e-7, 2.5], name="small")
    hooks = [train.LoggingTensorHook({"z": "small", "a": tf.constant(0.1)}, at_end=True),
             train.LoggingTensorHook(["small"], 2, formatter=lambda values: "formatted %s" % sorted(values)),
             train.FinalOpsHook(None)]
    handler = logging.StreamHandler(sys.stdout)
    with train.MonitoredSession(hooks=hooks) as sess:
        tf.get_logger().addHandler(handler)
        tf.logging.set_verbosity(tf.logging.INFO)
        for _ in range(3):
            sess.run([])
    tf.get_logger().removeHandler(handler)
    tf.logging.set_verbosity(tf.logging.WARN)


@case
def supervisor_defaults():
    tf.Variable(3, name="global_step")
    supervisor = train.Supervisor(logdir="watched", save_model_secs=0, save_summaries_secs=0)
    with supervisor.managed_session() as sess:
        supervisor.summary_computed(sess, tf.Summary(value=[tf.Summary.Value(tag="own")]))
    print(supervisor.ready_op.name, supervisor.ready_for_local_init_op, supervisor.init_op.name, supervisor.summary_op,
          supervisor.global_step.name, supervisor.saver.saver_def.sharded, supervisor.save_path)
    return events("watched"), os.path.exists("watched/graph.pbtxt"), outcome(sess.run, [])


@case
def supervisor_with_nothing():
    supervisor = train.Supervisor(logdir="unwritten", summary_writer=None, global_step=None)
    return supervisor.saver, outcome(supervisor.summary_computed, None, b""), os.path.exists("unwritten")


for options in ({"init_op": None, "ready_op": None}, {"init_op": None, "ready_op": None, "local_init_op": None},
                {"local_init_op": None}, {"local_init_op": None, "ready_op": None},
                {"local_init_op": None, "ready_for_local_init_op": 1}):
    @case
    def supervisor_readiness():
        variables = [tf.Variable(1), tf.Variable(2, collections=[tf.GraphKeys.LOCAL_VARIABLES])]
        sess = train.Supervisor(**options).prepare_or_wait_for_session()
        return [outcome(sess.run, variable) for variable in variables]


@case
def ready_op_that_reads():
    tf.Variable(1.0)
    train.Supervisor(init_op=None, ready_op=tf.assert_variables_initialized()).prepare_or_wait_for_session()


@case
def waiting_in_vain():
    variable = tf.Variable(1.0)
    supervisor = train.Supervisor(logdir="waited", recovery_wait_secs=0.01, init_fn=lambda sess: variable.load(5, sess))
    return supervisor.prepare_or_wait_for_session("", None, True, 0.03, False).run(variable)
