"""GraphDefs: importing, writing and freezing them."""
import os
from typing import Any

import _flowstep as native
from tensorflow._api import gfile, graphs, messages
from tensorflow._api.exports import Name, export
from tensorflow._api.strings import as_text
from tensorflow._api.tensors import Tensor, convert_to_tensor


@export(". graph_util.")
def import_graph_def(graph_def: Any, input_map: Any = None, return_elements: Any = None, name: Name = None,
                     op_dict: Any = None, producer_op_list: Any = None) -> Any:
    messages.require(graph_def, "GraphDef", "graph_def")
    return import_nodes(messages.serialized(graph_def), input_map, return_elements, name, producer_op_list)


def import_nodes(graph_def: bytes, input_map: Any, return_elements: Any, name: Name, writers_ops: Any,
                 clear_devices: bool = False) -> Any:
    if not isinstance(input_map, (dict, type(None))):
        raise TypeError(f"input_map must be a dict from names to tensors, not a {type(input_map).__name__}.")
    mapped = {_spelt_out(as_text(key)): value for key, value in (input_map or {}).items()}
    wanted = [as_text(each) for each in return_elements or ()]
    if any(each.startswith("^") for each in wanted):
        raise ValueError(f"return_elements takes names of ops and tensors, not of control inputs: {wanted}")
    with graphs.NameScope(name, "import", mapped.values()) as prefix:
        graph = graphs.get_default_graph()
        if not all(isinstance(value, Tensor) for value in mapped.values()):
            if name == "":
                raise ValueError("With name='', input_map can hold only tensors. Use tf.convert_to_tensor first.")
            with graphs.NameScope("_inputs"):
                mapped = {key: convert_to_tensor(value) for key, value in mapped.items()}
    if graph is not graphs.get_default_graph():
        raise ValueError("The tensors of input_map must be in the default graph.")
    op_list = b"" if writers_ops is None else messages.serialized(writers_ops)
    ops = native.import_graph(graph, graph_def, native.ImportOptions(
        prefix=prefix, input_map=mapped, wanted=wanted, writers_ops=op_list, clears_devices=clear_devices))
    found = [mapped.get(each, op.outputs[int(each.partition(":")[2])]) if ":" in each else op
             for each, op in zip(wanted, ops)]
    return None if return_elements is None else found


def _spelt_out(input_name: str) -> str:
    return input_name if ":" in input_name or input_name.startswith("^") else input_name + ":0"


@export("train. io.")
def write_graph(graph_or_graph_def: Any, logdir: Any, name: str, as_text: bool = True) -> str:
    is_graph = isinstance(graph_or_graph_def, graphs.Graph)
    definition = graph_or_graph_def.as_graph_def() if is_graph else graph_or_graph_def
    gfile.makedirs(logdir)
    path = os.path.join(logdir, name)
    native.replace_file(path, str(definition) if as_text else messages.serialized(definition))
    return path


@export("graph_util.")
def extract_sub_graph(graph_def: Any, dest_nodes: Any) -> Any:
    messages.require(graph_def, "GraphDef", "graph_def")
    if isinstance(dest_nodes, str):
        raise TypeError(f"dest_nodes must be a list of names, such as [{dest_nodes!r}].")
    if missing := set(dest_nodes) - {node.name for node in graph_def.node}:
        raise AssertionError(f"The graph has no nodes named {sorted(missing)}.")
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
