#include "engine/library/nn/batch_norm_layer.h"
#include "engine/library/nn/cells.h"
#include "engine/library/nn/layers.h"
#include "engine/library/nn/recurrence.h"
#include "engine/python/api/native_module.h"
#include "engine/python/binding/api.h"

namespace flowstep::python {

using namespace library;

void bindLayers(Api& api) {
    api.def("dense_product", denseProduct);
    api.def("convolution_layer", convolutionLayer);
    api.def("transposed_convolution_layer", transposedConvolutionLayer);
    api.def("flatten", flatten);
    api.def("dropout_layer", dropoutLayer);
    api.def("layer_normalization", layerNormalization);
    api.def("batch_norm_layer", batchNormLayer);
    api.def("contrib_batch_norm", contribBatchNorm);
    api.def("basic_rnn_step", basicRnnStep);
    api.def("gru_step", gruStep);
    api.def("basic_lstm_step", basicLstmStep);
    api.def("lstm_step", lstmStep);
    api.def("variational_dropout", variationalDropout);
    api.def("zero_state", zeroState);
    api.def("static_rnn", staticRnn);
    api.def("dynamic_rnn", dynamicRnn);
    api.def("reverse_time", reverseTime);
    api.def("reverse_steps", reverseSteps);
}

} // namespace flowstep::python
