"""GraphDefs: importing, writing and freezing them."""
import os
from typing import Any

import _flowstep as native
from tensorflow._api import graphs, messages
from tensorflow._api.exports import Name, export


@export(". graph_util.")
def import_graph_def(graph_def: Any, input_map: Any = None, return_elements: Any = None, name: Name = None,
                     op_dict: Any = None, producer_op_list: Any = None) -> Any:
    if not hasattr(graph_def, "node"):
        raise TypeError(f"graph_def must be a GraphDef, not {type(graph_def).__name__}.")
    wanted = [each.decode() if isinstance(each, bytes) else each for each in return_elements or ()]
    with graphs.NameScope(name, "import", (input_map or {}).values()) as prefix:
        ops = native.import_graph(graphs.get_default_graph(), messages.serialized(graph_def),
                                  (prefix, input_map or {}, wanted))
    found = [op.outputs[int(each.partition(":")[2])] if ":" in each else op for each, op in zip(wanted, ops)]
    return None if return_elements is None else found


@export("train. io.")
def write_graph(graph_or_graph_def: Any, logdir: Any, name: str, as_text: bool = True) -> str:
    is_graph = isinstance(graph_or_graph_def, graphs.Graph)
    definition = graph_or_graph_def.as_graph_def() if is_graph else graph_or_graph_def
    os.makedirs(logdir or ".", exist_ok=True)
    path = os.path.join(logdir, name)
    native.replace_file(path, str(definition) if as_text else messages.serialized(definition))
    return path


@export("graph_util.")
def extract_sub_graph(graph_def: Any, dest_nodes: Any) -> Any:
    return messages.parse("GraphDef", native.extract_sub_graph(messages.serialized(graph_def), dest_nodes))


@export("graph_util.")
def convert_variables_to_constants(sess: Any, input_graph_def: Any, output_node_names: Any,
                                   variable_names_whitelist: Any = None,
                                   variable_names_blacklist: Any = None) -> Any:
    needed = extract_sub_graph(input_graph_def, output_node_names)
    reads = {node.name: node.name + ("/Read/ReadVariableOp:0" if node.op == "VarHandleOp" else ":0")
             for node in needed.node if node.op in ("Variable", "VariableV2", "VarHandleOp")
             and (variable_names_whitelist is None or node.name in variable_names_whitelist)
             and node.name not in (variable_names_blacklist or ())}
    return messages.parse("GraphDef", native.freeze_variables(messages.serialized(needed), sess.run(reads)))
