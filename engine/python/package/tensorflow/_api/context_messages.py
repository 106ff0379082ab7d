"""The messages from which TensorFlow rebuilds a graph's branches and loops, to differentiate them."""
from typing import Any

from tensorflow._api import graphs
from tensorflow._api.scoped_names import rename_all, with_scope


def built_in(graph: Any) -> dict[str, list[Any]]:
    return {}


def imported(context: Any, prefix: str) -> Any:
    """The message of a context whose nodes were just imported. It is kept so that it can be written again."""
    context = rename_all(context, with_scope, prefix)
    _follow_frames(context)
    return context


def _follow_frames(context: Any) -> None:
    """A loop must be named as its frame, which got another name if that was taken."""
    for name in getattr(context, "loop_enter_names", ())[:1]:
        context.context_name = graphs.get_default_graph().get_tensor_by_name(name).op.get_attr("frame_name")
    for nested in context.nested_contexts:
        _follow_frames(getattr(nested, nested.WhichOneof("ctxt")))
