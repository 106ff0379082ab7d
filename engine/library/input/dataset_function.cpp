#include "engine/library/input/dataset_function.h"

#include "engine/graph/graph.h"
#include "engine/library/core/grouping.h"
#include "engine/library/core/random_seed.h"
#include "engine/library/flow/flow_context.h"

#include <absl/cleanup/cleanup.h>

#include <set>

namespace flowstep::library {
namespace {

/// The nodes of one function, which are all that were built since it was begun.
class FunctionBody {
public:
    explicit FunctionBody(const Graph& graph) : m_graph(graph), m_first(graph.nodeCount()) {}

    /// Without those of the functions within it, whose ops come after their nodes.
    Nodes ownNodes() const {
        Nodes nodes;
        std::string inner;
        for (int id = m_graph.nodeCount() - 1; id >= m_first; --id) {
            const Node& node = m_graph.node(id);
            if (!inner.empty() && node.name.starts_with(inner))
                continue;
            if (node.attrs.find("results") != nullptr ||
                node.attrs.find("key_func_results") != nullptr)
                inner = node.name + "/";
            nodes.push_back(&node);
        }
        std::ranges::reverse(nodes);
        return nodes;
    }

    bool isOutside(const Node& node) const { return node.id < m_first; }

    std::set<Output> captures() const {
        std::set<Output> outer;
        for (int id = m_first; id < m_graph.nodeCount(); ++id)
            for (const Output input : m_graph.node(id).inputs)
                if (isOutside(*input.node) && !input.isRef())
                    outer.insert(input);
        return outer;
    }

    /// How many nodes TensorFlow's function would have by now, or that of a branch in it. Each has
    /// a placeholder per captured tensor, as a branch here has a Switch. A cond there is one node
    /// and one per result, as its predicate and its Merges are here.
    int nodeCountInTensorFlow(ControlFlowContext* context) const {
        constexpr int nodesOfLoop = 5; // Besides one per result.
        const FlowContext* branch = asFlowContext(context);
        int count = branch == nullptr ? static_cast<int>(captures().size()) : 0;
        for (const Node* node : ownNodes()) {
            if (node->type() == "LoopCond" && node->context != nullptr &&
                asFlowContext(node->context)->outer() == context)
                count += nodesOfLoop;
            if (node->context != context || (branch != nullptr && node == branch->pivot().node))
                continue;
            if (node->role() != OpRole::Switch || (branch != nullptr && branch->isGateway(*node)))
                ++count;
        }
        return count;
    }

private:
    const Graph& m_graph;
    int m_first;
};

bool hasEffect(const Node& node, const FunctionBody& body) {
    const std::string_view type = node.type();
    if (type == "Assert" || type == "Print" || type == "PrintV2" || type == "PyFunc")
        return true;
    const OpRole role = node.role();
    return (role == OpRole::Read || role == OpRole::Write || role == OpRole::Enqueue ||
            role == OpRole::Dequeue || role == OpRole::CloseQueue || role == OpRole::Stateful) &&
           !node.inputs.empty() && node.inputs[0].dtype() == DType::Resource &&
           body.isOutside(originOf(node.inputs[0]));
}

/// In a function, ops with effects run in the order in which they were written, even where no
/// result needs them. This links them by control edges, in one chain for each loop.
class EffectChain {
public:
    EffectChain(Builder& b, const FunctionBody& body) : m_builder(b), m_nodes(body.ownNodes()) {
        for (const Node* node : m_nodes) {
            if (hasEffect(*node, body)) {
                waitForLast(*node, loopAround(node->context));
                append(*node);
            } else if (node->role() == OpRole::NextIteration) {
                waitForLast(*node, loopAround(node->context));
            } else if (node->role() == OpRole::Exit) {
                appendLoop(*node);
            }
        }
    }

    /// What the function's results must wait for.
    Nodes end() const { return m_last.contains(nullptr) ? Nodes{m_last.at(nullptr)} : Nodes(); }

private:
    static ControlFlowContext* loopAround(ControlFlowContext* context) {
        while (context != nullptr && !asFlowContext(context)->isLoop())
            context = asFlowContext(context)->outer();
        return context;
    }

    void waitForLast(const Node& node, ControlFlowContext* loop) {
        if (const auto last = m_last.find(loop); last != m_last.end())
            m_builder.graph().addControlInput(node, *last->second);
    }

    void append(const Node& node) {
        ControlFlowContext* loop = loopAround(node.context);
        const Node* last = &node;
        if (node.context != loop) {
            // A Merge waits for the op, and goes on even if its branch is not taken.
            const Output alive =
                loop != nullptr ? asFlowContext(loop)->pivot() : m_builder.tensor(true);
            last = &wiredNode(m_builder, loop, "Merge", {Outputs{alive}}, "after_branch");
            m_builder.graph().addControlInput(*last, node);
        }
        m_last[loop] = last;
    }

    /// A loop that has effects is one link of the chain around it.
    void appendLoop(const Node& exit) {
        ControlFlowContext* loop = exit.inputs[0].node->context;
        if (loop == nullptr || m_last.erase(loop) == 0)
            return;
        for (const Node* node : m_nodes)
            if (node->role() == OpRole::Enter && node->context == loop)
                waitForLast(*node, loopAround(exit.context));
        append(exit);
    }

    Builder& m_builder;
    Nodes m_nodes;
    std::map<ControlFlowContext*, const Node*> m_last; ///< By loop, which is null outside all.
};

/// The nodes that these tensors are computed from, their own included.
Nodes dataAncestorsOf(Outputs tensors) {
    Nodes ancestors;
    std::set<int> seen;
    while (!tensors.empty()) {
        const Node* node = tensors.back().node;
        tensors.pop_back();
        if (seen.insert(node->id).second) {
            ancestors.push_back(node);
            tensors.insert(tensors.end(), node->inputs.begin(), node->inputs.end());
        }
    }
    return ancestors;
}

} // namespace

DatasetFunction traceFunction(Builder& b, const std::string& opType, const DTypes& dtypes,
                              const Shapes& shapes,
                              const std::function<Outputs(const Outputs&)>& body) {
    Graph& graph = b.graph();
    const OutsideControl outside(b);
    const NameScope scope(b, opType);
    const FunctionBody nodes(graph);
    auto& uncounted = graph.extensions.get<UncountedNodes>();
    const absl::Cleanup endCounting = [&, outer = uncounted, first = graph.nodeCount()] {
        uncounted = outer;
        uncounted.count += graph.nodeCount() - first;
    };
    uncounted.countInFunction = [&] { return nodes.nodeCountInTensorFlow(b.context()); };

    DatasetFunction function{scope.name()};
    const auto ownName = [&](Output tensor) { return tensor.name().substr(b.nameScope().size()); };
    Outputs arguments;
    for (std::size_t index = 0; index < dtypes.size(); ++index) {
        arguments.push_back(b.op("Placeholder", {},
                                 {{"dtype", dtypes[index]}, {"shape", shapes.at(index)}},
                                 "arg" + std::to_string(index)));
        function.arguments.push_back(ownName(arguments.back()));
    }
    const Outputs results = body(arguments);
    const ControlDependencies afterEffects(b, EffectChain(b, nodes).end());
    for (const Output result : results)
        function.results.push_back(ownName(identity(b, result, "result")));
    const std::set<Output> captures = nodes.captures();
    function.captured.assign(captures.begin(), captures.end());
    return function;
}

bool capturesReferenceVariable(Output dataset) {
    Outputs captured;
    for (const Node* node : dataAncestorsOf({dataset}))
        if (node->attrs.find("Targuments") != nullptr)
            captured.insert(captured.end(), node->inputs.begin() + 1,
                            node->inputs.begin() + 1 +
                                std::ssize(node->attr<DTypes>("Targuments")));
    return std::ranges::any_of(dataAncestorsOf(captured), [](const Node* node) {
        return node->role() == OpRole::Variable && node->output().isRef();
    });
}

void requireSelfContained(Output dataset) {
    for (const Node* node : dataAncestorsOf({dataset})) {
        const OpRole role = node->role();
        if ((role == OpRole::Placeholder && node->inputs.empty()) || role == OpRole::Variable ||
            role == OpRole::Random || role == OpRole::Queue || role == OpRole::Handle ||
            node->type() == "PyFunc" || node->type() == "Print")
            fail(ErrorCode::Value,
                 "A one-shot iterator cannot depend on '{}', a {} op, which is fed or has state. "
                 "Use make_initializable_iterator.",
                 node->name, node->type());
    }
}

} // namespace flowstep::library
