"""`tf.saved_model`: its constants, and the places of its functions."""
from tensorflow._api.exports import SYMBOLS


def places(module: str) -> str:
    return f"saved_model. saved_model.{module}. python.saved_model.{module}."


CONSTANTS: dict[str, dict[str, object]] = {
    "constants": dict(ASSETS_DIRECTORY="assets", ASSETS_KEY="saved_model_assets", MAIN_OP_KEY="saved_model_main_op",
                      LEGACY_INIT_OP_KEY="legacy_init_op", SAVED_MODEL_FILENAME_PB="saved_model.pb",
                      SAVED_MODEL_FILENAME_PBTXT="saved_model.pbtxt", SAVED_MODEL_SCHEMA_VERSION=1,
                      VARIABLES_DIRECTORY="variables", VARIABLES_FILENAME="variables"),
    "tag_constants": dict(SERVING="serve", TRAINING="train", GPU="gpu", TPU="tpu"),
    "signature_constants": dict(
        DEFAULT_SERVING_SIGNATURE_DEF_KEY="serving_default", CLASSIFY_INPUTS="inputs", PREDICT_INPUTS="inputs",
        REGRESS_INPUTS="inputs", CLASSIFY_OUTPUT_CLASSES="classes", CLASSIFY_OUTPUT_SCORES="scores",
        PREDICT_OUTPUTS="outputs", REGRESS_OUTPUTS="outputs", CLASSIFY_METHOD_NAME="tensorflow/serving/classify",
        PREDICT_METHOD_NAME="tensorflow/serving/predict", REGRESS_METHOD_NAME="tensorflow/serving/regress"),
}
SYMBOLS.update({place + name: value for module, constants in CONSTANTS.items() for place in places(module).split()
                for name, value in constants.items()})
