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
    for name, outer, pivot, predicate, side, loop, values, external_values in native.control_flow_contexts(graph):
        if outer < 0:
            context = messages.message_class("WhileContextDef" if loop else "CondContextDef")()
            collections.setdefault(GraphKeys.WHILE_CONTEXT if loop else GraphKeys.COND_CONTEXT, []).append(context)
        else:
            nested = made[outer].nested_contexts.add()
            context = nested.while_ctxt if loop else nested.cond_ctxt
        context.context_name, context.pivot_name = name, pivot
        context.values_def.values.extend(values)
        context.values_def.external_values.update(external_values)
        if loop:
            (context.parallel_iterations, context.back_prop, context.pivot_for_pred_name, context.pivot_for_body_name,
             context.maximum_iterations_name, context.loop_enter_names[:], context.loop_exit_names[:]) = loop
        else:
            context.pred_name, context.branch = predicate, int(side)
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
