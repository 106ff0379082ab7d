// Tells of gradients, layers and iterations, as one thinks of a model.
#include "engine/recording/itinerary.h"
#include "engine/recording/phrases.h"
#include "engine/tensor/node_names.h"

namespace flowstep {
namespace {

class LayerNarrator {
public:
    explicit LayerNarrator(const Moment& moment)
        : m_moment(moment), m_step(moment.state().lastStep), m_run(moment.runOf(m_step.thread)),
          m_graph(moment.graphOf(m_run)), m_gradients(moment.structure().gradientsOf(m_graph)) {}

    Sentences tellGradient() {
        const OpStatus* status = m_moment.statusIn(m_run, m_step.node);
        if (status == nullptr || m_gradients->passOf(m_step.node).empty())
            return {};
        for (const GradientMap::Gradient& gradient : m_gradients->gradients())
            if (gradient.value.node == m_step.node && m_sentences.size() < mostGradients)
                tell(gradient);
        if (!m_sentences.empty())
            return std::move(m_sentences);
        const NodeId forward = m_gradients->forwardOpOf(m_step.node);
        // A NaN must show wherever it is.
        if ((forward == noId || !m_gradients->carriesGradient(m_step.node)) &&
            std::ranges::any_of(status->outputs, &ValueSummary::hasNonFinite))
            return {};
        if (forward == noId)
            return {makeMessage("gradient.starts")};
        const std::string& name = m_moment.node({m_graph, forward}).name;
        const std::string result = outputsOf(m_step.node);
        return {m_gradients->carriesGradient(m_step.node) && !result.empty()
                    ? makeMessage("gradient.works", name, result)
                    : makeMessage("gradient.prepares", name)};
    }

    /// Empty if the sentence of the op says as much.
    Sentences tellLayer(const Itinerary& itinerary, const Level& level) {
        const std::string box = itinerary.boxOf(m_step.node, level);
        const Phase phase = itinerary.phaseOf(m_step.node);
        if (phase == Phase::Backward) {
            m_sentences.push_back(
                makeMessage("gradient.through", titleOf(box, itinerary.subjectOf(m_step.node))));
            tellGradientsOf(box, itinerary, level);
        } else if (phase == Phase::Update && !level.isFiner && itinerary.isOutermost(level)) {
            tellUpdate();
        } else if (phase == Phase::Forward && box != m_moment.node({m_graph, m_step.node}).name) {
            const std::string result =
                itinerary.givesResult(m_step.node, level) ? outputsOf(m_step.node) : "";
            m_sentences.push_back(result.empty() ? makeMessage("layer.done", box)
                                                 : makeMessage("layer.gives", box, result));
        }
        return std::move(m_sentences);
    }

    Sentences tellIteration(const Itinerary& itinerary) {
        const int iteration = m_moment.statusIn(m_run, m_step.node)->iteration;
        const std::string loop = itinerary.loopOf(m_step.node);
        if (itinerary.phaseOf(m_step.node) != Phase::Backward)
            return {makeMessage("loop.carries", iteration, loop, outputsOf(m_step.node))};
        // The forward loop has tested its condition once more than it has gone round.
        const auto& nodes = m_moment.structure().plans[m_run.plan].nodes;
        const auto test = std::ranges::find_if(nodes, [&, name = loop + "/LoopCond"](NodeId node) {
            return m_moment.node({m_graph, node}).name == name;
        });
        const OpStatus* forward = test != nodes.end() ? m_moment.statusIn(m_run, *test) : nullptr;
        const bool isCounted = itinerary.depthOf(m_step.node) == 1 && forward != nullptr &&
                               forward->iteration > iteration;
        m_sentences.push_back(
            isCounted ? makeMessage("loop.back", forward->iteration - 1 - iteration, loop)
                      : makeMessage("loop.back_once", loop));
        tellGradientsOf(loop, itinerary, {std::string(scopeAround(loop))});
        return std::move(m_sentences);
    }

private:
    static constexpr std::size_t mostGradients = 2;

    NodeId variableOf(Port tensor) const { return variableBehind(m_moment.graph(m_graph), tensor); }

    /// A helper function gives each layer's weights the same Python name.
    std::string nameOf(Port tensor) const {
        const NodeId variable = variableOf(tensor);
        const std::string& name =
            m_moment.node({m_graph, variable != noId ? variable : tensor.node}).name;
        if (name.find('/') != std::string::npos)
            return variable != noId || tensor.index == 0 ? name
                                                         : fmt::format("{}:{}", name, tensor.index);
        return m_moment.nameOf(m_graph, variable != noId ? Port{variable} : tensor);
    }

    /// The box of a single op or a variable goes by its Python name.
    std::string titleOf(const std::string& box, NodeId member) const {
        for (const NodeId node : {member, variableOf({member})})
            if (node != noId && m_moment.node({m_graph, node}).name == box)
                return nameOf({node});
        return box;
    }

    std::string outputsOf(NodeId node) const {
        std::vector<ValueSummary> outputs = m_moment.statusIn(m_run, node)->outputs;
        if (m_moment.node({m_graph, node}).role == OpRole::Merge)
            outputs.resize(1);
        std::erase_if(outputs, [](const ValueSummary& value) {
            return !value.hasValue() || isHandle(value.dtype);
        });
        return briefText(outputs);
    }

    /// The rows of a sparse gradient are not the gradient, and have another shape.
    const ValueSummary* valueOf(const GradientMap::Gradient& gradient) const {
        const ValueSummary* value = m_moment.valueIn(m_run, gradient.value);
        const auto& outputs = m_moment.node({m_graph, gradient.tensor.node}).outputs;
        return value != nullptr &&
                       outputs[gradient.tensor.index].shape.isCompatibleWith(value->shape)
                   ? value
                   : nullptr;
    }

    void tell(const GradientMap::Gradient& gradient) {
        const ValueSummary* value = valueOf(gradient);
        if (value == nullptr)
            return;
        const std::string norm = isListed(*value) ? "" : normText(*value);
        const std::string name = nameOf(gradient.tensor);
        const std::string text = briefText(*value, 4);
        m_sentences.push_back(gradient.isPart ? makeMessage("gradient.part", name, text)
                              : norm.empty()  ? makeMessage("gradient.is", name, text)
                                              : makeMessage("gradient.is_large", name, text, norm));
    }

    /// Those for its variables, the largest first, and else the last for any tensor.
    void tellGradientsOf(const std::string& box, const Itinerary& itinerary, const Level& level) {
        std::map<NodeId, const GradientMap::Gradient*> byVariable;
        for (const GradientMap::Gradient& gradient : m_gradients->gradients())
            if (valueOf(gradient) != nullptr && itinerary.boxOf(gradient.value.node, level) == box)
                byVariable[variableOf(gradient.tensor)] = &gradient;
        if (byVariable.size() > 1)
            byVariable.erase(noId);
        std::multimap<std::int64_t, const GradientMap::Gradient*, std::greater<>> bySize;
        for (const auto& [variable, gradient] : byVariable)
            bySize.emplace(valueOf(*gradient)->shape.elementCount(), gradient);
        for (const auto& [size, gradient] : bySize)
            if (m_sentences.size() <= mostGradients)
                tell(*gradient);
    }

    void tellUpdate() {
        std::set<NodeId> written;
        for (const NodeId id : m_moment.structure().plans[m_run.plan].nodes) {
            const event::NodeAdded& node = m_moment.node({m_graph, id});
            if (node.role != OpRole::Write ||
                m_moment.statusIn(m_run, id)->state != event::OpState::Done)
                continue;
            for (const Port input : node.inputs) {
                const event::OutputType& type =
                    m_moment.node({m_graph, input.node}).outputs[input.index];
                if ((type.isRef || type.dtype == DType::Resource) && variableOf(input) != noId)
                    written.insert(variableOf(input));
            }
        }
        if (written.size() > 1)
            m_sentences.push_back(
                makeMessage("update.done", written.size(), nameOf({*written.begin()})));
        else if (!written.empty())
            m_sentences.push_back(makeMessage("update.done.one", nameOf({*written.begin()})));
    }

    const Moment& m_moment;
    const event::StepEnded& m_step;
    const RunState& m_run;
    GraphId m_graph;
    std::shared_ptr<const GradientMap> m_gradients;
    Sentences m_sentences;
};

} // namespace

Sentences narrateGradient(const Moment& moment) {
    return moment.has(moment.nodeOfStep()) ? LayerNarrator(moment).tellGradient() : Sentences();
}

Sentences narrate(const Moment& moment, const Move& move) {
    const event::StepEnded& step = moment.state().lastStep;
    const RunState& run = moment.runOf(step.thread);
    const OpStatus* status = moment.statusIn(run, step.node);
    if (!move.followsItinerary() || status == nullptr || status->state != event::OpState::Done)
        return narrate(moment);
    const auto itinerary = moment.structure().itineraryOf(run.plan);
    if (!itinerary->ends(move, step))
        return narrate(moment);
    if (move.stride >= Stride::ForwardPass) {
        Sentences sentences = narrate(moment);
        sentences.insert(sentences.begin(),
                         move.stride == Stride::ForwardPass    ? makeMessage("phase.forward")
                         : move.stride == Stride::BackwardPass ? makeMessage("phase.backward")
                                                               : makeMessage("phase.update"));
        return sentences;
    }
    Sentences sentences = move.stride == Stride::Layer
                              ? LayerNarrator(moment).tellLayer(*itinerary, move.level)
                              : LayerNarrator(moment).tellIteration(*itinerary);
    if (sentences.empty())
        return narrate(moment);
    addConsequences(moment, sentences);
    return sentences;
}

} // namespace flowstep
