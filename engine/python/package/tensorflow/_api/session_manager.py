"""Makes a session that is ready to run, from a checkpoint or by initialising."""
import time
from typing import Any

from tensorflow._api import checkpoint_state, errors, graphs
from tensorflow._api.exports import SYMBOLS, Name, export
from tensorflow._api.scaffold import Scaffold
from tensorflow._api.sessions import Session


def require_chief(is_chief: bool) -> None:
    if not is_chief:
        raise NotImplementedError("is_chief=False needs distributed sessions, which Flowstep leaves out: it runs "
                                  "graphs in one process.")


class SessionManager:
    def __init__(self, local_init_op: Any, ready_op: Any, ready_for_local_init_op: Any, graph: Any,
                 recovery_wait_secs: float = 30, local_init_run_options: Any = None) -> None:
        if ready_for_local_init_op is not None and local_init_op is None:
            raise ValueError("A ready_for_local_init_op needs a local_init_op.")
        self._local_init_op, self._local_init_run_options = local_init_op, local_init_run_options
        self._ready_op, self._ready_for_local_init_op = ready_op, ready_for_local_init_op
        self._graph, self._recovery_wait_secs = graph, recovery_wait_secs

    def prepare_session(self, master: str, init_op: Any = None, saver: Any = None, checkpoint_dir: Any = None,
                        checkpoint_filename_with_path: Name = None, wait_for_checkpoint: bool = False,
                        max_wait_secs: float = 7200, config: Any = None, init_feed_dict: Any = None,
                        init_fn: Any = None) -> Session:
        if checkpoint_dir and checkpoint_filename_with_path:
            raise ValueError("Give checkpoint_dir or checkpoint_filename_with_path, not both.")
        session = Session(master, self._graph, config)
        patience = max_wait_secs if wait_for_checkpoint else 0
        if saver and checkpoint_filename_with_path:
            saver.restore(session, checkpoint_filename_with_path)
        elif saver and checkpoint_dir and (state := self._state_in(checkpoint_dir, patience)):
            saver.restore(session, state.model_checkpoint_path)
            saver.recover_last_checkpoints(state.all_model_checkpoint_paths)
        elif init_op is None and not init_fn and self._local_init_op is None:
            raise RuntimeError("There is no checkpoint to restore, and no init_op, init_fn or local_init_op.")
        else:
            if init_op is not None:
                session.run(init_op, init_feed_dict)
            if init_fn:
                init_fn(session)
        if self._local_init_op is not None:
            _require_ready(session, self._ready_for_local_init_op, "for its local_init_op")
            session.run(self._local_init_op, options=self._local_init_run_options)
        _require_ready(session, self._ready_op, "to run")
        return session

    def _state_in(self, folder: Any, patience: float) -> Any:
        while not (state := checkpoint_state.get_checkpoint_state(folder)) and patience > 0:
            time.sleep(self._recovery_wait_secs)
            patience -= self._recovery_wait_secs
        return state


def _require_ready(session: Session, ready_op: Any, purpose: str) -> None:
    """The op gives the names of the variables that have no value, or fails on reading one."""
    try:
        names = None if ready_op is None else session.run(ready_op)
    except errors.OpError as error:
        if error.error_code != SYMBOLS["errors.FAILED_PRECONDITION"] or "uninitialized" not in error.message:
            raise
        raise RuntimeError(f"The model is not ready {purpose}. {error.message}") from None
    if names is not None and names.dtype != "int32" and names.size:
        raise RuntimeError(f"The model is not ready {purpose}. These variables have no value: "
                           + ", ".join(name.decode() for name in names))


@export("train.")
class ChiefSessionCreator:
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
