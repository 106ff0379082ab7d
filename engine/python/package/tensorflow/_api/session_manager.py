"""Makes a session that is ready to run, from a checkpoint or by initialising."""
import math
import time
from typing import Any

from _flowstep import ErrorCode
from tensorflow._api import checkpoint_state, errors, graphs
from tensorflow._api.exports import Name, export
from tensorflow._api.scaffold import Scaffold
from tensorflow._api.sessions import Session


def require_chief(is_chief: bool) -> None:
    if not is_chief:
        raise NotImplementedError("is_chief=False needs distributed sessions, which Flowstep leaves out: it runs "
                                  "graphs in one process.")


@export("train.")
class SessionManager:
    def __init__(self, local_init_op: Any = None, ready_op: Any = None, ready_for_local_init_op: Any = None,
                 graph: Any = None, recovery_wait_secs: float = 30, local_init_run_options: Any = None) -> None:
        if ready_for_local_init_op is not None and local_init_op is None:
            raise ValueError("A ready_for_local_init_op needs a local_init_op.")
        self._local_init_op, self._local_init_run_options = local_init_op, local_init_run_options
        self._ready_op, self._ready_for_local_init_op = ready_op, ready_for_local_init_op
        self._graph, self._recovery_wait_secs = graph or graphs.get_default_graph(), recovery_wait_secs

    def _restored(self, session: Session, saver: Any, folder: Any, path: Name, patience: float) -> bool:
        if folder and path:
            raise ValueError("Give checkpoint_dir or checkpoint_filename_with_path, not both.")
        if not saver or not (folder or path):
            return False
        if path:
            saver.restore(session, path)
            return True
        while not (state := checkpoint_state.get_checkpoint_state(folder)) and patience > 0:
            time.sleep(self._recovery_wait_secs)
            patience -= self._recovery_wait_secs
        if state:
            saver.restore(session, state.model_checkpoint_path)
            saver.recover_last_checkpoints(state.all_model_checkpoint_paths)
        return bool(state)

    def _finish(self, session: Session) -> Name:
        """Runs the local_init_op if it can. Tells what is lacking, if anything."""
        if self._local_init_op is not None:
            if lack := _lack_of(session, self._ready_for_local_init_op):
                return f"The model is not ready for its local_init_op. {lack}"
            session.run(self._local_init_op, options=self._local_init_run_options)
        return (lack := _lack_of(session, self._ready_op)) and f"The model is not ready to run. {lack}"

    def prepare_session(self, master: str, init_op: Any = None, saver: Any = None, checkpoint_dir: Any = None,
                        checkpoint_filename_with_path: Name = None, wait_for_checkpoint: bool = False,
                        max_wait_secs: float = 7200, config: Any = None, init_feed_dict: Any = None,
                        init_fn: Any = None) -> Session:
        session = Session(master, self._graph, config)
        if not self._restored(session, saver, checkpoint_dir, checkpoint_filename_with_path,
                              max_wait_secs * wait_for_checkpoint):
            if init_op is None and not init_fn and self._local_init_op is None:
                raise RuntimeError("There is no checkpoint to restore, and no init_op, init_fn or local_init_op.")
            if init_op is not None:
                session.run(init_op, init_feed_dict)
            if init_fn:
                init_fn(session)
        if lack := self._finish(session):
            raise RuntimeError(lack)
        return session

    def recover_session(self, master: str, saver: Any = None, checkpoint_dir: Any = None,
                        checkpoint_filename_with_path: Name = None, wait_for_checkpoint: bool = False,
                        max_wait_secs: float = 7200, config: Any = None) -> tuple[Session, bool]:
        session = Session(master, self._graph, config)
        is_restored = self._restored(session, saver, checkpoint_dir, checkpoint_filename_with_path,
                                     max_wait_secs * wait_for_checkpoint)
        return session, not self._finish(session) and is_restored

    def wait_for_session(self, master: str, config: Any = None, max_wait_secs: float = math.inf) -> Session:
        """In one process no chief can fill a new session, so one that is not ready at once never will be."""
        session = Session(master, self._graph, config)
        if lack := self._finish(session):
            session.close()
            raise errors.BY_CODE[ErrorCode.DEADLINE_EXCEEDED](None, None, lack)
        return session


def _lack_of(session: Session, ready_op: Any) -> Name:
    """The op gives the names of the variables that have no value, or fails on reading one."""
    try:
        names = None if ready_op is None else session.run(ready_op)
    except errors.BY_CODE[ErrorCode.FAILED_PRECONDITION] as error:
        if "uninitialized" not in error.message:
            raise
        return error.message
    if names is None or names.dtype == "int32" or not names.size:
        return None
    return "These variables have no value: " + ", ".join(name.decode() for name in names)


@export("train.")
class SessionCreator:
    def create_session(self) -> Session:
        raise NotImplementedError("A subclass of SessionCreator must define create_session.")


@export("train.")
class ChiefSessionCreator(SessionCreator):
    def __init__(self, scaffold: Any = None, master: str = "", config: Any = None, checkpoint_dir: Any = None,
                 checkpoint_filename_with_path: Name = None) -> None:
        self._scaffold, self._master, self._config = scaffold or Scaffold(), master, config
        self._folder, self._checkpoint = checkpoint_dir, checkpoint_filename_with_path
        self._graph: Any = None

    def create_session(self) -> Session:
        # A session that replaces a failed one may be made while another graph is the default.
        self._graph = self._graph or graphs.get_default_graph()
        scaffold = self._scaffold
        with self._graph.as_default():
            scaffold.finalize()
        manager = SessionManager(scaffold.local_init_op, scaffold.ready_op, scaffold.ready_for_local_init_op,
                                 self._graph)
        return manager.prepare_session(self._master, scaffold.init_op, scaffold.saver, self._folder, self._checkpoint,
                                       config=self._config, init_feed_dict=scaffold.init_feed_dict,
                                       init_fn=scaffold.init_fn)
