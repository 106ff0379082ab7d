"""What a monitored session does around each run."""
import collections
import os
import time
from typing import Any, Optional

import numpy as np

from tensorflow._api import graph_files, graphs, logs, summaries, variables
from tensorflow._api.exports import export
from tensorflow._api.graph_collections import GraphKeys, get_collection

SessionRunArgs: Any = export("train.")(collections.namedtuple(
    "SessionRunArgs", "fetches feed_dict options", defaults=[None, None]))
SessionRunValues: Any = export("train.")(collections.namedtuple("SessionRunValues", "results options run_metadata"))


@export("train.")
class SessionRunContext:
    def __init__(self, original_args: Any, session: Any) -> None:
        self.original_args, self.session, self.stop_requested = original_args, session, False

    def request_stop(self) -> None:
        self.stop_requested = True


@export("train.")
class SessionRunHook:
    def begin(self) -> None:
        """Called while the graph can still be changed."""

    def after_create_session(self, session: Any, coord: Any) -> None:
        """Called once the variables have values."""

    def before_run(self, run_context: SessionRunContext) -> Any:
        """May return SessionRunArgs, to add to the run."""

    def after_run(self, run_context: SessionRunContext, run_values: Any) -> None:
        """Gets the results of what `before_run` added."""

    def end(self, session: Any) -> None:
        """Called before the session closes, unless an error closes it."""


class Timer:
    def __init__(self, seconds: Optional[float], steps: Optional[int]) -> None:
        if (seconds is None) == (steps is None):
            raise ValueError("Give either a number of steps or a number of seconds.")
        self._seconds, self._steps = seconds, steps
        self.last_step: Optional[int] = None
        self._last_time = 0.0

    def is_due(self, step: int) -> bool:
        if self.last_step is None or self.last_step == step:
            return self.last_step is None
        if self._steps is not None:
            return step >= self.last_step + self._steps
        return time.time() >= self._last_time + (self._seconds or 0)

    def restart(self, step: int) -> None:
        self.last_step, self._last_time = step, time.time()


class CountingHook(SessionRunHook):
    def begin(self) -> None:
        self._step = variables.get_global_step()
        if self._step is None:
            raise RuntimeError(f"{type(self).__name__} needs a global step. Use tf.train.get_or_create_global_step.")


@export("train.")
class StopAtStepHook(CountingHook):
    def __init__(self, num_steps: Optional[int] = None, last_step: Optional[int] = None) -> None:
        if (num_steps is None) == (last_step is None):
            raise ValueError("Give either num_steps or last_step.")
        self._num_steps, self._last_step = num_steps, last_step

    def after_create_session(self, session: Any, coord: Any) -> None:
        if self._last_step is None:
            self._last_step = session.run(self._step) + self._num_steps

    def after_run(self, run_context: SessionRunContext, run_values: Any) -> None:
        if run_context.session.run(self._step) >= self._last_step:
            run_context.request_stop()


@export("train.")
class CheckpointSaverHook(CountingHook):
    def __init__(self, checkpoint_dir: Any, save_secs: Optional[float] = None, save_steps: Optional[int] = None,
                 saver: Any = None, checkpoint_basename: str = "model.ckpt", scaffold: Any = None) -> None:
        self._folder, self._basename, self._timer = checkpoint_dir, checkpoint_basename, Timer(save_secs, save_steps)
        self._saver = lambda: saver or (scaffold.saver if scaffold else get_collection(GraphKeys.SAVERS)[0])

    def _save(self, session: Any, is_due: Any) -> None:
        if is_due(step := int(session.run(self._step))):
            self._saver().save(session, os.path.join(self._folder, self._basename), step)
            self._timer.restart(step)

    def after_create_session(self, session: Any, coord: Any) -> None:
        graph_files.write_graph(session.graph, self._folder, "graph.pbtxt")
        self._save(session, self._timer.is_due)

    def after_run(self, run_context: SessionRunContext, run_values: Any) -> None:
        self._save(run_context.session, self._timer.is_due)

    def end(self, session: Any) -> None:
        self._save(session, lambda step: step != self._timer.last_step)


@export("train.")
class SummarySaverHook(CountingHook):
    def __init__(self, save_steps: Optional[int] = None, save_secs: Optional[float] = None, output_dir: Any = None,
                 summary_writer: Any = None, scaffold: Any = None, summary_op: Any = None) -> None:
        self._timer, self._writer = Timer(save_secs, save_steps), summary_writer or summaries.FileWriter(output_dir)
        self._summary = lambda: scaffold.summary_op if summary_op is None else summary_op

    def after_create_session(self, session: Any, coord: Any) -> None:
        self._writer.add_graph(session.graph)

    def before_run(self, run_context: SessionRunContext) -> Any:
        self._now = int(run_context.session.run(self._step))
        return SessionRunArgs(self._summary()) if self._timer.is_due(self._now) else None

    def after_run(self, run_context: SessionRunContext, run_values: Any) -> None:
        if run_values.results is not None:
            self._timer.restart(self._now)
            for summary in np.ravel(np.array(run_values.results, object)):
                self._writer.add_summary(summary, self._now)


@export("train.")
class LoggingTensorHook(SessionRunHook):
    def __init__(self, tensors: Any, every_n_iter: Optional[int] = None, every_n_secs: Optional[float] = None,
                 formatter: Any = None) -> None:
        self._tensors = tensors if isinstance(tensors, dict) else {each: each for each in tensors}
        self._timer, self._runs = Timer(every_n_secs, every_n_iter), 0
        self._format = formatter or (lambda values: ", ".join(f"{key} = {value}" for key, value in values.items()))

    def before_run(self, run_context: SessionRunContext) -> Any:
        return SessionRunArgs(self._tensors) if self._timer.is_due(self._runs) else None

    def after_run(self, run_context: SessionRunContext, run_values: Any) -> None:
        if run_values.results is not None:
            self._timer.restart(self._runs)
            logs.get_logger().info(self._format(run_values.results))
        self._runs += 1


@export("train.")
class NanLossDuringTrainingError(RuntimeError):
    pass


@export("train.")
class NanTensorHook(SessionRunHook):
    def __init__(self, loss_tensor: Any, fail_on_nan_loss: bool = True) -> None:
        self._loss, self._fails = graphs.get_default_graph().as_graph_element(loss_tensor), fail_on_nan_loss

    def before_run(self, run_context: SessionRunContext) -> Any:
        return SessionRunArgs(self._loss)

    def after_run(self, run_context: SessionRunContext, run_values: Any) -> None:
        if np.isnan(run_values.results):
            if self._fails:
                raise NanLossDuringTrainingError("The loss has become NaN.")
            run_context.request_stop()


@export("train.")
class FeedFnHook(SessionRunHook):
    def __init__(self, feed_fn: Any) -> None:
        self.feed_fn = feed_fn

    def before_run(self, run_context: SessionRunContext) -> Any:
        return SessionRunArgs(None, self.feed_fn())


@export("train.")
class FinalOpsHook(SessionRunHook):
    def __init__(self, final_ops: Any, final_ops_feed_dict: Any = None) -> None:
        self._ops, self._feeds, self.final_ops_values = final_ops, final_ops_feed_dict, None

    def end(self, session: Any) -> None:
        self.final_ops_values = session.run(self._ops, self._feeds)
