#include "engine/graph/graph.h"
#include "engine/library/gradients/sparse_gradient.h"
#include "engine/library/training/moving_average.h"
#include "engine/library/training/rate_decay.h"
#include "engine/library/training/update_rules.h"
#include "engine/python/api/attribute_flags.h"
#include "engine/python/api/native_module.h"
#include "engine/python/binding/api.h"

namespace flowstep::python {

using namespace library;

PYTHON_STRUCT(DecaySchedule, rate, step, period);
PYTHON_STRUCT(DecayNoise, variance, power);

void bindTraining(Api& api) {
    api.def("build_update",
            [](Builder& b, const std::string& formula, const Variable& variable,
               const Gradient& gradient, const UpdateArguments& arguments,
               const Flags& flags) -> const Node& {
                return buildUpdate(b, formula, variable, gradient, arguments, attributesOf(flags));
            });
    api.def("build_adam_for_rows",
            [](Builder& b, const Variable& variable, const Gradient& rows,
               const UpdateArguments& arguments, const Flags& flags,
               const RowAdder& addToRows) -> const Node& {
                return buildAdamForRows(b, variable, rows, arguments, attributesOf(flags),
                                        addToRows);
            });
    api.def("without_repeats", withoutRepeats);
    api.def("exponential_decay", exponentialDecay);
    api.def("natural_exp_decay", naturalExpDecay);
    api.def("inverse_time_decay", inverseTimeDecay);
    api.def("polynomial_decay", polynomialDecay, "last_rate power cycles name");
    api.def("cosine_decay", cosineDecay);
    api.def("cosine_decay_restarts", cosineDecayRestarts, "stretch shrink floor name");
    api.def("linear_cosine_decay", linearCosineDecay, "waves alpha beta noise name");
    api.def("piecewise_constant", piecewiseConstant);
    api.def("assign_moving_average",
            [](Builder& b, const Operand& average, const Operand& value, const Operand& decay,
               const DebiasingStateMaker& makeState, const Name& name) {
                return assignMovingAverage(b, average, value, decay, makeState, name).value;
            });
}

} // namespace flowstep::python
