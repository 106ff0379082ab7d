"""The hooks that follow the global step."""
import math
import os
import time
from typing import Any, Optional

from tensorflow._api import graph_files, graphs, logs, messages, variables
from tensorflow._api.events_files import FileWriterCache, log_session
from tensorflow._api.exports import export, tf
from tensorflow._api.graph_collections import GraphKeys, add_to_collection, get_collection
from tensorflow._api.hooks import SecondOrStepTimer, SessionRunArgs, SessionRunContext, SessionRunHook
from tensorflow._api.timeline import Timeline

STEP_READS = "global_step_read_op_cache"


class StepHook(SessionRunHook):
    """It fetches the global step with each run. That gives the value from before the run's
    update, so the step is read again whenever one more would make a difference."""

    def begin(self) -> None:
        self._step = step = variables.get_global_step()
        if step is None:
            raise RuntimeError(f"{type(self).__name__} needs a global step. Use tf.train.get_or_create_global_step.")
        if not get_collection(STEP_READS):
            with graphs.NameScope(step.op.name + "/"):
                value = step.initialized_value() if isinstance(step, variables.Variable) else step
                add_to_collection(STEP_READS, value + 0)
        self._global_step_tensor = get_collection(STEP_READS)[0]

    def before_run(self, run_context: SessionRunContext) -> Any:
        return SessionRunArgs(self._global_step_tensor)

    def _step_if(self, is_due: Any, run_context: SessionRunContext, run_values: Any) -> Optional[int]:
        if is_due(run_values.results + 1) and is_due(step := run_context.session.run(self._step)):
            return step
        return None


@export("train.")
class StopAtStepHook(StepHook):
    def __init__(self, num_steps: Optional[int] = None, last_step: Optional[int] = None) -> None:
        if (num_steps is None) == (last_step is None):
            raise ValueError("Give either num_steps or last_step.")
        self._num_steps, self._last_step = num_steps, last_step

    def after_create_session(self, session: Any, coord: Any) -> None:
        if self._last_step is None:
            self._last_step = session.run(self._step) + self._num_steps

    def after_run(self, run_context: SessionRunContext, run_values: Any) -> None:
        if self._step_if(lambda step: step >= self._last_step, run_context, run_values) is not None:
            run_context.request_stop()


@export("train.")
class CheckpointSaverListener:
    def begin(self) -> None:
        """Called while the graph can still be changed."""

    def before_save(self, session: Any, global_step_value: int) -> None:
        """Called before each checkpoint is written."""

    def after_save(self, session: Any, global_step_value: int) -> Any:
        """May return True, to stop training."""

    def end(self, session: Any, global_step_value: int) -> None:
        """Called before the session closes, after the last checkpoint."""


@export("train.")
class CheckpointSaverHook(StepHook):
    def __init__(self, checkpoint_dir: Any, save_secs: Optional[float] = None, save_steps: Optional[int] = None,
                 saver: Any = None, checkpoint_basename: str = "model.ckpt", scaffold: Any = None,
                 listeners: Any = None) -> None:
        if saver is not None and scaffold is not None:
            raise ValueError("Give a saver or a scaffold, not both.")
        self._checkpoint_dir, self._save_path = checkpoint_dir, os.path.join(checkpoint_dir, checkpoint_basename)
        self._saver, self._scaffold, self._listeners = saver, scaffold, listeners or []
        self._timer = SecondOrStepTimer(save_secs, save_steps)

    def begin(self) -> None:
        self._summary_writer = FileWriterCache.get(self._checkpoint_dir)
        super().begin()
        for listener in self._listeners:
            listener.begin()

    def after_create_session(self, session: Any, coord: Any) -> None:
        step = session.run(self._step)
        graph_files.write_graph(session.graph.as_graph_def(add_shapes=True), self._checkpoint_dir, "graph.pbtxt")
        self._summary_writer.add_graph(session.graph)
        self._summary_writer._add_meta_graph_of(session.graph, saver_def=self._get_saver().saver_def)
        self._save(session, step)
        self._timer.update_last_triggered_step(step)

    def after_run(self, run_context: SessionRunContext, run_values: Any) -> None:
        if (step := self._step_if(self._timer.should_trigger_for_step, run_context, run_values)) is not None:
            self._timer.update_last_triggered_step(step)
            if self._save(run_context.session, step):
                run_context.request_stop()

    def end(self, session: Any) -> None:
        if (step := session.run(self._step)) != self._timer.last_triggered_step():
            self._save(session, step)
        for listener in self._listeners:
            listener.end(session, step)

    def _save(self, session: Any, step: int) -> bool:
        """Tells whether a listener wants training to stop."""
        logs.get_logger().info("Step %d is saved to %s.", step, self._save_path)
        for listener in self._listeners:
            listener.before_save(session, step)
        self._get_saver().save(session, self._save_path, global_step=step)
        log_session(self._summary_writer, "CHECKPOINT", step, self._save_path)
        return any([listener.after_save(session, step) for listener in self._listeners])

    def _get_saver(self) -> Any:
        if self._scaffold is not None:
            return self._scaffold.saver
        if self._saver is None:
            if len(savers := get_collection(GraphKeys.SAVERS)) != 1:
                raise RuntimeError(f"The graph has collected {len(savers)} savers. Tell the hook which to use.")
            self._saver = savers[0]
        return self._saver


class WritingHook(StepHook):
    _summary_writer: Any
    _output_dir: Any

    def begin(self) -> None:
        if self._summary_writer is None and self._output_dir:
            self._summary_writer = FileWriterCache.get(self._output_dir)
        super().begin()


@export("train.")
class StepCounterHook(WritingHook):
    def __init__(self, every_n_steps: Optional[int] = 100, every_n_secs: Optional[float] = None,
                 output_dir: Any = None, summary_writer: Any = None) -> None:
        self._timer = SecondOrStepTimer(every_n_secs, every_n_steps)
        self._output_dir, self._summary_writer = output_dir, summary_writer

    def begin(self) -> None:
        super().begin()
        self._summary_tag = self._step.op.name + "/sec"

    def after_run(self, run_context: SessionRunContext, run_values: Any) -> None:
        if (step := self._step_if(self._timer.should_trigger_for_step, run_context, run_values)) is not None:
            seconds, steps = self._timer.update_last_triggered_step(step)
            if seconds is not None:
                self._log_and_record(steps, seconds, step)

    def _log_and_record(self, elapsed_steps: int, elapsed_time: float, global_step: int) -> None:
        rate = elapsed_steps / elapsed_time if elapsed_time else math.inf
        logs.get_logger().info("%s: %g", self._summary_tag, rate)
        if self._summary_writer is not None:
            summary = messages.message_class("Summary")(value=[{"tag": self._summary_tag, "simple_value": rate}])
            self._summary_writer.add_summary(summary, global_step)


@export("train.")
class SummarySaverHook(WritingHook):
    def __init__(self, save_steps: Optional[int] = None, save_secs: Optional[float] = None, output_dir: Any = None,
                 summary_writer: Any = None, scaffold: Any = None, summary_op: Any = None) -> None:
        if (scaffold is None) == (summary_op is None):
            raise ValueError("Give either a scaffold or a summary_op.")
        self._scaffold, self._summary_op, self._timer = scaffold, summary_op, SecondOrStepTimer(save_secs, save_steps)
        self._output_dir, self._summary_writer = output_dir, summary_writer

    def begin(self) -> None:
        super().begin()
        self._next_step: Optional[int] = None

    def before_run(self, run_context: SessionRunContext) -> Any:
        self._request_summary = self._next_step is None or self._timer.should_trigger_for_step(self._next_step)
        fetches = {"global_step": self._global_step_tensor}
        if self._request_summary and (summaries := self._get_summary_op()):
            fetches["summary"] = summaries
        return SessionRunArgs(fetches)

    def after_run(self, run_context: SessionRunContext, run_values: Any) -> None:
        if not self._summary_writer:
            return
        step = run_values.results["global_step"] + 1
        if self._request_summary:
            step = run_context.session.run(self._step)
            if self._next_step is None:
                log_session(self._summary_writer, "START", step)
            self._timer.update_last_triggered_step(step)
            for summary in run_values.results.get("summary", ()):
                self._summary_writer.add_summary(summary, step)
        self._next_step = step + 1

    def end(self, session: Any = None) -> None:
        if self._summary_writer:
            self._summary_writer.flush()

    def _get_summary_op(self) -> Optional[list[Any]]:
        given = self._scaffold.summary_op if self._summary_op is None else self._summary_op
        return given if given is None or isinstance(given, list) else [given]


@export("train.")
class GlobalStepWaiterHook(StepHook):
    def __init__(self, wait_until_step: int) -> None:
        self._wait_until_step = wait_until_step

    def before_run(self, run_context: SessionRunContext) -> None:
        while self._wait_until_step > 0 and run_context.session.run(self._step) < self._wait_until_step:
            time.sleep(0.5)
        self._wait_until_step = 0


@export("train.")
class ProfilerHook(StepHook):
    def __init__(self, save_steps: Optional[int] = None, save_secs: Optional[float] = None, output_dir: Any = "",
                 show_dataflow: bool = True, show_memory: bool = False) -> None:
        self._folder, self._shown = output_dir, (show_dataflow, show_memory)
        self._writer, self._timer = FileWriterCache.get(output_dir), SecondOrStepTimer(save_secs, save_steps)

    def begin(self) -> None:
        super().begin()
        self._next_step: Optional[int] = None

    def before_run(self, run_context: SessionRunContext) -> Any:
        self._is_tracing = self._next_step is not None and self._timer.should_trigger_for_step(self._next_step)
        options = tf.RunOptions(trace_level=tf.RunOptions.FULL_TRACE) if self._is_tracing else None
        return SessionRunArgs(self._global_step_tensor, options=options)

    def after_run(self, run_context: SessionRunContext, run_values: Any) -> None:
        if self._next_step is None:
            self._timer.update_last_triggered_step(run_values.results)
        step = run_context.session.run(self._step) if self._is_tracing else run_values.results + 1
        if self._is_tracing:
            self._timer.update_last_triggered_step(step)
            with tf.gfile.GFile(os.path.join(self._folder, f"timeline-{step}.json"), "w") as file:
                file.write(Timeline(run_values.run_metadata.step_stats).generate_chrome_trace_format(*self._shown))
            self._writer.add_run_metadata(run_values.run_metadata, f"step_{step}")
        self._next_step = step + 1
