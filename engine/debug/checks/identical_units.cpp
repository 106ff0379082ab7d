#include "engine/debug/checks/check_list.h"
#include "engine/protocol/catalogue.h"
#include "engine/runtime/node_ref.h"

#include <algorithm>
#include <cmath>

namespace flowstep::checks {
namespace {

/// Units that something sets apart, such as dropout, differ by then. This iteration is sampled.
constexpr std::int64_t iterationsToPart = 10;

/// The units are along the last axis. Products may round each of them in another way.
bool hasEqualUnits(const Tensor& weights) {
    constexpr float tolerance = 1e-4F;
    const Tensor reals = weights.cast(DType::Float32);
    const std::span values = reals.values<float>();
    const std::int64_t units = weights.dim(-1);
    for (std::int64_t index = 0; index < weights.size(); ++index) {
        const float first = values[index - index % units];
        if (!(std::abs(values[index] - first) <= tolerance * std::max(std::abs(first), 0.01F)))
            return false;
    }
    return true;
}

bool hasEqualBiases(const Layer& layer, Session& session) {
    return std::ranges::all_of(layer.nodes, [&](const Node* node) {
        const Tensor value = node->role() == OpRole::Variable ? session.valueOf(*node) : Tensor();
        return value.rank() != 1 || hasEqualUnits(value);
    });
}

/// Finds a hidden layer whose units have begun alike, and are still alike after some training.
class IdenticalUnitsCheck final : public Check {
public:
    explicit IdenticalUnitsCheck(const PythonNames& names) : m_names(names) {}

    Findings trainingSampled(const Training& training) override {
        if (training.iterations != iterationsToPart)
            return {};
        for (const Layer& layer : training.plan->layers) {
            const Tensor weights = training.session->valueOf(*layer.weights);
            const Node& op = *layer.op;
            const bool hasUnitsLast = hasType(op, {"Conv2D", "Conv3D"}) ||
                                      (op.type() == "MatMul" && !op.attr<bool>("transpose_b"));
            if (layer.layersAbove == 0 || !hasUnitsLast ||
                op.inputs[1].shape() != PartialShape(weights.shape()) || layer.unitAxis == 0 ||
                weights.rank() < 2 || weights.dim(-1) < 2 || !hasEqualUnits(weights) ||
                !hasEqualBiases(layer, *training.session))
                continue;
            return {{.code = "identical_units",
                     .why = makeMessage("check.identical_units", m_names.of(*layer.weights),
                                        weights.dim(-1), training.iterations),
                     .fix = makeMessage("fix.identical_units"),
                     .nodes = {refOf(*layer.weights), refOf(op)},
                     .line = layer.weights->line,
                     .step = training.sampledStep}};
        }
        return {};
    }

private:
    const PythonNames& m_names;
};

} // namespace

std::unique_ptr<Check> identicalUnitsCheck(const PythonNames& names) {
    return std::make_unique<IdenticalUnitsCheck>(names);
}

} // namespace flowstep::checks
