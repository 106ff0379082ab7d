#include "engine/ops/data/graph_function.h"

#include "engine/graph/graph.h"

#include <absl/cleanup/cleanup.h>

#include <set>

namespace flowstep::data {
namespace {

Outputs tensorsNamed(const Node& node, std::string_view attribute) {
    Outputs tensors;
    for (const std::string& name : node.attr<Strings>(attribute))
        tensors.push_back(node.graph->outputNamed(node.name + name));
    return tensors;
}

Outputs resultsOf(const Node& node) {
    Outputs results = tensorsNamed(node, "results");
    if (results.empty())
        fail(ErrorCode::Unimplemented,
             "The function of this op lies in the function library of a graph file, which Flowstep "
             "does not run. Feed the iterator's outputs instead.");
    return results;
}

/// The nodes that the results need, oldest first, as far back as the tensors that are fed.
Nodes nodesBetween(const std::vector<Feed>& feeds, const Outputs& results) {
    std::set<Output> seen;
    for (const Feed& feed : feeds)
        seen.insert(feed.tensor);
    Nodes nodes;
    for (Outputs pending = results; !pending.empty();) {
        const Output tensor = pending.back();
        pending.pop_back();
        if (!seen.insert(tensor).second)
            continue;
        nodes.push_back(tensor.node);
        pending.insert(pending.end(), tensor.node->inputs.begin(), tensor.node->inputs.end());
        for (const Node* earlier : tensor.node->controlInputs)
            pending.push_back({earlier, -1});
    }
    std::ranges::sort(nodes, {}, &Node::id);
    nodes.erase(std::unique(nodes.begin(), nodes.end()), nodes.end());
    return nodes;
}

bool isSeededOp(const Node& node) {
    return node.role() == OpRole::Random && node.attrs.find("seed2") != nullptr &&
           (node.attr<std::int64_t>("seed") != 0 || node.attr<std::int64_t>("seed2") != 0);
}

} // namespace

GraphFunction::GraphFunction(const KernelContext& k)
    : m_node(&k.node()), m_arguments(tensorsNamed(k.node(), "arguments")),
      m_results(resultsOf(k.node())) {
    const auto count = static_cast<int>(k.attr<DTypes>("Targuments").size());
    for (int input = 1; input <= count; ++input)
        m_captured.push_back({k.node().inputs[input], k.input(input)});
    for (const Node* node : nodesBetween(m_captured, m_results))
        if (isSeededOp(*node))
            m_seededOps.push_back(node);
}

Element GraphFunction::operator()(SessionServices& session, const Pass& pass,
                                  const Element& arguments) const {
    require(arguments.size() == m_arguments.size(),
            "The function of '{}' takes {} tensor(s), not {}.", m_node->name, m_arguments.size(),
            arguments.size());
    std::vector<Feed> feeds = m_captured;
    for (std::size_t index = 0; index < arguments.size(); ++index)
        feeds.push_back({m_arguments[index], arguments[index]});
    // Seeded ops start again whenever the iterator does, so it lends them its own streams.
    const auto swapStreams = [&] {
        for (const Node* node : m_seededOps) {
            const auto own = pass.iterator->functionStreams.try_emplace(
                {node->id, pass.copy}, node->attr<std::int64_t>("seed"),
                node->attr<std::int64_t>("seed2"));
            std::swap(own.first->second, session.randomStreamOf(*node));
        }
    };
    swapStreams();
    const absl::Cleanup takeBack = swapStreams;
    return session.evaluate(m_results, feeds);
}

Opener mapped(const KernelContext& k) {
    return [function = GraphFunction(k), input = datasetOf(k.input(0)),
            mayEnd = !k.attr<bool>("preserve_cardinality")](const Pass& pass) {
        return Cursor(
            [function, mayEnd, cursor = input->open(pass), pass](SessionServices& session) mutable {
                const Next element = cursor.next(session);
                try {
                    return element ? function(session, pass, *element) : Next();
                } catch (const Error& error) {
                    // This is how a function, such as one that calls a generator, ends the dataset.
                    if (error.code() != ErrorCode::OutOfRange)
                        throw;
                    require(mayEnd, "This function cannot end the dataset: {}", error.what());
                    return Next();
                }
            });
    };
}

DatasetPtr makeDataset(const KernelContext& k) {
    const Outputs results = resultsOf(k.node());
    std::vector<Feed> shortcuts;
    for (const Node* node : nodesBetween({}, results))
        if (node->type() == "Identity" && !node->controlInputs.empty() && node->context == nullptr)
            shortcuts.push_back(
                {node->output(), k.session().evaluate(node->inputs, shortcuts).front()});
    return datasetOf(k.session().evaluate(results, shortcuts).front());
}

} // namespace flowstep::data
