#include "engine/debug/tracing/non_finite_words.h"

#include "engine/debug/tracing/graph_walks.h"
#include "engine/protocol/catalogue.h"
#include "engine/recording/value_text.h"
#include "engine/runtime/node_ref.h"
#include "engine/tensor/statistics.h"
#include "engine/tensor/tensor_text.h"

#include <algorithm>
#include <cmath>

namespace flowstep::checks {
namespace {

struct Element {
    std::int64_t place = 0;
    Shape index;
    double value = 0;
};

Element firstNonFinite(const Tensor& tensor) {
    const Tensor reals = tensor.cast(DType::Float64);
    const std::span values = reals.values<double>();
    const auto found = std::ranges::find_if(values, [](double x) { return !std::isfinite(x); });
    Element element{found != values.end() ? found - values.begin() : 0, tensor.shape()};
    element.value = values[element.place];
    std::int64_t rest = element.place;
    for (int axis = tensor.rank() - 1; axis >= 0; --axis) {
        element.index[axis] = rest % tensor.dim(axis);
        rest /= tensor.dim(axis);
    }
    return element;
}

/// The place in an input that broadcasting pairs with an element of the output.
std::optional<std::int64_t> pairedPlace(const Tensor& input, const Shape& output,
                                        const Shape& index) {
    if (input.rank() > output.rank())
        return std::nullopt;
    std::int64_t place = 0;
    for (int axis = 0, lead = output.rank() - input.rank(); axis < input.rank(); ++axis) {
        if (input.dim(axis) != 1 && input.dim(axis) != output[lead + axis])
            return std::nullopt;
        place = place * input.dim(axis) + (input.dim(axis) == 1 ? 0 : index[lead + axis]);
    }
    return place;
}

bool mixesElements(const Node& op) {
    return op.type().find("MatMul") != std::string_view::npos ||
           op.type().find("Softmax") != std::string_view::npos ||
           op.type().find("Conv") != std::string_view::npos;
}

void describeInputs(const NonFiniteOrigin& origin, const Element& element, const PythonNames& names,
                    std::vector<Message>& evidence) {
    constexpr int mostInputs = 3;
    const Node& op = *origin.source.node;
    for (int index = 0; index < std::min<int>(origin.inputs.size(), mostInputs); ++index) {
        const Tensor& input = origin.inputs[index];
        if (!isFloating(input.dtype()))
            continue;
        const std::string name = names.of(op.inputs[index]);
        const auto place = pairedPlace(input, origin.value.shape(), element.index);
        if (input.size() == 0)
            evidence.push_back(makeMessage("nan.input.empty", name));
        else if (place && !mixesElements(op))
            evidence.push_back(makeMessage("nan.input", name, elementText(input, *place, 4)));
        else
            evidence.push_back(
                makeMessage("nan.input.range", name, rangeText(statisticsOf(input))));
    }
}

Message fixFor(const Node& op) {
    if (hasType(op, {"Log", "Log1p"}))
        return hasType(originOf(op.inputs[0]), {"Softmax", "Sigmoid"})
                   ? makeMessage("fix.nan.cross_entropy")
                   : makeMessage("fix.nan.log");
    if (hasType(op, {"RealDiv", "Div", "Reciprocal", "Inv", "Mean"}))
        return makeMessage("fix.nan.division");
    if (hasType(op, {"Sqrt", "Rsqrt", "Pow"}))
        return makeMessage("fix.nan.root");
    return op.type() == "Exp" ? makeMessage("fix.nan.exp") : makeMessage("fix.nan");
}

/// Whether a `tf.where` close behind the op may drop its result.
bool isBeforeWhere(const Node& op, const BackwardPasses& backward, int reach = 3) {
    return reach > 0 && std::ranges::any_of(op.consumers, [&](const Node* user) {
               return backward.passOf(*user) == nullptr &&
                      (user->type().starts_with("Select") ||
                       isBeforeWhere(*user, backward, reach - 1));
           });
}

} // namespace

bool reachesGradient(const NonFiniteOrigin& origin, const BackwardPasses& backward) {
    return std::ranges::any_of(origin.path,
                               [&](const Node* node) { return backward.passOf(*node) != nullptr; });
}

Finding describeOrigin(const NonFiniteOrigin& origin, const BackwardPasses& backward,
                       const PythonNames& names) {
    const Node& op = *origin.source.node;
    const Node* differentiated = backward.forwardOpOf(op);
    const Node& culprit = differentiated != nullptr ? *differentiated : op;
    const Element element = firstNonFinite(origin.value);
    const std::string value =
        std::isnan(element.value) ? "NaN" : elementText(origin.value, element.place);
    Finding finding{.nodes = {refOf(op)}, .line = culprit.line};
    if (&culprit != &op)
        finding.nodes.push_back(refOf(culprit));
    std::ranges::transform(origin.path, std::back_inserter(finding.path),
                           [](const Node* node) { return refOf(*node); });
    auto& evidence = finding.evidence;
    const std::string subject = names.placed(culprit);
    if (!origin.isComputed()) {
        const bool isStored = variableBehind(origin.source) != nullptr;
        evidence.push_back(isStored ? makeMessage("nan.stored", subject)
                                    : makeMessage("nan.given", subject));
        finding.fix = isStored ? makeMessage("fix.nan.stored") : makeMessage("fix.nan.given");
    } else {
        evidence.push_back(backward.passOf(op) != nullptr
                               ? makeMessage("nan.backward", subject, culprit.shownType())
                               : makeMessage("nan.forward", subject, culprit.shownType()));
        finding.fix = reachesGradient(origin, backward) && isBeforeWhere(culprit, backward)
                          ? makeMessage("fix.nan.where")
                          : fixFor(culprit);
    }
    evidence.push_back(
        origin.value.rank() == 0
            ? makeMessage("nan.scalar", names.of(origin.source), value)
            : makeMessage("nan.element", names.of(origin.source), value, toString(element.index)));
    describeInputs(origin, element, names, evidence);
    if (origin.turnedBy != nullptr)
        evidence.push_back(makeMessage("nan.turned", names.placed(*origin.turnedBy)));
    return finding;
}

} // namespace flowstep::checks
