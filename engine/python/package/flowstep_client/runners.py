"""Queue runners live in Flowstep's engine, as they do for any program. So each coordinator has a twin there."""
import functools
import itertools
import threading
from typing import Any, Callable, List, Optional

from flowstep_client import graphs, link, sessions, threads

_numbers = itertools.count()


class RunnerThread(threading.Thread):
    """Stands for a thread of the engine."""

    def __init__(self, number: int, name: str, daemon: bool) -> None:
        super().__init__(name=name, daemon=daemon)
        self.flowstep_number = number
        self._has_started = False

    def start(self) -> None:
        link.ask("start_runner", self.flowstep_number, self.daemon)
        self._has_started = True

    def join(self, timeout: Optional[float] = None) -> None:
        if not self._has_started:
            raise RuntimeError("cannot join thread before it is started")
        link.ask("join_thread", self.flowstep_number, timeout)

    def is_alive(self) -> bool:
        return self._has_started and not link.ask("join_thread", self.flowstep_number, 0)

    isAlive = is_alive


def install_runners(module: Any) -> None:
    create, errors = module.QueueRunner.create_threads, module.QueueRunner.exceptions_raised

    @functools.wraps(create)
    def create_threads(self: Any, sess: Any, coord: Any = None, daemon: bool = False, start: bool = False) -> List[Any]:
        if not (sessions.is_linked(sess) and graphs.is_plain_runner(self) and (coord is None or _has_twin(coord))):
            return create(self, sess, coord, daemon, start)
        mirror = graphs.mirror_of(sess.graph)
        mirror.update(sess.graph, self)
        numbers = [threads.new_number() for _ in range(len(self.enqueue_ops) + 1)]
        names = link.ask("create_runners", sess.flowstep_number, mirror.number_of(self),
                         coord and coord.flowstep_number, numbers)
        self.flowstep_errors = lambda: [sessions.error_of(sess.graph, *error) for error in link.ask(
            "runner_errors", mirror.number, mirror.number_of(self))]
        made = [RunnerThread(number, name, daemon) for number, name in zip(numbers, names)]
        for thread in made:
            if coord:
                coord.register_thread(thread)
            if start:
                thread.start()
        return made

    module.QueueRunner.create_threads = create_threads
    module.QueueRunner.exceptions_raised = property(
        lambda self: self.flowstep_errors() if hasattr(self, "flowstep_errors") else errors.fget(self))


def _has_twin(coordinator: Any) -> bool:
    return hasattr(coordinator, "flowstep_number") and link.is_original_process()


def install_coordinators(module: Any) -> None:
    kind = module.Coordinator
    originals = dict(vars(kind))

    def replacing(name: str) -> Callable[[Callable[..., Any]], None]:
        """The replacement is given the original method too. Without a link, only that is called."""
        def install(replacement: Callable[..., Any]) -> None:
            @functools.wraps(originals[name])
            def method(self: Any, *arguments: Any, **by_name: Any) -> Any:
                if not (link.is_usable() and (_has_twin(self) or name == "__init__")):
                    return originals[name](self, *arguments, **by_name)
                return replacement(self, functools.partial(originals[name], self), *arguments, **by_name)
            setattr(kind, name, method)
        return install

    def catch_up(self: Any, timeout: Optional[float] = 0) -> None:
        """A runner may have stopped the twin, and a signal handler the coordinator alone."""
        is_stopped = self._stop_event.is_set()
        stop = link.ask("wait_for_stop", self.flowstep_number, timeout, is_stopped)
        if stop is not None and not is_stopped:
            try:
                if stop:
                    raise sessions.error_of(graphs.graph_numbered(stop[0]), *stop[1:])
            except Exception as error:
                return originals["request_stop"](self, error)
            originals["request_stop"](self)

    @replacing("__init__")
    def start(self: Any, original: Any, *arguments: Any, **by_name: Any) -> None:
        original(*arguments, **by_name)
        self.flowstep_number = next(_numbers)
        link.ask("create_coordinator", self.flowstep_number,
                 [each.__name__ for each in self._clean_stop_exception_types])

    @replacing("request_stop")
    def request_stop(self: Any, original: Any, ex: Any = None) -> None:
        catch_up(self)
        original(ex)
        link.ask("request_stop", self.flowstep_number, self._exc_info_to_raise and self._exc_info_to_raise[0].__name__)

    @replacing("clear_stop")
    def clear_stop(self: Any, original: Any) -> None:
        original()
        link.ask("clear_stop", self.flowstep_number)

    @replacing("wait_for_stop")
    def wait_for_stop(self: Any, original: Any, timeout: Optional[float] = None) -> bool:
        catch_up(self, timeout)
        return original(0)

    @replacing("join")
    def join(self: Any, original: Any, threads: Any = None, stop_grace_period_secs: float = 120,
             ignore_live_threads: bool = False) -> None:
        everyone = [*self._registered_threads, *(threads or ())]
        linked = [thread for thread in everyone if hasattr(thread, "flowstep_number")]
        catch_up(self)
        alive = link.ask("join_threads", self.flowstep_number, [thread.flowstep_number for thread in linked],
                         stop_grace_period_secs)
        for thread in linked:
            if thread.flowstep_number not in alive and thread.ident is not None:
                thread.join()  # Its real thread ends a moment after its logical one.
        catch_up(self)
        original(threads, 0 if alive else stop_grace_period_secs, ignore_live_threads)

    for name in "should_stop", "raise_requested_exception":
        @replacing(name)
        def after_catching_up(self: Any, original: Any) -> Any:
            catch_up(self)
            return original()
