"""The ops that every training session needs, and the making of one that is ready to run."""
from typing import Any

import _flowstep as native
from tensorflow._api import checkpoints, graphs, lookup, summaries, variables
from tensorflow._api.exports import Name, export
from tensorflow._api.graph_collections import GraphKeys, add_to_collection, get_collection
from tensorflow._api.saver import Saver
from tensorflow._api.sessions import Session


def _shared(given: Any, key: str, make: Any) -> Any:
    """The given op, or the one that an earlier session of this graph used, or a new one."""
    if given is not None:
        return given
    if not get_collection(key) and (made := make()) is not None:
        add_to_collection(key, made)
    return next(iter(get_collection(key)), None)


@export("train.")
class Scaffold:
    def __init__(self, init_op: Any = None, init_feed_dict: Any = None, init_fn: Any = None, ready_op: Any = None,
                 local_init_op: Any = None, summary_op: Any = None, saver: Any = None) -> None:
        self.init_op, self.init_feed_dict, self.init_fn, self.ready_op = init_op, init_feed_dict, init_fn, ready_op
        self.local_init_op, self.summary_op, self.saver = local_init_op, summary_op, saver

    def finalize(self) -> "Scaffold":
        self.init_op = _shared(self.init_op, GraphKeys.INIT_OP, variables.global_variables_initializer)
        self.local_init_op = _shared(self.local_init_op, GraphKeys.LOCAL_INIT_OP, lambda: native.group(
            [variables.local_variables_initializer(), lookup.tables_initializer()], None))
        self.summary_op = _shared(self.summary_op, GraphKeys.SUMMARY_OP, summaries.merge_all)
        self.saver = _shared(self.saver, GraphKeys.SAVERS, lambda: Saver(allow_empty=True))
        graphs.get_default_graph().finalize()
        return self


@export("train.")
class ChiefSessionCreator:
    def __init__(self, scaffold: Any = None, master: str = "", config: Any = None, checkpoint_dir: Any = None,
                 checkpoint_filename_with_path: Name = None) -> None:
        self._scaffold, self._master, self._config = scaffold or Scaffold(), master, config
        self._folder, self._checkpoint = checkpoint_dir, checkpoint_filename_with_path

    def create_session(self) -> Session:
        scaffold = self._scaffold.finalize()
        session = Session(self._master, config=self._config)
        state = self._folder and checkpoints.get_checkpoint_state(self._folder)
        if self._checkpoint:
            scaffold.saver.restore(session, self._checkpoint)
        elif state:
            scaffold.saver.restore(session, state.model_checkpoint_path)
            scaffold.saver.recover_last_checkpoints(state.all_model_checkpoint_paths)
        else:
            session.run(scaffold.init_op, scaffold.init_feed_dict)
            if scaffold.init_fn:
                scaffold.init_fn(scaffold, session)
        session.run(scaffold.local_init_op)
        return session
