"""Sessions that initialise the variables, start the runners and stop them."""
import contextlib
import os
from typing import Any, Iterator, Optional

from tensorflow._api import errors, graphs, hooks, summaries, variables
from tensorflow._api.coordinator import Coordinator, LooperThread
from tensorflow._api.exports import export
from tensorflow._api.hooks import CheckpointSaverHook, SummarySaverHook
from tensorflow._api.runners import start_queue_runners
from tensorflow._api.scaffold import ChiefSessionCreator, Scaffold

END_OF_INPUT = errors.OutOfRangeError, StopIteration


def _require_chief(is_chief: bool) -> None:
    if not is_chief:
        raise NotImplementedError("A worker that is not the chief needs distributed sessions, which Flowstep "
                                  "leaves out: it runs graphs in one process.")


@export("train.")
class MonitoredSession:
    def __init__(self, session_creator: Any = None, hooks: Any = None, stop_grace_period_secs: float = 120) -> None:
        self.graph = graphs.get_default_graph()
        self._hooks, self._grace, self._was_finalized = list(hooks or ()), stop_grace_period_secs, self.graph.finalized
        for hook in self._hooks:
            hook.begin()
        self._session = (session_creator or ChiefSessionCreator()).create_session()
        self._coord = Coordinator(END_OF_INPUT)
        start_queue_runners(self._session, self._coord)
        for hook in self._hooks:
            hook.after_create_session(self._session, self._coord)
        self._hook_has_stopped = False

    def raw_session(self) -> Any:
        return self._session

    def should_stop(self) -> bool:
        return self._session._closed or self._hook_has_stopped or self._coord.should_stop()

    def run(self, fetches: Any, feed_dict: Any = None, options: Any = None, run_metadata: Any = None) -> Any:
        if self._hook_has_stopped:
            raise RuntimeError("Run called even after should_stop requested.")
        context = hooks.SessionRunContext(hooks.SessionRunArgs(fetches, feed_dict), self._session)
        extra, feeds = {}, dict(feed_dict or {})
        for hook in self._hooks:
            if request := hook.before_run(context):
                feeds.update(request.feed_dict or {})
                if request.fetches is not None:
                    extra[hook] = request.fetches
        try:
            result, for_hooks = self._session.run((fetches, extra), feeds, options)
        except errors.OpError:
            self._coord.raise_requested_exception()  # A runner's error is the real cause.
            raise
        for hook in self._hooks:
            hook.after_run(context, hooks.SessionRunValues(for_hooks.get(hook), options, run_metadata))
        self._hook_has_stopped = context.stop_requested
        return result

    def close(self, has_failed: bool = False) -> None:
        with contextlib.closing(self._session):
            if not self._was_finalized:
                self.graph._unsafe_unfinalize()
            try:
                for hook in () if has_failed else self._hooks:
                    hook.end(self._session)
            finally:
                self._coord.request_stop()
                self._coord.join(stop_grace_period_secs=self._grace, ignore_live_threads=True)

    def __enter__(self) -> "MonitoredSession":
        return self

    def __exit__(self, kind: Any, error: Any, frames: Any) -> bool:
        is_clean = error is None or isinstance(error, END_OF_INPUT)
        self.close(not is_clean)
        return is_clean


@export("train.")
def SingularMonitoredSession(hooks: Any = None, scaffold: Any = None, master: str = "", config: Any = None,
                             checkpoint_dir: Any = None, stop_grace_period_secs: float = 120) -> MonitoredSession:
    return MonitoredSession(ChiefSessionCreator(scaffold, master, config, checkpoint_dir), hooks,
                            stop_grace_period_secs)


@export("train.")
def MonitoredTrainingSession(master: str = "", is_chief: bool = True, checkpoint_dir: Any = None,
                             scaffold: Any = None, hooks: Any = None, chief_only_hooks: Any = None,
                             save_checkpoint_secs: Optional[float] = 600, save_summaries_steps: Optional[int] = 100,
                             save_summaries_secs: Optional[float] = None, config: Any = None,
                             stop_grace_period_secs: float = 120, log_step_count_steps: Any = 100,
                             max_wait_secs: float = 7200, save_checkpoint_steps: Optional[int] = None,
                             summary_dir: Any = None) -> MonitoredSession:
    _require_chief(is_chief)
    scaffold = scaffold or Scaffold()
    own = list(chief_only_hooks or ())
    if (summary_dir or checkpoint_dir) and (save_summaries_steps or save_summaries_secs):
        own.append(SummarySaverHook(None if save_summaries_secs else save_summaries_steps, save_summaries_secs,
                                    summary_dir or checkpoint_dir, scaffold=scaffold))
    if checkpoint_dir and (save_checkpoint_secs or save_checkpoint_steps):
        own.append(CheckpointSaverHook(checkpoint_dir, None if save_checkpoint_steps else save_checkpoint_secs,
                                       save_checkpoint_steps, scaffold=scaffold))
    return SingularMonitoredSession(own + list(hooks or ()), scaffold, master, config, checkpoint_dir,
                                    stop_grace_period_secs)


@export("train.")
class Supervisor:
    """It saves once, at the start. A thread that saved on a timer would hide every deadlock."""

    USE_DEFAULT = 0

    def __init__(self, graph: Any = None, *, is_chief: bool = True, init_op: Any = None, init_feed_dict: Any = None,
                 local_init_op: Any = None, logdir: Any = None, summary_op: Any = None, saver: Any = None,
                 global_step: Any = None, save_model_secs: float = 600, stop_grace_secs: float = 120,
                 checkpoint_basename: str = "model.ckpt", summary_writer: Any = None, init_fn: Any = None,
                 **timing: Any) -> None:
        _require_chief(is_chief)
        self.graph = graph or graphs.get_default_graph()
        with self.graph.as_default():
            self._scaffold = Scaffold(init_op or None, init_feed_dict, init_fn and (lambda _, sess: init_fn(sess)),
                                      None, local_init_op or None, None if summary_op == 0 else summary_op,
                                      saver or None).finalize()
            self.global_step = variables.get_global_step() if global_step in (None, 0) else global_step
        self.is_chief, self.coord, self.saver = is_chief, Coordinator(), self._scaffold.saver
        self.init_op, self.summary_op = self._scaffold.init_op, self._scaffold.summary_op
        self.save_path = logdir and os.path.join(logdir, checkpoint_basename)
        self.summary_writer = summary_writer or (logdir and summaries.FileWriter(logdir, self.graph))
        self._logdir, self._saves, self._grace = logdir, bool(logdir and save_model_secs), stop_grace_secs
        self.should_stop, self.request_stop = self.coord.should_stop, self.coord.request_stop
        self.stop_on_exception, self.wait_for_stop = self.coord.stop_on_exception, self.coord.wait_for_stop

    def prepare_or_wait_for_session(self, master: str = "", config: Any = None, wait_for_checkpoint: bool = False,
                                    max_wait_secs: float = 7200, start_standard_services: bool = True) -> Any:
        self.coord.clear_stop()
        with self.graph.as_default():
            session = ChiefSessionCreator(self._scaffold, master, config, self._logdir).create_session()
        if start_standard_services:
            if self._saves:
                self.saver.save(session, self.save_path, self.global_step)
            self.start_queue_runners(session)
        return session

    @contextlib.contextmanager
    def managed_session(self, master: str = "", config: Any = None,
                        start_standard_services: bool = True) -> Iterator[Any]:
        session = self.prepare_or_wait_for_session(master, config, start_standard_services=start_standard_services)
        with contextlib.closing(session):
            try:
                yield session
            except Exception as error:
                self.request_stop(error)
            finally:
                self.stop()

    def start_queue_runners(self, sess: Any, queue_runners: Any = None) -> list[Any]:
        if queue_runners is None:
            return start_queue_runners(sess, self.coord)
        return [thread for runner in queue_runners for thread in runner.create_threads(sess, self.coord, True, True)]

    def loop(self, timer_interval_secs: Optional[float], target: Any, args: Any = None, kwargs: Any = None) -> Any:
        return LooperThread.loop(self.coord, timer_interval_secs, target, args, kwargs)

    def summary_computed(self, sess: Any, summary: Any, global_step: Any = None) -> None:
        if global_step is None and self.global_step is not None:
            global_step = variables.global_step(sess, self.global_step)
        self.summary_writer.add_summary(summary, global_step)

    def stop(self, threads: Any = None, close_summary_writer: bool = True, ignore_live_threads: bool = False) -> None:
        self.request_stop()
        self.coord.join(threads, self._grace, ignore_live_threads)
