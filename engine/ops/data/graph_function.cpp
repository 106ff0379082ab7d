#include "engine/ops/data/graph_function.h"

#include "engine/graph/graph.h"

#include <array>
#include <set>
#include <utility>

namespace flowstep::data {
namespace {

Outputs tensorsNamed(const Node& node, std::string_view attribute) {
    Outputs tensors;
    for (const std::string& name : node.attr<Strings>(attribute))
        tensors.push_back(node.graph->outputNamed(node.name + name));
    return tensors;
}

Outputs resultsOf(const Node& node, const std::string& function = {}) {
    Outputs results = tensorsNamed(node, function + (function.empty() ? "results" : "_results"));
    if (results.empty())
        fail(ErrorCode::Unimplemented,
             "The graph lacks the function of this op. Feed the iterator's outputs instead.");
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

/// The function of a dataset within the function is not looked into.
bool mayHaveEffect(const Node& node) {
    constexpr std::array roles{OpRole::Read, OpRole::Write, OpRole::Enqueue, OpRole::Dequeue,
                               OpRole::CloseQueue};
    return std::ranges::count(roles, node.role()) > 0 || node.type().starts_with("PyFunc") ||
           node.type().starts_with("Print") || node.type() == "IteratorGetNext" ||
           node.type() == "PrefetchDataset" || node.attrs.find("results") != nullptr ||
           node.attrs.find("key_func_results") != nullptr;
}

FunctionReach reachOf(const Node& node) {
    if (node.type().starts_with("PyFunc"))
        return FunctionReach::Python;
    // What a dataset within the function does comes later, in calls of their own.
    const bool onlyLooks = node.role() == OpRole::Read ||
                           (node.outputCount() > 0 && node.output().dtype() == DType::Variant);
    return node.role() == OpRole::Queue || (mayHaveEffect(node) && !onlyLooks)
               ? FunctionReach::Shared
               : FunctionReach::Nothing;
}

} // namespace

GraphFunction::GraphFunction(const KernelContext& k, int firstCaptured, const std::string& name)
    : m_node(&k.node()), m_firstCaptured(firstCaptured),
      m_arguments(tensorsNamed(k.node(), name + (name.empty() ? "arguments" : "_arguments"))),
      m_results(resultsOf(k.node(), name)) {
    const auto count = static_cast<int>(
        k.attr<DTypes>(name.empty() ? "Targuments" : "T" + name + "_other_arguments").size());
    for (int input = firstCaptured; input < firstCaptured + count; ++input)
        m_captured.push_back({k.node().inputs[input], k.input(input)});
    for (const Node* node : nodesBetween(m_captured, m_results)) {
        if (isSeededOp(*node))
            m_seededOps.push_back(node);
        m_hasEffects |= mayHaveEffect(*node);
        m_reach = std::max(m_reach, reachOf(*node));
    }
}

void GraphFunction::mark(Dataset& dataset) const {
    dataset.callsFunctions = true;
    dataset.hasEffects |= m_hasEffects;
}

FunctionCall GraphFunction::callWith(const Pass& pass, const Element& arguments) const {
    require(arguments.size() == m_arguments.size(),
            "The function of '{}' takes {} tensor(s), not {}.", m_node->name, m_arguments.size(),
            arguments.size());
    FunctionCall call{.results = m_results, .feeds = m_captured, .reach = m_reach};
    for (std::size_t index = 0; index < arguments.size(); ++index)
        call.feeds.push_back({m_arguments[index], arguments[index]});
    // Seeded ops start again whenever the iterator does, so it lends them its own streams.
    for (const Node* node : m_seededOps) {
        const auto own = pass.iterator->functionStreams.try_emplace(
            {node->id, pass.copy}, node->attr<std::int64_t>("seed"),
            node->attr<std::int64_t>("seed2"));
        call.streams.emplace_back(node, &own.first->second);
    }
    return call;
}

Next Application::next(Puller& puller) {
    if (std::exchange(m_isCalling, false))
        return puller.results();
    m_hasArguments = false;
    Next element = m_input.next(puller);
    if (!element)
        return std::nullopt;
    m_arguments = std::move(*element);
    m_hasArguments = true;
    Next results = puller.call(m_function.callWith(m_pass, m_arguments));
    m_isCalling = !results;
    return results;
}

Opener mapped(const KernelContext& k, const GraphFunction& function) {
    return [function, input = datasetOf(k.input(0)),
            mayEnd = !k.attr<bool>("preserve_cardinality")](const Pass& pass) {
        return Cursor([mayEnd, application = Application(function, pass, input->open(pass))](
                          Puller& puller) mutable {
            try {
                return application.next(puller);
            } catch (const Error& error) {
                // This is how a function, such as one that calls a generator, ends the dataset.
                if (error.code() != ErrorCode::OutOfRange || !application.hasArguments())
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
                {node->output(), k.session().evaluate({node->inputs, shortcuts}).front()});
    return datasetOf(k.session().evaluate({results, shortcuts}).front());
}

} // namespace flowstep::data
