#include "engine/graph/graph.h"
#include "engine/library/training/moving_average.h"
#include "engine/library/training/optimizer.h"
#include "engine/library/training/rate_decay.h"
#include "engine/library/training/slots.h"
#include "engine/python/api/native_module.h"
#include "engine/python/binding/api.h"

namespace flowstep::python {

using namespace library;

template <>
inline constexpr bool goesAsHandle<UpdateRule> = true;

namespace {

void bindOptimizers(Api& api) {
    api.def("gradient_descent", gradientDescent);
    api.def("proximal_gradient_descent", proximalGradientDescent);
    api.def("momentum", momentum);
    api.def("adagrad", adagrad);
    api.def("proximal_adagrad", proximalAdagrad);
    api.def("adadelta", adadelta);
    api.def("rms_prop", rmsProp);
    api.def("adam", adam);
    api.def("ftrl", ftrl);
    api.def("finish_step", finishStep);
    api.def("create_filled_slot", createFilledSlot);
    api.def("create_optimizer", [](const UpdateRule& rule, const std::string& name) {
        return std::make_shared<Optimizer>(rule, name);
    });
    api.def<&Optimizer::applyGradients>("apply_gradients");
    api.def<&Optimizer::slot>("optimizer_slot");
    api.def<&Optimizer::slotNames>("optimizer_slot_names");
    api.def<&Optimizer::variables>("optimizer_variables");
}

} // namespace

void bindTraining(Api& api) {
    bindOptimizers(api);
    api.def("exponential_decay", exponentialDecay);
    api.def("natural_exp_decay", naturalExpDecay);
    api.def("inverse_time_decay", inverseTimeDecay);
    api.def("polynomial_decay", polynomialDecay);
    api.def("cosine_decay", cosineDecay);
    api.def("cosine_decay_restarts", cosineDecayRestarts);
    api.def("linear_cosine_decay", linearCosineDecay);
    api.def("piecewise_constant", piecewiseConstant);
    api.def("assign_moving_average", assignMovingAverage);
    api.def("create_averages", [](const std::string& name, bool removesBias) {
        return std::make_shared<MovingAverages>(name, removesBias);
    });
    api.def<&MovingAverages::apply>("apply_averages");
    api.def<&MovingAverages::averageOf>("average_of");
}

} // namespace flowstep::python
