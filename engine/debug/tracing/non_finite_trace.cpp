#include "engine/debug/tracing/non_finite_trace.h"

#include "engine/debug/tracing/graph_walks.h"
#include "engine/tensor/statistics.h"

#include <algorithm>
#include <deque>

namespace flowstep::checks {
namespace {

/// A tensor that is not finite.
struct Taint {
    Output tensor;
    Tensor value; ///< Kept, so that no other tensor gets the address of its buffer.
    bool isNan = false;
    const Taint* previous = nullptr;
    std::shared_ptr<const NonFiniteOrigin> origin;
};

class TaintTracker {
public:
    void noteGiven(Output tensor, const Tensor& value) {
        if (!isAllFinite(value))
            add(tensor, value, {}, nullptr);
    }

    void noteOp(const Node& op, std::span<const Value> inputs, std::span<const Value> outputs) {
        const Taint* cause = causeAmong(inputs);
        const bool usesArray = op.type().starts_with("TensorArray");
        if (usesArray && cause != nullptr)
            m_inArray = cause;
        for (int index = 0; index < std::ssize(outputs); ++index) {
            const Tensor& value = tensorOf(outputs[index]);
            if (isAllFinite(value))
                continue;
            // An alias, or what a loop has kept on a stack.
            const auto same = m_byBuffer.find(value.buffer());
            const Taint* previous = same != m_byBuffer.end() ? same->second
                                    : usesArray              ? m_inArray
                                                             : cause;
            const bool computes = op.role() == OpRole::Compute && op.type() != "ReadVariableOp";
            add(op.output(index), value, computes ? inputs : std::span<const Value>(), previous);
        }
    }

    std::optional<NonFiniteOrigin> originOf(Output tensor) const {
        const auto found = m_byOutput.find(tensor);
        if (found == m_byOutput.end())
            return std::nullopt;
        NonFiniteOrigin origin = *found->second->origin;
        origin.endsInNan = found->second->isNan;
        for (const Taint* taint = found->second; taint != nullptr; taint = taint->previous) {
            origin.path.push_back(taint->tensor.node);
            if (taint->previous != nullptr && taint->isNan && !taint->previous->isNan)
                origin.turnedBy = taint->tensor.node;
        }
        std::ranges::reverse(origin.path);
        return origin;
    }

private:
    /// A NaN counts before an infinity, and one that was computed before one that was given.
    const Taint* causeAmong(std::span<const Value> inputs) const {
        const auto weightOf = [](const Taint& taint) {
            return std::pair(taint.isNan, !taint.origin->isGivenInfinity());
        };
        const Taint* cause = nullptr;
        for (const Value& input : inputs) {
            const auto found = m_byBuffer.find(tensorOf(input).buffer());
            if (found != m_byBuffer.end() &&
                (cause == nullptr || weightOf(*found->second) > weightOf(*cause)))
                cause = found->second;
        }
        return cause;
    }

    void add(Output tensor, const Tensor& value, std::span<const Value> inputs,
             const Taint* previous) {
        const bool isNan = hasNan(value);
        // The mask is as it was meant to be. The fault lies with the op that makes a NaN of it.
        if (previous != nullptr && isNan && !previous->isNan && previous->origin->isGivenInfinity())
            previous = nullptr;
        Taint& taint = m_taints.emplace_back(Taint{tensor, value, isNan, previous});
        if (previous != nullptr) {
            taint.origin = previous->origin;
        } else {
            NonFiniteOrigin origin{tensor, value};
            for (const Value& input : inputs)
                origin.inputs.push_back(tensorOf(input));
            taint.origin = std::make_shared<NonFiniteOrigin>(std::move(origin));
        }
        m_byBuffer[value.buffer()] = &taint;
        m_byOutput.emplace(tensor, &taint);
    }

    std::deque<Taint> m_taints;
    std::map<const Buffer*, const Taint*> m_byBuffer;
    std::map<Output, const Taint*> m_byOutput; ///< In a loop, the first.
    const Taint* m_inArray = nullptr;          ///< The last that went into a TensorArray.
};

} // namespace

bool hasNan(const Tensor& tensor) {
    return statisticsOf(tensor).nans > 0;
}

bool NonFiniteOrigin::isGivenInfinity() const {
    const Node* variable = variableBehind(source);
    return !isComputed() && !hasNan(value) && (variable == nullptr || !isTrainable(*variable));
}

std::vector<std::optional<NonFiniteOrigin>> traceNonFinite(const RunView& view,
                                                           const Outputs& tensors) {
    TaintTracker tracker;
    const Outputs& fed = view.run.plan().signature.feeds;
    for (std::size_t index = 0; index < fed.size(); ++index)
        tracker.noteGiven(fed[index], view.feeds[index]);
    Nodes ops;
    for (const Output tensor : tensors)
        if (std::ranges::count(fed, tensor) == 0)
            ops.push_back(tensor.node);
    view.fireAgain(ops, [&](const Node& op, auto inputs, auto outputs) {
        tracker.noteOp(op, inputs, outputs);
    });
    std::vector<std::optional<NonFiniteOrigin>> origins;
    for (const Output tensor : tensors)
        origins.push_back(tracker.originOf(tensor));
    return origins;
}

} // namespace flowstep::checks
