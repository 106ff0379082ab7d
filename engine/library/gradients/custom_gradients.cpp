#include "engine/library/gradients/custom_gradients.h"

#include "engine/graph/graph.h"

namespace flowstep::library {

std::size_t CustomGradients::open(const Graph& graph, std::string opType, GradientRule rule) {
    m_spans.push_back({std::move(opType), std::move(rule), graph.nodeCount()});
    return m_spans.size() - 1;
}

void CustomGradients::close(const Graph& graph, std::size_t ticket) {
    m_spans.at(ticket).endNode = graph.nodeCount();
}

GradientRule CustomGradients::find(const Node& node) const {
    for (auto span = m_spans.rbegin(); span != m_spans.rend(); ++span)
        if (span->firstNode <= node.id && node.id < span->endNode && span->opType == node.type())
            return span->rule;
    return {};
}

Outputs withCustomGradient(Builder& b, const Outputs& results, const Outputs& arguments,
                           const std::function<Gradients(const Outputs&)>& rule) {
    const int count = static_cast<int>(results.size());
    const auto nodeRule = [count, rule](GradientContext& c) {
        Outputs upstream;
        for (int index = 0; index < count; ++index)
            upstream.push_back(c.upstream(index));
        Gradients gradients = rule(upstream);
        if (std::ssize(gradients) != c.inputCount() - count)
            fail(ErrorCode::Value, "The custom gradient must give {} gradient(s), not {}.",
                 c.inputCount() - count, gradients.size());
        gradients.insert(gradients.begin(), count, Gradient());
        return gradients;
    };
    Outputs all = results;
    all.insert(all.end(), arguments.begin(), arguments.end());
    auto& custom = b.graph().extensions.get<CustomGradients>();
    const std::size_t ticket = custom.open(b.graph(), "IdentityN", nodeRule);
    all = b.node("IdentityN", {all}).outputs();
    custom.close(b.graph(), ticket);
    all.resize(count);
    return all;
}

} // namespace flowstep::library
