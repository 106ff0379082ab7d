"""Other paths to the same namespaces. Programs import TensorFlow's inner modules by these."""


def _all(prefix: str, names: str, target: str) -> dict[str, str]:
    return {f"{prefix}.{name}": target for name in names.split()}


ALIASES = {
    "compat.v1": "",
    "app.flags": "flags",
    "manip": "",
    "train.queue_runner": "train",
    "contrib.learn.python.learn": "contrib.learn",
    "contrib.learn.datasets.mnist": "examples.tutorials.mnist.input_data",
    "contrib.data": "data",
    "contrib.framework.nest": "nest",
    "contrib.rnn.python.ops.core_rnn_cell": "contrib.rnn",
    "nn.seq2seq": "contrib.legacy_seq2seq",
    "python.client.session": "",
    "python.framework.errors": "errors",
    "python.framework.errors_impl": "errors",
    "python.framework.graph_util": "graph_util",
    "python.layers.utils": "layers",
    "python.ops.image_ops": "image",
    "python.ops.rnn_cell": "nn.rnn_cell",
    "python.ops.rnn_cell_impl": "nn.rnn_cell",
    "python.ops.sparse_ops": "",
    "python.platform.app": "app",
    "python.platform.flags": "flags",
    "python.platform.gfile": "gfile",
    "python.platform.test": "test",
    "python.platform.tf_logging": "logging",
    "python.pywrap_tensorflow": "train",
    "python.summary.summary": "summary",
    "python.util.compat": "compat",
    "python.util.nest": "nest",
    **_all("core.framework", "attr_value_pb2 graph_pb2 node_def_pb2 summary_pb2 tensor_pb2", ""),
    **_all("python.framework", "constant_op dtypes importer ops random_seed sparse_tensor", ""),
    **_all("python.layers", "base convolutional core normalization pooling", "layers"),
    **_all("python.ops", "array_ops check_ops clip_ops data_flow_ops functional_ops gradients_impl init_ops "
                         "io_ops linalg_ops math_ops random_ops state_ops string_ops tensor_array_ops "
                         "variable_scope variables", ""),
    **_all("python.ops", "embedding_ops nn nn_impl nn_ops rnn", "nn"),
    **_all("python.training", "coordinator input optimizer queue_runner saver training training_util",
           "train"),
}
