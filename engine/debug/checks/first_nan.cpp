#include "engine/debug/checks/check_list.h"
#include "engine/debug/checks/training_diverges.h"
#include "engine/debug/tracing/non_finite_words.h"
#include "engine/protocol/catalogue.h"
#include "engine/runtime/node_ref.h"
#include "engine/tensor/statistics.h"

#include <algorithm>

namespace flowstep::checks {
namespace {

bool dependsOnWeights(const Node& node) {
    return std::ranges::any_of(ancestorsOf(node),
                               [](const Node* source) { return isTrainable(*source); });
}

/// Whether a fetched NaN or infinity is one that the program means to have: a mask, a missing
/// value that it passes on, or a sum on constants that it shows.
bool isIntended(const NonFiniteOrigin& origin, Output fetch, const Outputs& feeds) {
    const Node& source = *origin.source.node;
    if (!origin.endsInNan)
        return origin.isGivenInfinity() || !dependsOnWeights(source);
    const auto bringsData = [&](const Node* node) {
        return node->role() == OpRole::Variable || !isRepeatable(*node) ||
               std::ranges::count(feeds, node, &Output::node) > 0;
    };
    return !dependsOnWeights(*fetch.node) &&
           (!origin.isComputed() || std::ranges::none_of(ancestorsOf(source), bringsData));
}

/// Whether the op leaves the finite numbers even for inputs of a moderate size.
bool isFragile(const Node& op) {
    return hasType(op, {"Exp", "Log", "Log1p", "RealDiv", "Reciprocal", "Sqrt", "Rsqrt"});
}

/// Traces the first NaN or infinity that reaches a loss, a weight or a fetch of each session.
class FirstNanCheck final : public Check {
public:
    explicit FirstNanCheck(ProgramFacts& facts) : m_facts(facts) {}

    Findings nonFiniteSeen(const NonFiniteSighting& sighting) override {
        Sentinel& sentinel = sighting.sentinel;
        const SessionId session = sighting.view.run.session().id();
        if (m_reported.contains(session)) {
            sentinel.isMuted = true;
            return {};
        }
        const Traced traced = trace(sighting.view, sentinel.tensor, sighting.iteration);
        const bool isHandedOver = sentinel.kind == Sentinel::Kind::HandOver;
        if (isHandedOver || (sentinel.kind == Sentinel::Kind::Fetch && traced.origin &&
                             isIntended(*traced.origin, sentinel.tensor,
                                        sighting.view.run.plan().signature.feeds))) {
            (hasNan(sighting.value) ? sentinel.isMuted : sentinel.allowsInfinity) = true;
            if (!isHandedOver)
                m_latest = describe(sighting.view, traced, sentinel, sighting.value, nullptr);
            else if (traced.origin && (traced.origin->isComputed() || earlierPartOf(traced)))
                m_handedOver.try_emplace(keyOf(*sentinel.tensor.node->graph, sentinel.receiver),
                                         wordsFor(sighting.view, traced));
            return {};
        }
        m_latest = describe(sighting.view, traced, sentinel, sighting.value, sighting.iteration);
        m_reported[session] = *m_latest;
        return {*m_latest};
    }

    /// Such as `check_numerics`, a histogram, or an assertion on `is_finite`.
    Findings opFailed(const FailedOp& failure) override {
        const Output subject = nonFiniteInputOf(failure);
        if (!subject)
            return {};
        const auto reported = m_reported.find(failure.view.run.session().id());
        if (reported != m_reported.end())
            m_explanations.add(&failure.op, failure.error.what(), reported->second);
        else if (const Traced traced = trace(failure.view, subject, nullptr); traced.origin)
            m_explanations.add(&failure.op, failure.error.what(),
                               describe(failure.view, traced, {.tensor = subject}, {}, nullptr));
        return {};
    }

    std::optional<Finding> explain(const UncaughtFailure& failure) const override {
        return failure.op == nullptr && failure.isAboutNumbers ? m_latest
                                                               : m_explanations.find(failure);
    }

    void forgetGraph(const Graph& graph) override {
        if (m_latest && namesGraph({*m_latest}, graph))
            m_latest.reset();
    }

private:
    struct Traced {
        std::optional<NonFiniteOrigin> origin;
        Output loss; ///< Null unless it is not finite either.
    };

    static Output nonFiniteInputOf(const FailedOp& failure) {
        if (failure.op.type() == "Assert") {
            const Nodes way = pathTo(failure.op, [](const Node& node) {
                return hasType(node, {"IsFinite", "IsNan", "IsInf"});
            });
            return way.empty() ? Output() : way.front()->inputs[0];
        }
        if (failure.error.code() != ErrorCode::InvalidArgument ||
            breaksShapeRule(failure.op, failure.inputs))
            return {};
        const auto found = std::ranges::find_if(
            failure.inputs, [](const Value& input) { return !isAllFinite(tensorOf(input)); });
        return found != failure.inputs.end() ? failure.op.inputs[found - failure.inputs.begin()]
                                             : Output();
    }

    /// A run need not compute its loss. If that is not finite, the fault lies in the forward pass.
    static Traced trace(const RunView& view, Output tensor, const Iteration* iteration) {
        const BackwardPasses::Pass* pass = view.backward.passOf(*tensor.node);
        const Output loss = iteration != nullptr ? iteration->training().plan->loss
                            : pass != nullptr && !pass->losses.empty() ? pass->losses.front()
                                                                       : Output();
        auto origins = traceNonFinite(view, loss ? Outputs{tensor, loss} : Outputs{tensor});
        return loss && origins.back() ? Traced{origins.back(), loss} : Traced{origins.front()};
    }

    /// Datasets have one key in each graph, and each queue has its own.
    static NodeRef keyOf(const Graph& graph, const Node* queue) {
        return {graph.id(), queue != nullptr ? queue->id : noId};
    }

    /// What an earlier run has found, if it has handed the value to this one.
    const Finding* earlierPartOf(const Traced& traced) const {
        const Node& source = *traced.origin->source.node;
        const bool isDequeue = source.role() == OpRole::Dequeue;
        if (!isDequeue && source.type() != "IteratorGetNext")
            return nullptr;
        const auto found = m_handedOver.find(
            keyOf(*source.graph, isDequeue ? &originOf(source.inputs[0]) : nullptr));
        return found != m_handedOver.end() ? &found->second : nullptr;
    }

    Finding wordsFor(const RunView& view, const Traced& traced) const {
        Finding finding = describeOrigin(*traced.origin, view.backward, m_facts.names);
        const Finding* earlier = earlierPartOf(traced);
        if (earlier == nullptr)
            return finding;
        Finding whole = *earlier;
        whole.evidence.push_back(
            makeMessage("nan.handed_over", m_facts.names.placed(*traced.origin->source.node)));
        whole.path.insert(whole.path.end(), finding.path.begin(), finding.path.end());
        return whole;
    }

    Training* trainingOf(const Session& session, const Iteration* iteration) const {
        if (iteration != nullptr)
            return &iteration->training();
        const auto first = m_facts.trainings.lower_bound({session.id(), {}});
        const bool isThere = first != m_facts.trainings.end() && first->first.first == session.id();
        return isThere ? &first->second : nullptr;
    }

    /// `value` is needed only if the trace has failed.
    Finding describe(const RunView& view, const Traced& traced, const Sentinel& sentinel,
                     const Tensor& value, const Iteration* iteration) const {
        const Node& reached = *sentinel.tensor.node;
        Finding finding = traced.origin ? wordsFor(view, traced)
                                        : Finding{.fix = makeMessage("fix.nan"),
                                                  .nodes = {refOf(reached)},
                                                  .line = reached.line};
        const bool isOfGradient = !traced.loss && sentinel.kind == Sentinel::Kind::Gradient;
        const bool isBackward =
            !traced.loss && traced.origin && reachesGradient(*traced.origin, view.backward);
        const std::string subject = m_facts.names.of(traced.loss    ? traced.loss
                                                     : isOfGradient ? sentinel.receiver->output()
                                                                    : sentinel.tensor);
        const char* what =
            (traced.origin ? traced.origin->endsInNan : hasNan(value)) ? "NaN" : "inf";
        Training* training = trainingOf(view.run.session(), iteration);
        finding.code = isBackward ? "nan_gradient" : "first_nan";
        finding.step = m_facts.runtime.journal().openStep();
        finding.why =
            iteration == nullptr
                ? (training != nullptr
                       ? makeMessage("check.first_nan.after", subject, what, training->iterations)
                       : makeMessage("check.first_nan", subject, what))
            : isOfGradient ? makeMessage("check.nan_gradient", subject, what, iteration->number())
                           : makeMessage("check.first_nan.in", subject, what, iteration->number());
        if (training != nullptr)
            addTraining(finding, *training,
                        traced.origin && isFragile(*traced.origin->source.node));
        return finding;
    }

    void addTraining(Finding& finding, Training& training, bool isOfFragileOp) const {
        measureWeights(training);
        std::optional<Finding> divergence = findDivergence(training, m_facts);
        // A short climb that ends in such an op may be that op's doing.
        if (!divergence || (isOfFragileOp && training.loss.doublings < 5)) {
            for (const auto& sentence :
                 {describeGrowth(training, m_facts.names), describeRisenRate(training)})
                if (sentence)
                    finding.evidence.push_back(*sentence);
            return;
        }
        divergence->evidence.push_back(finding.why);
        std::ranges::copy(finding.evidence, std::back_inserter(divergence->evidence));
        divergence->nodes.insert(divergence->nodes.begin(), finding.nodes.front());
        divergence->path = finding.path;
        divergence->step = finding.step;
        finding = std::move(*divergence);
    }

    ProgramFacts& m_facts;
    std::map<SessionId, Finding> m_reported;
    std::map<NodeRef, Finding> m_handedOver;
    std::optional<Finding> m_latest; ///< Also one that seemed intended.
    HeldExplanations m_explanations;
};

} // namespace

std::unique_ptr<Check> firstNanCheck(ProgramFacts& facts) {
    return std::make_unique<FirstNanCheck>(facts);
}

} // namespace flowstep::checks
