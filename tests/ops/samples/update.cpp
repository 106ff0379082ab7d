#include "engine/graph/graph.h"
#include "engine/graph/op_registry.h"
#include "engine/graph/signature.h"
#include "tests/ops/op_sample.h"

namespace flowstep::samples {
namespace {

Operand inputFor(Scene& s, const ArgumentSpec& argument, bool isSparse) {
    const Tensor start = tensorOf({3, 2}, {1, 2, 3, 4, 5, 6});
    if (argument.isRef)
        return s.variable(start);
    if (argument.dtype == DType::Resource)
        return s.resourceVariable(start);
    if (argument.name == "indices")
        return s.ints({2}, {2, 0});
    if (argument.name == "grad" || argument.name == "delta")
        return s.fed(isSparse ? tensorOf({2, 2}, {1, -1, 2, 0}) : start);
    return s.fed(tensorOf({}, {argument.name == "lr_power" ? -0.5 : 0.01}));
}

void addForms(Samples& all, const std::string& formula, bool isSparse) {
    for (const std::string kind : {"", "Resource"}) {
        const std::string type =
            fmt::format("{}{}Apply{}", kind, isSparse ? "Sparse" : "", formula);
        all.add(type, [=](Scene& s) {
            Operands inputs;
            for (const ArgumentSpec& argument : s.b.graph().registry().at(type).inputs)
                inputs.push_back(inputFor(s, argument, isSparse));
            return inputs;
        });
    }
}

} // namespace

void addUpdateSamples(Samples& all) {
    for (const char* formula : {"GradientDescent", "Adam"})
        addForms(all, formula, false);
    for (const char* formula : {"ProximalGradientDescent", "Momentum", "Adagrad", "ProximalAdagrad",
                                "Adadelta", "RMSProp", "CenteredRMSProp", "Ftrl", "FtrlV2"})
        for (const bool isSparse : {false, true})
            addForms(all, formula, isSparse);
}

} // namespace flowstep::samples
