"""The parts of TensorFlow that Flowstep leaves out, and the sentence that says so."""
from typing import Optional

from tensorflow._api.exports import advice

BUILDING_GRAPHS = "Keras", "Estimators"  # The user's own TensorFlow can do that for Flowstep.
PARTS = {
    "eager mode": "enable_eager_execution enable_v2_behavior GradientTape function autograph compat.v2 "
                  "contrib.eager py_function python.eager",
    "Keras": "keras contrib.keras python.keras",
    "Estimators": "estimator feature_column contrib.estimator contrib.learn.DNNClassifier "
                  "contrib.learn.DNNRegressor contrib.learn.Estimator contrib.learn.LinearClassifier "
                  "contrib.learn.LinearRegressor contrib.learn.SKCompat contrib.factorization "
                  "contrib.tensor_forest python.estimator",
    "distributed sessions": "distribute train.ClusterSpec train.Server train.replica_device_setter "
                            "train.SyncReplicasOptimizer train.WorkerSessionCreator contrib.distribute "
                            "contrib.tpu tpu",
}


def explain(path: str) -> Optional[str]:
    for part, paths in PARTS.items():
        if path in paths.split():
            reason = f". {advice()}" if part in BUILDING_GRAPHS else ": it runs graphs in one process."
            return f"tf.{path} belongs to {part}, which Flowstep leaves out{reason}"
    return None
