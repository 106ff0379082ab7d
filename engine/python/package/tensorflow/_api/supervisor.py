"""The helper for training that came before monitored sessions."""
import contextlib
import math
import os
import time
from typing import Any, Callable, Iterator, Optional

from tensorflow._api import control_flow, graph_files, graphs, lookup, messages, meta_export, summaries, variables
from tensorflow._api.coordinator import Coordinator, LooperThread
from tensorflow._api.events_files import FileWriter, log_session
from tensorflow._api.exports import export
from tensorflow._api.graph_collections import GraphKeys
from tensorflow._api.saver import Saver
from tensorflow._api.scaffold import collected_or_made
from tensorflow._api.session_manager import SessionManager, require_chief

USE_DEFAULT: Any = 0


def _chosen(given: Any, key: str, make: Any) -> Any:
    return collected_or_made(key, make) if given is USE_DEFAULT else given


def _step_by_name() -> Any:
    with contextlib.suppress(KeyError):
        step = graphs.get_default_graph().get_tensor_by_name("global_step:0")
        return step if step.dtype.base_dtype.name in ("int32", "int64") else None
    return None


class _Service(LooperThread):
    """Does one of a Supervisor's jobs on a timer."""

    _is_housekeeping = True

    def __init__(self, name: str, coord: Coordinator, seconds: float, job: Callable[[], None],
                 waits_first: bool = False) -> None:
        super().__init__(coord, seconds, job)
        self.name, self._waits_first = name, waits_first

    def start_loop(self) -> None:
        if self._waits_first:
            self._coord.wait_for_stop(self._interval)


@export("train.")
class Supervisor:
    USE_DEFAULT = USE_DEFAULT

    def __init__(self, graph: Any = None, ready_op: Any = USE_DEFAULT, ready_for_local_init_op: Any = USE_DEFAULT,
                 is_chief: bool = True, init_op: Any = USE_DEFAULT, init_feed_dict: Any = None,
                 local_init_op: Any = USE_DEFAULT, logdir: Any = None, summary_op: Any = USE_DEFAULT,
                 saver: Any = USE_DEFAULT, global_step: Any = USE_DEFAULT, save_summaries_secs: float = 120,
                 save_model_secs: float = 600, recovery_wait_secs: float = 30, stop_grace_secs: float = 120,
                 checkpoint_basename: str = "model.ckpt", session_manager: Any = None,
                 summary_writer: Any = USE_DEFAULT, init_fn: Any = None, local_init_run_options: Any = None) -> None:
        require_chief(is_chief)
        self._graph = graph or graphs.get_default_graph()
        with self._graph.as_default():
            self.ready_op = _chosen(ready_op, GraphKeys.READY_OP, variables.report_uninitialized_variables)
            self.ready_for_local_init_op = _chosen(ready_for_local_init_op, GraphKeys.READY_FOR_LOCAL_INIT_OP,
                                                   lambda: None)
            self.init_op = _chosen(init_op, GraphKeys.INIT_OP, variables.global_variables_initializer)
            local_init_op = _chosen(local_init_op, GraphKeys.LOCAL_INIT_OP, lambda: control_flow.group(
                variables.local_variables_initializer(), lookup.tables_initializer()))
            self.saver = _chosen(saver, GraphKeys.SAVERS, lambda: Saver() if variables.global_variables() else None)
            self.summary_op = _chosen(summary_op, GraphKeys.SUMMARY_OP, summaries.merge_all)
            self.global_step = _chosen(global_step, GraphKeys.GLOBAL_STEP, _step_by_name)
        self.is_chief, self.init_feed_dict, self._init_fn = is_chief, init_feed_dict, init_fn
        self.save_summaries_secs, self.save_model_secs = save_summaries_secs, save_model_secs
        self._logdir, self.save_path = logdir, os.path.join(logdir, checkpoint_basename) if logdir else None
        if summary_writer is USE_DEFAULT:
            summary_writer = FileWriter(logdir) if logdir else None
        self.summary_writer, self._has_written_graph = summary_writer, False
        self.coord, self._grace = Coordinator(), stop_grace_secs
        self.session_manager = session_manager or SessionManager(
            local_init_op, self.ready_op, self.ready_for_local_init_op, self._graph, recovery_wait_secs,
            local_init_run_options)
        self._graph.finalize()

    def prepare_or_wait_for_session(self, master: str = "", config: Any = None, wait_for_checkpoint: bool = False,
                                    max_wait_secs: float = 7200, start_standard_services: bool = True) -> Any:
        self.coord.clear_stop()
        if self.summary_writer:
            self.summary_writer.reopen()
        session = self.session_manager.prepare_session(
            master, init_op=self.init_op, saver=self.saver, checkpoint_dir=self._logdir,
            wait_for_checkpoint=wait_for_checkpoint, max_wait_secs=max_wait_secs, config=config,
            init_feed_dict=self.init_feed_dict, init_fn=self._init_fn)
        self._write_graph()
        if start_standard_services:
            self.start_standard_services(session)
            self.start_queue_runners(session)
        return session

    def _write_graph(self) -> None:
        if self._logdir:
            graph_files.write_graph(self._graph.as_graph_def(add_shapes=True), self._logdir, "graph.pbtxt")
        if self.summary_writer and not self._has_written_graph:
            self.summary_writer.add_graph(self._graph)
            self.summary_writer.add_meta_graph(
                meta_export.export_meta_graph(saver_def=self.saver and self.saver.saver_def, graph=self._graph))
            self._has_written_graph = True

    def start_standard_services(self, sess: Any) -> Optional[list[LooperThread]]:
        if not self._logdir:
            return None
        services: list[_Service] = []
        if self.summary_writer and self.global_step is not None:
            log_session(self.summary_writer, "START", variables.global_step(sess, self.global_step))
        if self.summary_writer and self.save_summaries_secs:
            if self.summary_op is not None:
                services.append(_Service("summaries", self.coord, self.save_summaries_secs,
                                         lambda: self.summary_computed(sess, sess.run(self.summary_op))))
            if self.global_step is not None:
                services.append(_Service("step-counter", self.coord, self.save_summaries_secs,
                                         self._step_counter(sess), waits_first=True))
        if self.saver and self.save_model_secs:
            # TensorFlow's thread makes this save at once. Here it could not be sure of a turn before a short
            # program ends.
            with self.coord.stop_on_exception():
                self._save(sess)
            services.append(_Service("saver", self.coord, self.save_model_secs, lambda: self._save(sess),
                                     waits_first=True))
        for service in services:
            service.start()
        return list(services)

    def _save(self, session: Any) -> None:
        self.saver.save(session, self.save_path, global_step=self.global_step)
        if self.summary_writer and self.global_step is not None:
            log_session(self.summary_writer, "CHECKPOINT", variables.global_step(session, self.global_step),
                        self.save_path)

    def _step_counter(self, session: Any) -> Callable[[], None]:
        last_time, last_step = time.time(), variables.global_step(session, self.global_step)

        def write_rate() -> None:
            nonlocal last_time, last_step
            now, step = time.time(), variables.global_step(session, self.global_step)
            summary = messages.message_class("Summary")()
            summary.value.add(tag=f"{self.global_step.op.name}/sec",
                              simple_value=(step - last_step) / (now - last_time) if now > last_time else math.inf)
            self.summary_writer.add_summary(summary, step)
            last_time, last_step = now, step

        return write_rate

    @contextlib.contextmanager
    def managed_session(self, master: str = "", config: Any = None, start_standard_services: bool = True,
                        close_summary_writer: bool = True) -> Iterator[Any]:
        with contextlib.ExitStack() as afterwards:
            try:
                yield afterwards.enter_context(contextlib.closing(
                    self.prepare_or_wait_for_session(master, config, start_standard_services=start_standard_services)))
            except Exception as error:
                self.request_stop(error)
            finally:
                self.stop(close_summary_writer=close_summary_writer)

    def start_queue_runners(self, sess: Any, queue_runners: Any = None) -> list[Any]:
        runners = self._graph.get_collection(GraphKeys.QUEUE_RUNNERS) if queue_runners is None else queue_runners
        return [thread for runner in runners
                for thread in runner.create_threads(sess, coord=self.coord, daemon=True, start=True)]

    def loop(self, timer_interval_secs: Optional[float], target: Any, args: Any = None, kwargs: Any = None) -> Any:
        return LooperThread.loop(self.coord, timer_interval_secs, target, args, kwargs)

    def summary_computed(self, sess: Any, summary: Any, global_step: Any = None) -> None:
        if not self.summary_writer:
            raise RuntimeError("A Supervisor needs a logdir or a summary_writer to write summaries.")
        if global_step is None and self.global_step is not None:
            global_step = variables.global_step(sess, self.global_step)
        self.summary_writer.add_summary(summary, global_step)

    def should_stop(self) -> bool:
        return self.coord.should_stop()

    def request_stop(self, ex: Any = None) -> None:
        self.coord.request_stop(ex)

    def stop_on_exception(self) -> Any:
        return self.coord.stop_on_exception()

    def wait_for_stop(self) -> None:
        self.coord.wait_for_stop()

    def stop(self, threads: Any = None, close_summary_writer: bool = True, ignore_live_threads: bool = False) -> None:
        self.coord.request_stop()
        try:
            self.coord.join(threads, self._grace, ignore_live_threads)
        finally:
            if close_summary_writer and self.summary_writer:
                log_session(self.summary_writer, "STOP")
                self.summary_writer.close()
                self._has_written_graph = False
