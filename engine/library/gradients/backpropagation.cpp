#include "engine/library/gradients/backpropagation.h"

#include "engine/library/gradients/node_gradients.h"
#include "engine/library/gradients/sparse_gradient.h"

#include <algorithm>
#include <queue>
#include <span>

namespace flowstep::library {
namespace {

bool isLoopMerge(const Node& node) {
    return node.role() == OpRole::Merge && node.context != nullptr &&
           node.inputs[0].node->role() == OpRole::Enter &&
           !node.inputs[0].node->attr<bool>("is_constant");
}

bool liesIn(const Loop* inner, const Loop* outer) {
    while (inner != nullptr && inner != outer)
        inner = loopAround(inner->outer());
    return inner == outer;
}

} // namespace

Backpropagation::Backpropagation(Builder& b, const Outputs& ys, const Outputs& xs,
                                 const GradientOptions& options)
    : m_builder(b), m_options(options), m_openLoop(loopAround(b.context())) {
    for (const Output stop : options.stops)
        m_stops.insert(stop.node);
    for (const Outputs* tensors : {&ys, &xs})
        for (const Output tensor : *tensors)
            if (!liesIn(m_openLoop, loopAround(tensor.node->context)))
                fail(ErrorCode::Value,
                     "'{}' is in a while loop, so tf.gradients can take it only in that loop.",
                     tensor.name());
    findPaths(ys, xs);
}

void Backpropagation::findPaths(const Outputs& ys, const Outputs& xs) {
    std::unordered_set<const Node*> afterXs;
    Nodes stack;
    for (const Output x : xs)
        stack.push_back(x.node);
    while (!stack.empty()) {
        const Node* node = stack.back();
        stack.pop_back();
        if (afterXs.insert(node).second && std::ranges::any_of(node->outputs(), carriesGradient))
            stack.insert(stack.end(), node->consumers.begin(), node->consumers.end());
    }
    for (const Output y : ys)
        stack.push_back(y.node);
    while (!stack.empty()) {
        const Node* node = stack.back();
        stack.pop_back();
        if (afterXs.contains(node) && m_onPath.insert(node).second)
            for (const Output input : node->inputs)
                stack.push_back(input.node);
    }
}

void Backpropagation::add(Output tensor, const Gradient& term) {
    if (term)
        m_terms[tensor].push_back(term);
}

Gradient Backpropagation::total(Output tensor) {
    const auto found = m_terms.find(tensor);
    if (found == m_terms.end())
        return {};
    found->second = {sumOfTerms(tensor, found->second)};
    return found->second[0];
}

Gradient Backpropagation::sumOfTerms(Output tensor, const Gradients& terms) {
    if (!m_options.sumsInPairs || terms.size() < 2 ||
        std::ranges::any_of(terms, &Gradient::isSparse))
        return sumOf(m_builder, terms);
    const NameScope scope(m_builder, tensor.node->name + "_gradient_sum");
    Output sum = terms[0].values;
    for (const Gradient& term : std::span(terms).subspan(1))
        sum = m_builder.op("AddN", {Outputs{sum, term.values}});
    return sum;
}

Backpropagation::Unit Backpropagation::unitOf(const Node& node, const Loop* level) {
    // Seen from outside, a loop is its Exit nodes.
    if (node.role() == OpRole::Exit)
        if (Loop* loop = loopAround(node.inputs[0].node->context); loop != nullptr && loop != level)
            return {.loop = loop};
    return {.node = &node};
}

Outputs Backpropagation::inputsOf(const Unit& unit, const Loop* level) const {
    Outputs inputs;
    if (unit.loop != nullptr) {
        for (const LoopVariable& variable : unit.loop->variables())
            inputs.push_back(variable.initial());
        for (const Output constant : unit.loop->constants())
            inputs.push_back(constant.node->inputs[0]);
    } else if (!isLoopMerge(*unit.node) &&
               (unit.node->role() != OpRole::Enter || level == m_openLoop)) {
        inputs = unit.node->inputs;
    }
    std::erase_if(inputs, [&](Output input) { return !isOnPath(*input.node); });
    return inputs;
}

void Backpropagation::walkBack(const Outputs& ends, const Loop* level) {
    struct Progress {
        Outputs inputs;
        int consumersLeft = 0;
        bool isExplored = false;
    };
    std::map<Unit, Progress> units;
    std::vector<Unit> last;
    for (const Output end : ends)
        if (const Unit unit = unitOf(*end.node, level); units.try_emplace(unit).second)
            last.push_back(unit);
    for (std::vector<Unit> stack = last; !stack.empty();) {
        const Unit unit = stack.back();
        stack.pop_back();
        if (std::exchange(units[unit].isExplored, true))
            continue;
        for (const Output input : units[unit].inputs = inputsOf(unit, level))
            ++units[stack.emplace_back(unitOf(*input.node, level))].consumersLeft;
    }

    // A result that is a stop keeps its own gradient, but passes none back into the loop.
    const auto visitLoop = [&](Loop& loop) {
        std::map<Output, Gradients> heldBack;
        for (const LoopVariable& variable : loop.variables())
            if (variable.exit && m_stops.contains(variable.exit.node))
                heldBack.insert(m_terms.extract(variable.exit));
        differentiateLoop(m_builder, *this, loop);
        m_terms.merge(heldBack);
    };
    std::queue<Unit> ready;
    for (const Unit& unit : last)
        if (units[unit].consumersLeft == 0)
            ready.push(unit);
    for (; !ready.empty(); ready.pop()) {
        const Unit unit = ready.front();
        const Outputs& inputs = units[unit].inputs;
        if (!inputs.empty() && unit.loop != nullptr)
            visitLoop(*unit.loop);
        else if (!inputs.empty())
            visit(*unit.node);
        for (const Output input : inputs)
            if (const Unit source = unitOf(*input.node, level); --units[source].consumersLeft == 0)
                ready.push(source);
    }
}

void Backpropagation::visit(const Node& node) {
    Gradients upstream;
    for (const Output output : node.outputs())
        upstream.push_back(total(output));
    if (m_stops.contains(&node) || std::ranges::all_of(upstream, std::logical_not<>()))
        return;
    // Within one iteration, a loop's own nodes only pass values on.
    const bool isGate = node.role() == OpRole::Switch && node.inputs[1].node->type() == "LoopCond";
    if (isGate && m_openLoop != nullptr && node.context == m_openLoop)
        fail(ErrorCode::Value,
             "Within a loop, tf.gradients cannot reach back through the value that a loop variable "
             "starts with. Use '{}' in the body as it is, or take the gradient outside the loop.",
             node.inputs[0].node->inputs[0].node->inputs[0].name());
    if (node.context != nullptr && (isGate || node.role() == OpRole::Enter)) {
        add(node.inputs[0], upstream.back());
        return;
    }
    const Gradients gradients = gradientsOfInputs(m_builder, node, upstream, m_options);
    for (std::size_t index = 0; index < gradients.size(); ++index)
        add(node.inputs[index], gradients[index]);
}

} // namespace flowstep::library
