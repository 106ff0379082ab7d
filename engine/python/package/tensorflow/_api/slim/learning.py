"""The loops that train a model."""
import contextlib
import os
import time
from typing import Any, Optional

from tensorflow._api import errors, logs
from tensorflow._api.exports import export, refusing, tf
from tensorflow._api.session_manager import require_chief
from tensorflow._api.supervisor import USE_DEFAULT, Supervisor
from tensorflow._api.timeline import Timeline

HERE = "contrib.slim.learning."


@export(HERE)
def train_step(sess: Any, train_op: Any, global_step: Any, train_step_kwargs: dict[str, Any]) -> tuple[Any, Any]:
    def asks(key: str) -> Any:
        return key in train_step_kwargs and sess.run(train_step_kwargs[key])

    start = time.time()
    metadata = tf.RunMetadata() if asks("should_trace") else None
    options = metadata and tf.RunOptions(trace_level=tf.RunOptions.FULL_TRACE)
    loss, step = sess.run([train_op, global_step], options=options, run_metadata=metadata)
    seconds = time.time() - start
    if metadata is not None:
        with tf.gfile.GFile(os.path.join(train_step_kwargs["logdir"], f"tf_trace-{step}.json"), "w") as file:
            file.write(Timeline(metadata.step_stats).generate_chrome_trace_format())
    if asks("should_log"):
        logs.get_logger().info("global step %d: loss = %.4f (%.3f sec/step)", step, loss, seconds)
    return loss, asks("should_stop")


def _questions(step: Any, last_step: Optional[int], logs_every: int, traces_every: Optional[int],
               logdir: Any) -> dict[str, Any]:
    """What `train_step` asks the session after each step."""
    with tf.name_scope("train_step"):
        questions = {"should_stop": tf.greater_equal(step, last_step) if last_step else tf.constant(False)}
        if logs_every > 0:
            questions["should_log"] = tf.equal(tf.mod(step, logs_every), 0)
        if traces_every is not None:
            questions.update(should_trace=tf.equal(tf.mod(step, traces_every), 0), logdir=logdir)
    return questions


@export(HERE)
@refusing("sync_optimizer", "startup_delay_steps")
def train(train_op: Any, logdir: Any, train_step_fn: Any = train_step, train_step_kwargs: Any = USE_DEFAULT,
          log_every_n_steps: int = 1, graph: Any = None, master: str = "", is_chief: bool = True,
          global_step: Any = None, number_of_steps: Optional[int] = None, init_op: Any = USE_DEFAULT,
          init_feed_dict: Any = None, local_init_op: Any = USE_DEFAULT, init_fn: Any = None,
          ready_op: Any = USE_DEFAULT, summary_op: Any = USE_DEFAULT, save_summaries_secs: float = 600,
          summary_writer: Any = USE_DEFAULT, startup_delay_steps: int = 0, saver: Any = None,
          save_interval_secs: float = 600, sync_optimizer: Any = None, session_config: Any = None,
          session_wrapper: Any = None, trace_every_n_steps: Optional[int] = None,
          ignore_live_threads: bool = False) -> Any:
    require_chief(is_chief)
    if train_op is None or (number_of_steps is not None and number_of_steps <= 0):
        raise ValueError("Training needs a train_op, and a number_of_steps that is positive or None.")
    if logdir is None and (summary_op is not USE_DEFAULT or saver is not None or trace_every_n_steps is not None):
        raise ValueError("A summary_op, a saver and traces need a logdir.")
    with (graph or tf.get_default_graph()).as_default() as graph:
        step = tf.train.get_or_create_global_step() if global_step is None else global_step
        saver = saver or tf.train.Saver()
        if train_step_kwargs is USE_DEFAULT:
            train_step_kwargs = _questions(step, number_of_steps, log_every_n_steps, trace_every_n_steps, logdir)
    supervisor = Supervisor(graph, ready_op, None, True, init_op, init_feed_dict, local_init_op, logdir, summary_op,
                            saver, step, save_summaries_secs, save_interval_secs, summary_writer=summary_writer,
                            init_fn=init_fn)
    loss = None
    with supervisor.managed_session(master, session_config, start_standard_services=False) as session:
        stepped = session_wrapper(session) if session_wrapper else session
        if logdir:
            supervisor.start_standard_services(session)
        threads = supervisor.start_queue_runners(session)
        with contextlib.suppress(errors.OutOfRangeError):
            while not supervisor.should_stop():
                loss, should_stop = train_step_fn(stepped, train_op, step, train_step_kwargs)
                if should_stop:
                    supervisor.request_stop()
        if logdir:
            saver.save(session, supervisor.save_path, step)
            supervisor.stop(threads, False, ignore_live_threads)
    return loss


@export("contrib.training.train")
def train_with_hooks(train_op: Any, logdir: Any, master: str = "", is_chief: bool = True, scaffold: Any = None,
                     hooks: Any = None, chief_only_hooks: Any = None, save_checkpoint_secs: Optional[float] = 600,
                     save_summaries_steps: Optional[int] = 100, config: Any = None, max_wait_secs: float = 7200,
                     run_metadata: Any = None) -> Any:
    if logdir is None and (save_summaries_steps or save_checkpoint_secs):
        raise ValueError("Summaries and checkpoints need a logdir.")
    loss = None
    with tf.train.MonitoredTrainingSession(master, is_chief, logdir, scaffold, hooks, chief_only_hooks,
                                           save_checkpoint_secs, save_summaries_steps, config=config,
                                           max_wait_secs=max_wait_secs) as session:
        while not session.should_stop():
            loss = session.run(train_op, run_metadata=run_metadata)
    return loss
