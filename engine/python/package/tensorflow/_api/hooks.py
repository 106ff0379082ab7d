"""What a monitored session does around each run."""
import collections
import time
from typing import Any, Optional

import numpy as np

from tensorflow._api import graphs, logs
from tensorflow._api.exports import export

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


@export("train.")
class SecondOrStepTimer:
    def __init__(self, every_secs: Optional[float] = None, every_steps: Optional[int] = None) -> None:
        if (every_secs is None) == (every_steps is None):
            raise ValueError("Give either a number of steps or a number of seconds.")
        self._every_secs: Any = every_secs
        self._every_steps = every_steps
        self.reset()

    def reset(self) -> None:
        self._last_step: Optional[int] = None
        self._last_time = 0.0

    def should_trigger_for_step(self, step: int) -> bool:
        if self._last_step is None or self._last_step == step:
            return self._last_step is None
        if self._every_steps is not None:
            return bool(step >= self._last_step + self._every_steps)
        return time.time() >= self._last_time + self._every_secs

    def update_last_triggered_step(self, step: int) -> tuple[Any, Any]:
        """Gives the seconds and the steps since the last time, or twice None."""
        earlier_step, earlier_time = self._last_step, self._last_time
        self._last_step, self._last_time = step, time.time()
        return (None, None) if earlier_step is None else (self._last_time - earlier_time, step - earlier_step)

    def last_triggered_step(self) -> Optional[int]:
        return self._last_step


@export("train.")
class LoggingTensorHook(SessionRunHook):
    def __init__(self, tensors: Any, every_n_iter: Optional[int] = None, every_n_secs: Optional[float] = None,
                 at_end: bool = False, formatter: Any = None) -> None:
        if every_n_iter is not None and every_n_iter <= 0:
            raise ValueError(f"every_n_iter must be positive, not {every_n_iter}.")
        is_untimed = at_end and every_n_iter is None and every_n_secs is None
        self._timer = None if is_untimed else SecondOrStepTimer(every_n_secs, every_n_iter)
        self._tag_order = sorted(tensors) if isinstance(tensors, dict) else tensors
        self._tensors = tensors if isinstance(tensors, dict) else {each: each for each in tensors}
        self._log_at_end, self._formatter = at_end, formatter

    def begin(self) -> None:
        if self._timer:
            self._timer.reset()
        self._iter_count = 0
        self._current_tensors = {tag: _logged_tensor(tensor) for tag, tensor in self._tensors.items()}

    def before_run(self, run_context: SessionRunContext) -> Any:
        self._should_trigger = self._timer is not None and self._timer.should_trigger_for_step(self._iter_count)
        return SessionRunArgs(self._current_tensors) if self._should_trigger else None

    def after_run(self, run_context: SessionRunContext, run_values: Any) -> None:
        if self._should_trigger:
            self._log_tensors(run_values.results)
        self._iter_count += 1

    def end(self, session: Any) -> None:
        if self._log_at_end:
            self._log_tensors(session.run(self._current_tensors))

    def _log_tensors(self, values: dict[Any, Any]) -> None:
        seconds = self._timer.update_last_triggered_step(self._iter_count)[0] if self._timer else None
        with np.printoptions(suppress=True):
            if self._formatter:
                logs.get_logger().info(self._formatter(values))
            else:
                line = ", ".join(f"{tag!s} = {values[tag]!s}" for tag in self._tag_order)
                logs.get_logger().info("%s", line if seconds is None else f"{line} ({seconds:.3f} sec)")


def _logged_tensor(given: Any) -> Any:
    """The name of an op stands for its one output."""
    graph = graphs.get_default_graph()
    if not isinstance(given, str):
        if getattr(given, "graph", None) is not graph:
            raise ValueError(f"{given!r} is not in the default graph, so it cannot be logged.")
        return given
    tensor = graph.get_tensor_by_name(given if ":" in given else given + ":0")
    if ":" not in given and len(tensor.op.outputs) > 1:
        raise ValueError(f"The op '{given}' has several outputs. Name the one to log, as in '{given}:0'.")
    return tensor


@export("train.")
class NanLossDuringTrainingError(RuntimeError):
    pass


@export("train.")
class NanTensorHook(SessionRunHook):
    def __init__(self, loss_tensor: Any, fail_on_nan_loss: bool = True) -> None:
        self._loss_tensor, self._fail_on_nan_loss = loss_tensor, fail_on_nan_loss

    def before_run(self, run_context: SessionRunContext) -> Any:
        return SessionRunArgs(self._loss_tensor)

    def after_run(self, run_context: SessionRunContext, run_values: Any) -> None:
        if np.isnan(run_values.results):
            if self._fail_on_nan_loss:
                raise NanLossDuringTrainingError("The loss has become NaN.")
            logs.get_logger().warning("The loss has become NaN, so training stops.")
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
        if self._ops is not None:
            self.final_ops_values = session.run(self._ops, self._feeds)
