#include "engine/library/flow/flow_context.h"
#include "engine/library/nn/cells.h"
#include "engine/python/api/native_module.h"
#include "engine/python/binding/api.h"

namespace flowstep::python {

using namespace library;

PYTHON_STRUCT(KernelAndBias, kernel, bias);
PYTHON_STRUCT(LstmParameters, weights, forgetBias, activation, peepholes, cellLimit, projection,
              projectionLimit);

namespace {

bool isBuildingLoop(Builder& b) {
    return enclosingLoop(b.context()) != nullptr;
}

} // namespace

void bindLayers(Api& api) {
    api.def("basic_rnn_step", basicRnnStep);
    api.def("gru_step", gruStep, "gates candidate activation");
    api.def("basic_lstm_step", basicLstmStep);
    api.def("lstm_step", lstmStep);
    api.def("variational_dropout", variationalDropout);
    api.def("is_in_loop", isBuildingLoop);
}

} // namespace flowstep::python
