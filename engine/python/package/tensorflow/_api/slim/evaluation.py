"""The loops that evaluate a checkpoint, or each new one."""
import itertools
import math
import time
from typing import Any, Iterator, Optional

from tensorflow._api.exports import Name, export, tf
from tensorflow._api.graph_collections import GraphKeys
from tensorflow._api.hooks import FinalOpsHook, SessionRunContext, SessionRunHook
from tensorflow._api.supervisor import USE_DEFAULT

TRAINING = "contrib.training."
BOTH = TRAINING + " contrib.slim.evaluation."


@export(BOTH)
def wait_for_new_checkpoint(checkpoint_dir: Any, last_checkpoint: Name = None, seconds_to_sleep: float = 1,
                            timeout: Optional[float] = None) -> Name:
    end = math.inf if timeout is None else time.time() + timeout
    while (path := tf.train.latest_checkpoint(checkpoint_dir)) in (None, last_checkpoint):
        if time.time() + seconds_to_sleep > end:
            return None
        time.sleep(seconds_to_sleep)
    return path


@export(BOTH + " train.")
def checkpoints_iterator(checkpoint_dir: Any, min_interval_secs: float = 0, timeout: Optional[float] = None,
                         timeout_fn: Any = None) -> Iterator[str]:
    last = None
    while True:
        if (path := wait_for_new_checkpoint(checkpoint_dir, last, timeout=timeout)) is not None:
            start = time.time()
            yield (last := path)
            time.sleep(max(0.0, start + min_interval_secs - time.time()))
        elif not timeout_fn or timeout_fn():
            return


@export(TRAINING)
def get_or_create_eval_step() -> Any:
    return next(iter(tf.get_collection(GraphKeys.EVAL_STEP)), None) or tf.get_variable(
        "eval_step", [], tf.int64, tf.zeros_initializer(), trainable=False,
        collections=[GraphKeys.LOCAL_VARIABLES, GraphKeys.EVAL_STEP])


@export(TRAINING)
class StopAfterNEvalsHook(SessionRunHook):
    def __init__(self, num_evals: Optional[int], log_progress: bool = True) -> None:
        self._limit, self._logs = num_evals, log_progress

    def after_create_session(self, session: Any, coord: Any) -> None:
        self._count = 0

    def after_run(self, run_context: SessionRunContext, run_values: Any) -> None:
        self._count += 1
        if self._logs:
            tf.logging.info("Evaluation [%s]", self._count if self._limit is None else f"{self._count}/{self._limit}")
        if self._limit is not None and self._count >= self._limit:
            run_context.request_stop()


@export(TRAINING)
class SummaryAtEndHook(SessionRunHook):
    def __init__(self, log_dir: Any = None, summary_writer: Any = None, summary_op: Any = None,
                 feed_dict: Any = None) -> None:
        if not log_dir and summary_writer is None:
            raise ValueError("Give a log_dir or a summary_writer.")
        self._folder, self._writer, self._given, self._feeds = log_dir, summary_writer, summary_op, feed_dict

    def begin(self) -> None:
        self._summary = tf.summary.merge_all() if self._given is None else self._given
        self._step = tf.train.get_or_create_global_step()

    def end(self, session: Any) -> None:
        if self._summary is not None:
            writer = self._writer or tf.summary.FileWriterCache.get(self._folder)
            writer.add_summary(session.run(self._summary, self._feeds), session.run(self._step))


def _evaluate(paths: Any, master: str, scaffold: Any, eval_ops: Any, feed_dict: Any, final_ops: Any,
              final_feeds: Any, hooks: Any, config: Any) -> Any:
    step = get_or_create_eval_step()
    steps = None if eval_ops is None else [eval_ops, tf.assign_add(step, 1)]
    results = FinalOpsHook(final_ops, final_feeds)
    for path in paths:
        creator = tf.train.ChiefSessionCreator(scaffold, master, config, checkpoint_filename_with_path=path)
        with tf.train.MonitoredSession(creator, [*(hooks or ()), results]) as session:
            while steps and not session.should_stop():
                session.run(steps, feed_dict)
    return results.final_ops_values


@export(TRAINING)
def evaluate_once(checkpoint_path: Name, master: str = "", scaffold: Any = None, eval_ops: Any = None,
                  feed_dict: Any = None, final_ops: Any = None, final_ops_feed_dict: Any = None, hooks: Any = None,
                  config: Any = None) -> Any:
    return _evaluate([checkpoint_path], master, scaffold, eval_ops, feed_dict, final_ops, final_ops_feed_dict, hooks,
                     config)


@export(TRAINING)
def evaluate_repeatedly(checkpoint_dir: Any, master: str = "", scaffold: Any = None, eval_ops: Any = None,
                        feed_dict: Any = None, final_ops: Any = None, final_ops_feed_dict: Any = None,
                        eval_interval_secs: float = 60, hooks: Any = None, config: Any = None,
                        max_number_of_evaluations: Optional[int] = None, timeout: Optional[float] = None,
                        timeout_fn: Any = None) -> Any:
    paths = checkpoints_iterator(checkpoint_dir, eval_interval_secs, timeout, timeout_fn)
    return _evaluate(itertools.islice(paths, max_number_of_evaluations), master, scaffold, eval_ops, feed_dict,
                     final_ops, final_ops_feed_dict, hooks, config)


def _hooks(logdir: Any, count: int, summary_op: Any, summary_feeds: Any, others: Any) -> list[Any]:
    summary_op = tf.summary.merge_all() if summary_op is USE_DEFAULT else summary_op
    summaries = [] if summary_op is None else [SummaryAtEndHook(logdir, None, summary_op, summary_feeds)]
    return [StopAfterNEvalsHook(count), *summaries, *(others or ())]


def _scaffold(initial_op: Any, feeds: Any, variables: Any, init_fn: Any = None) -> Any:
    return tf.train.Scaffold(initial_op, feeds, init_fn, saver=None if variables is None else tf.train.Saver(variables))


@export("contrib.slim.evaluation.evaluate_once")
def evaluate_once_with_summaries(master: str, checkpoint_path: Name, logdir: Any, num_evals: int = 1,
                                 initial_op: Any = None, initial_op_feed_dict: Any = None, eval_op: Any = None,
                                 eval_op_feed_dict: Any = None, final_op: Any = None, final_op_feed_dict: Any = None,
                                 summary_op: Any = USE_DEFAULT, summary_op_feed_dict: Any = None,
                                 variables_to_restore: Any = None, session_config: Any = None,
                                 hooks: Any = None) -> Any:
    return evaluate_once(checkpoint_path, master, _scaffold(initial_op, initial_op_feed_dict, variables_to_restore),
                         eval_op, eval_op_feed_dict, final_op, final_op_feed_dict,
                         _hooks(logdir, num_evals, summary_op, summary_op_feed_dict, hooks), session_config)


@export("contrib.slim.evaluation.")
def evaluation_loop(master: str, checkpoint_dir: Any, logdir: Any, num_evals: int = 1, initial_op: Any = None,
                    initial_op_feed_dict: Any = None, init_fn: Any = None, eval_op: Any = None,
                    eval_op_feed_dict: Any = None, final_op: Any = None, final_op_feed_dict: Any = None,
                    summary_op: Any = USE_DEFAULT, summary_op_feed_dict: Any = None, variables_to_restore: Any = None,
                    eval_interval_secs: float = 60, max_number_of_evaluations: Optional[int] = None,
                    session_config: Any = None, timeout: Optional[float] = None, timeout_fn: Any = None,
                    hooks: Any = None) -> Any:
    return evaluate_repeatedly(
        checkpoint_dir, master, _scaffold(initial_op, initial_op_feed_dict, variables_to_restore, init_fn), eval_op,
        eval_op_feed_dict, final_op, final_op_feed_dict, eval_interval_secs,
        _hooks(logdir, num_evals, summary_op, summary_op_feed_dict, hooks), session_config, max_number_of_evaluations,
        timeout, timeout_fn)
