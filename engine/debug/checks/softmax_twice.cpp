#include "engine/debug/checks/check_list.h"
#include "engine/protocol/catalogue.h"
#include "engine/runtime/node_ref.h"

#include <algorithm>

namespace flowstep::checks {
namespace {

/// The op that made the values, behind those that only move, clip or drop them.
const Node& sourceOfValues(Output tensor) {
    const Node* node = &originOf(tensor);
    const auto keepsValues = [](const Node& op) {
        const bool isOfDropout = op.name.find("dropout") != std::string::npos &&
                                 hasType(op, {"Mul", "RealDiv", "Merge"});
        return isOfDropout || hasType(op, {"Reshape", "Squeeze", "ExpandDims", "Transpose", "Cast",
                                           "StridedSlice", "Minimum", "Maximum", "ClipByValue"});
    };
    while (keepsValues(*node))
        node = &originOf(node->inputs[0]);
    return *node;
}

/// That loss is several ops. It starts by choosing between the logits and their negation.
bool beginsSigmoidCrossEntropy(const Node& op) {
    return op.type() == "GreaterEqual" && op.inputs[1].node->name.ends_with("zeros_like") &&
           std::ranges::count(op.inputs[0].node->consumers, "Neg", &Node::type) > 0 &&
           std::ranges::count(op.consumers, "Select", &Node::type) >= 2;
}

bool isDifferentiated(const Node& op, const Plan& plan, const BackwardPasses& backward) {
    return std::ranges::any_of(op.consumers, [&](const Node* user) {
        return plan.has(*user) && backward.forwardOpOf(*user) == &op;
    });
}

/// Finds probabilities in the place of logits.
class SoftmaxTwiceCheck final : public Check {
public:
    explicit SoftmaxTwiceCheck(const PythonNames& names) : m_names(names) {}

    Findings inspectPlan(const Plan& plan, bool /*isOfRunner*/) const override {
        const BackwardPasses backward(plan);
        for (const Plan::Op& planned : plan.ops) {
            const Node& op = *planned.node;
            // A program may show a softmax of a softmax, but not train through one.
            const bool takesLogits =
                op.type().ends_with("CrossEntropyWithLogits") || beginsSigmoidCrossEntropy(op) ||
                (hasType(op, {"Softmax", "LogSoftmax"}) && isDifferentiated(op, plan, backward));
            if (!takesLogits || backward.passOf(op) != nullptr)
                continue;
            const Node& source = sourceOfValues(op.inputs[0]);
            const bool isSigmoid = op.type() == "GreaterEqual";
            if (source.type() != "Softmax" && !(isSigmoid && source.type() == "Sigmoid"))
                continue;
            return {{.code = "softmax_twice",
                     .why = makeMessage("check.softmax_twice", m_names.placed(source),
                                        isSigmoid ? "sigmoid" : "softmax"),
                     .fix = makeMessage("fix.softmax_twice", m_names.of(source.inputs[0])),
                     .nodes = {refOf(source), refOf(op)},
                     .line = op.line,
                     .path = refsOf(pathBetween(source, op))}};
        }
        return {};
    }

private:
    const PythonNames& m_names;
};

} // namespace

std::unique_ptr<Check> softmaxTwiceCheck(const PythonNames& names) {
    return std::make_unique<SoftmaxTwiceCheck>(names);
}

} // namespace flowstep::checks
