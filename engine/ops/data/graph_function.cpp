#include "engine/ops/data/graph_function.h"

#include "engine/graph/graph.h"

namespace flowstep::data {
namespace {

Outputs tensorsNamed(const Node& node, std::string_view attribute) {
    Outputs tensors;
    for (const std::string& name : node.attr<Strings>(attribute))
        tensors.push_back(node.graph->outputNamed(node.name + name));
    return tensors;
}

} // namespace

GraphFunction::GraphFunction(const KernelContext& k)
    : m_node(&k.node()), m_arguments(tensorsNamed(k.node(), "arguments")),
      m_results(tensorsNamed(k.node(), "results")) {
    if (m_results.empty())
        fail(ErrorCode::Unimplemented,
             "The function of this op lies in the function library of a graph file, which Flowstep "
             "does not run. Feed the iterator's outputs instead.");
    const int count =
        k.inputCount() > 0 ? static_cast<int>(k.attr<DTypes>("Targuments").size()) : 0;
    for (int input = 1; input <= count; ++input)
        m_captured.push_back({k.node().inputs[input], k.input(input)});
}

Element GraphFunction::operator()(SessionServices& session, const Element& arguments) const {
    require(arguments.size() == m_arguments.size(),
            "The function of '{}' takes {} tensor(s), not {}.", m_node->name, m_arguments.size(),
            arguments.size());
    std::vector<Feed> feeds = m_captured;
    for (std::size_t index = 0; index < arguments.size(); ++index)
        feeds.push_back({m_arguments[index], arguments[index]});
    return session.evaluate(m_results, feeds);
}

Tensor GraphFunction::single(SessionServices& session, const Element& arguments) const {
    return (*this)(session, arguments).front();
}

} // namespace flowstep::data
