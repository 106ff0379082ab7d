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
    "contrib.slim": "contrib.layers",
    **_all("contrib.slim", "initializers layers", "contrib.layers"),
    "contrib.slim.losses": "contrib.losses",
    "contrib.slim.metrics": "contrib.metrics",
    "contrib.slim.python.slim": "contrib.slim",
    "contrib.slim.python.slim.data": "contrib.slim",
    "contrib.layers.python.layers": "contrib.layers",
    **_all("contrib.layers.python.layers", "initializers layers optimizers regularizers", "contrib.layers"),
    **_all("contrib.framework.python", "ops", "contrib.framework"),
    "contrib.framework.python.ops.variables": "contrib.framework",
    "nn.seq2seq": "contrib.legacy_seq2seq",
    "python.client.session": "",
    "python.framework.errors": "errors",
    "python.framework.errors_impl": "errors",
    "python.framework.graph_util": "graph_util",
    "python.layers.utils": "layers",
    "python.lib.io.file_io": "io.gfile",
    **_all("python.ops", "gen_image_ops image_ops", "image"),
    "python.ops.metrics": "metrics",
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
    **_all("core.protobuf", "config_pb2 meta_graph_pb2", ""),
    "core.protobuf.saver_pb2": "train",
    "core.util.event_pb2": "",
    **_all("python.framework", "constant_op dtypes importer ops random_seed sparse_tensor", ""),
    **_all("python.layers", "base convolutional core normalization pooling", "layers"),
    **_all("python.ops", "array_ops check_ops clip_ops data_flow_ops functional_ops gradients_impl init_ops "
                         "io_ops linalg_ops parsing_ops partitioned_variables "
                         "math_ops random_ops state_ops string_ops tensor_array_ops "
                         "variable_scope variables", ""),
    **_all("python.ops", "ctc_ops embedding_ops gen_nn_ops nn nn_impl nn_ops rnn", "nn"),
    **_all("python.training", "basic_session_run_hooks checkpoint_management checkpoint_utils coordinator input "
           "monitored_session optimizer queue_runner saver session_manager session_run_hook supervisor training "
           "training_util",
           "train"),
}
