#include "tests/ops/trial.h"

#include "engine/runtime/runtime.h"

namespace flowstep::samples {
namespace {

PartialShape blurred(const Shape& shape, Knowledge knowledge) {
    if (knowledge == Knowledge::Nothing)
        return {};
    if (knowledge == Knowledge::Rank)
        return PartialShape::ofRank(shape.rank());
    Dims dims = shape;
    if (knowledge != Knowledge::All && !dims.empty())
        (knowledge == Knowledge::AllButFirstSize ? dims.front() : dims.back()) = unknownSize;
    return dims;
}

/// Stands in for a program, all of whose functions give their arguments back.
class EchoingProgram : public ProgramFunctions {
    void callLater(const std::string&, std::shared_ptr<Wait> wait) override { wait->end(); }
    std::vector<Tensor> callNow(const std::string&, std::vector<Tensor> arguments) override {
        return arguments;
    }
};

template <class Neighbours>
std::set<const Node*> reachedFrom(const Outputs& starts, Neighbours neighboursOf) {
    Nodes pending;
    for (const Output start : starts)
        pending.push_back(start.node);
    std::set<const Node*> reached;
    while (!pending.empty()) {
        const Node* node = pending.back();
        pending.pop_back();
        if (reached.insert(node).second)
            std::ranges::copy(neighboursOf(*node), std::back_inserter(pending));
    }
    return reached;
}

Nodes producersOf(const Node& node) {
    Nodes producers;
    for (const Output input : node.inputs)
        producers.push_back(input.node);
    return producers;
}

} // namespace

Trial::Trial(const OpRegistry& registry, const Sample& sample, Knowledge knowledge)
    : m_graph(registry), m_scene(m_graph, [=](const Shape& s) { return blurred(s, knowledge); }),
      m_outputs(sample.build(m_scene)) {}

std::vector<Tensor> Trial::run(const Outputs& fetches) {
    EchoingProgram program;
    Runtime runtime(0, this);
    runtime.functions = &program;
    Session& session = runtime.openSession(m_graph);
    RunRequest request;
    for (const Scene::Input& input : m_scene.inputs()) {
        request.feeds.push_back(input.placeholder);
        request.values.push_back(input.value);
    }
    // A sample that would wait for ever then fails at once.
    runtime.scheduler().skipWaits();
    request.timeout = 10'000'000;
    for (const Node* preparation : m_scene.preparations()) {
        request.targets = {preparation};
        session.run(request);
    }
    request.fetches = fetches;
    request.targets = m_scene.lastOp() != nullptr ? Nodes{m_scene.lastOp()} : Nodes();
    std::vector<Tensor> results = session.run(request);
    require(m_misfit.empty(), "{}", m_misfit);
    return results;
}

Outputs Trial::floatingOutputs() const {
    Outputs floating = m_outputs;
    std::erase_if(floating, [](Output output) { return !isFloating(output.dtype()); });
    return floating;
}

std::set<std::string> Trial::typesOnGradientPath() const {
    Outputs sources;
    for (const Scene::Input& input : m_scene.inputs())
        if (input.source)
            sources.push_back(input.source);
    const auto upstream = reachedFrom(floatingOutputs(), producersOf);
    std::set<std::string> types;
    for (const Node* node : reachedFrom(sources, [](const Node& from) { return from.consumers; }))
        if (upstream.contains(node))
            types.emplace(node->type());
    return types;
}

void Trial::record(const Event& event) {
    const auto* change = std::get_if<event::OpChanged>(&event);
    if (change == nullptr || change->state != event::OpState::Done)
        return;
    const Node& node = m_graph.node(change->node);
    m_firedTypes.emplace(node.type());
    for (int index = 0; index < std::ssize(change->outputs); ++index) {
        const ValueSummary& value = change->outputs[index];
        const Output output = node.output(index);
        if (value.hasValue() &&
            (value.dtype != output.dtype() || !output.shape().isCompatibleWith(value.shape)))
            m_misfit +=
                fmt::format("'{}' ({}) should be {} {}, but is {} {}. ", output.name(), node.type(),
                            output.dtype(), output.shape(), value.dtype, value.shape);
    }
}

} // namespace flowstep::samples
