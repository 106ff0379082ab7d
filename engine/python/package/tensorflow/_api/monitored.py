"""Sessions that initialise the variables, start the runners, call hooks and stop it all."""
import contextlib
import inspect
from typing import Any, Optional

from tensorflow._api import errors, graphs, hooks, logs, messages, settings, variables
from tensorflow._api.coordinator import Coordinator
from tensorflow._api.exports import SYMBOLS, Name, export
from tensorflow._api.runners import start_queue_runners
from tensorflow._api.scaffold import Scaffold
from tensorflow._api.session_manager import ChiefSessionCreator, require_chief
from tensorflow._api.step_hooks import STEP_READS, CheckpointSaverHook, StepCounterHook, SummarySaverHook

END_OF_INPUT = errors.OutOfRangeError, StopIteration
LOST_WORKER = SYMBOLS["errors.AbortedError"], SYMBOLS["errors.UnavailableError"]
MERGED_OPTIONS = ("inter_op_thread_pool output_partition_graphs report_tensor_allocations_upon_oom timeout_in_ms "
                  "trace_level").split()
USE_DEFAULT: Any = object()


class Wrapping:
    """One of the sessions that TensorFlow puts around the plain one. Programs go through them by `_sess`, as a
    Saver takes only the plain session."""

    def __init__(self, owner: "HookedSession", depth: int) -> None:
        self._owner, self._depth = owner, depth

    @property
    def _sess(self) -> Any:
        return Wrapping(self._owner, self._depth - 1) if self._depth > 1 else self._owner.raw_session()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._owner, name)


class HookedSession:
    """What the two kinds of monitored session share."""

    _recovers_from: tuple[type[Exception], ...] = ()  # Errors after which it starts afresh.

    def __init__(self, session_creator: Any, hooks: Any, stop_grace_period_secs: float) -> None:
        self._graph = graphs.get_default_graph()
        self._hooks, self._grace, self._was_finalized = hooks or [], stop_grace_period_secs, self._graph.finalized
        for hook in self._hooks:
            hook.begin()
        self._step_reads = self._graph.get_collection(STEP_READS)
        self._step = self._step_reads and variables.get_global_step()
        self._creator = session_creator or ChiefSessionCreator()
        self._session: Any = None
        self._start()

    def _start(self) -> None:
        while True:
            try:
                self._session = self._creator.create_session()
                self._coord, self._hook_has_stopped = Coordinator(()), False
                start_queue_runners(self._session, self._coord)
                for hook in self._hooks:
                    hook.after_create_session(self._session, self._coord)
                return
            except self._recovers_from as error:
                logs.get_logger().info("The session could not start, and tries again. %s", error)

    def _stop(self) -> None:
        with contextlib.closing(self._session), contextlib.suppress(*self._recovers_from):
            self._coord.request_stop()
            self._coord.join(stop_grace_period_secs=self._grace, ignore_live_threads=True)

    def _restart(self, error: Exception) -> None:
        logs.get_logger().info("The session starts afresh. %s", error)
        self._stop()
        self._start()

    @property
    def graph(self) -> Any:
        return self._session and self._session.graph

    def raw_session(self) -> Any:
        return self._session

    _tf_sess = raw_session

    @property
    def _sess(self) -> Optional[Wrapping]:
        """There is a wrapping for the hooks, one for the threads, and one for starting afresh."""
        return self._session and Wrapping(self, 3 if self._recovers_from else 2)

    def should_stop(self) -> bool:
        if self._session is None:
            return True
        try:
            self._coord.raise_requested_exception()
        except self._recovers_from as error:
            self._restart(error)
        except Exception:
            if not self._recovers_from:
                raise
        return self._hook_has_stopped or self._coord.should_stop()

    def run(self, fetches: Any, feed_dict: Any = None, options: Any = None, run_metadata: Any = None) -> Any:
        return self._recovering(lambda: self._run_once(fetches, feed_dict, options, run_metadata))

    class StepContext:
        def __init__(self, session: Any, run_with_hooks_fn: Any) -> None:
            self.session, self.run_with_hooks = session, run_with_hooks_fn

        def request_stop(self) -> None:
            raise StopIteration("The step function has asked to stop.")

    def run_step_fn(self, step_fn: Any) -> Any:
        if list(inspect.signature(step_fn).parameters) != ["step_context"]:
            raise ValueError("A step function takes one argument, which is named step_context.")
        return self._recovering(lambda: step_fn(self.StepContext(self._session, self._run_once)))

    def _recovering(self, work: Any) -> Any:
        if self._session is None:
            raise AttributeError("The session is closed, so it cannot run.")
        while True:
            try:
                return work()
            except self._recovers_from as error:
                self._restart(error)

    def _run_once(self, fetches: Any, feed_dict: Any = None, options: Any = None, run_metadata: Any = None) -> Any:
        options = options or settings.RunOptions()
        run_metadata = run_metadata or messages.message_class("RunMetadata")()
        if self._hook_has_stopped:
            raise RuntimeError("A hook has asked to stop, so the session runs no more. Test should_stop() first.")
        context = hooks.SessionRunContext(hooks.SessionRunArgs(fetches, feed_dict), self._session)
        try:
            extra, feeds = self._ask_hooks(context, dict(feed_dict or {}), options)
            # The hooks' read of the global step would race with its update, and swell a search of schedules.
            feeds.update({read: self._session.run(self._step) for read in self._step_reads})
            result, for_hooks = self._session.run((fetches, extra), feeds, options, run_metadata)
            for place, hook in enumerate(self._hooks):
                hook.after_run(context, hooks.SessionRunValues(for_hooks.get(place), options, run_metadata))
        except Exception:
            # A thread that lost its worker may have caused this. Any other error of a thread is raised on closing.
            try:
                self._coord.raise_requested_exception()
            except Exception as cause:
                if isinstance(cause, LOST_WORKER):
                    raise
            raise
        self._hook_has_stopped = context.stop_requested
        return result

    def _ask_hooks(self, context: Any, feeds: dict[Any, Any], options: Any) -> tuple[dict[int, Any], dict[Any, Any]]:
        extra = {}
        for place, hook in enumerate(self._hooks):
            if (request := hook.before_run(context)) is None:
                continue
            if request.fetches is not None:
                extra[place] = request.fetches
            if twice := feeds.keys() & (request.feed_dict or {}):
                raise RuntimeError(f"{type(hook).__name__} feeds what the run or another hook feeds: {list(twice)}")
            feeds.update(request.feed_dict or {})
            for name in MERGED_OPTIONS if request.options else ():
                setattr(options, name, max(getattr(options, name), getattr(request.options, name)))
        return extra, feeds

    def close(self) -> None:
        self._close(has_failed=False)

    def _close(self, has_failed: bool) -> None:
        if self._session is None:
            raise RuntimeError("The session is closed already.")
        with contextlib.ExitStack() as afterwards:
            if not self._was_finalized:
                afterwards.callback(self._graph._unsafe_unfinalize)
            afterwards.callback(setattr, self, "_session", None)
            afterwards.callback(self._stop)
            for hook in () if has_failed else self._hooks:
                hook.end(self._session)

    def __enter__(self) -> Any:
        return self

    def __exit__(self, kind: Any, *_error: Any) -> bool:
        is_clean = kind is None or kind in END_OF_INPUT
        self._close(not is_clean)
        return is_clean


@export("train.")
class MonitoredSession(HookedSession):
    _recovers_from = LOST_WORKER

    def __init__(self, session_creator: Any = None, hooks: Any = None, stop_grace_period_secs: float = 120) -> None:
        super().__init__(session_creator, hooks, stop_grace_period_secs)


@export("train.")
class SingularMonitoredSession(HookedSession):
    def __init__(self, hooks: Any = None, scaffold: Any = None, master: str = "", config: Any = None,
                 checkpoint_dir: Any = None, stop_grace_period_secs: float = 120,
                 checkpoint_filename_with_path: Name = None) -> None:
        super().__init__(ChiefSessionCreator(scaffold, master, config, checkpoint_dir, checkpoint_filename_with_path),
                         hooks, stop_grace_period_secs)


def _interval(default: dict[str, int], **given: Any) -> Optional[dict[str, Any]]:
    """Giving either the steps or the seconds, even as None, sets the default aside. None is for never."""
    chosen = {name: value for name, value in given.items() if value is not USE_DEFAULT} or default
    return chosen if any(value and value > 0 for value in chosen.values()) else None


@export("train.")
def MonitoredTrainingSession(master: str = "", is_chief: bool = True, checkpoint_dir: Any = None,
                             scaffold: Any = None, hooks: Any = None, chief_only_hooks: Any = None,
                             save_checkpoint_secs: Optional[float] = USE_DEFAULT,
                             save_summaries_steps: Optional[int] = USE_DEFAULT,
                             save_summaries_secs: Optional[float] = USE_DEFAULT, config: Any = None,
                             stop_grace_period_secs: float = 120, log_step_count_steps: Any = 100,
                             max_wait_secs: float = 7200, save_checkpoint_steps: Optional[int] = USE_DEFAULT,
                             summary_dir: Any = None) -> MonitoredSession:
    require_chief(is_chief)
    scaffold, summary_dir = scaffold or Scaffold(), summary_dir or checkpoint_dir
    own = list(chief_only_hooks or ())
    if summary_dir and (log_step_count_steps or 0) > 0:
        own.append(StepCounterHook(log_step_count_steps, output_dir=summary_dir))
    interval = _interval({"save_steps": 100}, save_steps=save_summaries_steps, save_secs=save_summaries_secs)
    if summary_dir and interval:
        own.append(SummarySaverHook(output_dir=summary_dir, scaffold=scaffold, **interval))
    interval = _interval({"save_secs": 600}, save_steps=save_checkpoint_steps, save_secs=save_checkpoint_secs)
    if checkpoint_dir and interval:
        own.append(CheckpointSaverHook(checkpoint_dir, scaffold=scaffold, **interval))
    return MonitoredSession(ChiefSessionCreator(scaffold, master, config, checkpoint_dir), own + list(hooks or ()),
                            stop_grace_period_secs)
