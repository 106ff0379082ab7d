"""Tables from keys to values."""
import _flowstep as native
from tensorflow._api.exports import Name, export
from tensorflow._api.graph_collections import GraphKeys, get_collection
from tensorflow._api.op_table import build
from tensorflow._api.tensors import Operation

OLD = "contrib.lookup. python.ops.lookup_ops."
EVERYWHERE = "lookup. " + OLD


@export(". initialize_all_tables initializers. python.ops.lookup_ops.")
def tables_initializer(name: Name = "init_all_tables") -> Operation:
    initializers = get_collection(GraphKeys.TABLE_INITIALIZERS)
    return native.group(initializers, name) if initializers else build("NoOp", [], name)
