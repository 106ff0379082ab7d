"""The messages from which TensorFlow rebuilds a graph's branches and loops, to differentiate them."""
from typing import Any

import _flowstep as native
from tensorflow._api import graphs, messages
from tensorflow._api.graph_collections import GraphKeys
from tensorflow._api.scoped_names import rename_all, with_scope


def built_in(graph: Any) -> dict[str, list[Any]]:
    """The outermost contexts, by the key of their collection. Each holds those that are in it."""
    collections: dict[str, list[Any]] = {}
    made: list[Any] = []
    for described in native.control_flow_contexts(graph):
        loop = described.loop
        if described.outer < 0:
            context = messages.message_class("WhileContextDef" if loop else "CondContextDef")()
            collections.setdefault(GraphKeys.WHILE_CONTEXT if loop else GraphKeys.COND_CONTEXT, []).append(context)
        else:
            nested = made[described.outer].nested_contexts.add()
            context = nested.while_ctxt if loop else nested.cond_ctxt
        context.context_name, context.pivot_name = described.name, described.pivot
        context.values_def.values.extend(described.values)
        context.values_def.external_values.update(described.external_values)
        if loop:
            context.parallel_iterations, context.back_prop = loop.parallel_iterations, loop.allows_gradients
            context.pivot_for_pred_name, context.pivot_for_body_name = loop.test_pivot, loop.body_pivot
            context.maximum_iterations_name = loop.maximum_iterations
            context.loop_enter_names[:], context.loop_exit_names[:] = loop.enters, loop.exits
        else:
            context.pred_name, context.branch = described.predicate, int(described.side)
        made.append(context)
    return collections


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
