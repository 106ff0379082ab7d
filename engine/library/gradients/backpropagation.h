#pragma once

#include "engine/library/flow/loop.h"
#include "engine/library/gradients/gradients.h"

#include <unordered_set>

namespace flowstep::library {

/// One call of `gradients`. It walks back from the ys and visits each node after all its consumers.
/// A loop counts as one node, whose body is walked in turn inside a backward loop.
class Backpropagation {
public:
    Backpropagation(Builder& b, const Outputs& ys, const Outputs& xs,
                    const GradientOptions& options);

    /// Adds a term to the gradient of `tensor`.
    void add(Output tensor, const Gradient& term);
    /// The sum of the terms so far; null if there is none.
    Gradient total(Output tensor);
    /// Takes the gradients of `ends` as far back as they go within `level`, which is null for the
    /// top level.
    void walkBack(const Outputs& ends, const Loop* level);
    bool isGated() const { return m_options.isGated; }
    /// Whether the node lies on a path from the xs to the ys.
    bool isOnPath(const Node& node) const { return m_onPath.contains(&node); }

private:
    /// A loop within the level, or else a single node.
    struct Unit {
        const Node* node = nullptr;
        Loop* loop = nullptr;

        auto operator<=>(const Unit&) const = default;
    };

    void findPaths(const Outputs& ys, const Outputs& xs);
    Outputs inputsOf(const Unit& unit, const Loop* level) const;
    static Unit unitOf(const Node& node, const Loop* level);
    Gradient sumOfTerms(Output tensor, const Gradients& terms);
    void visit(const Node& node);

    Builder& m_builder;
    const GradientOptions& m_options;
    std::unordered_set<const Node*> m_stops;
    std::unordered_set<const Node*> m_onPath;
    std::map<Output, Gradients> m_terms;
    /// The loop that the gradients are built in. It and those around it are not gone round.
    const Loop* m_openLoop;
};

/// Takes the gradients of a loop's results back to its initial and shared values.
void differentiateLoop(Builder& b, Backpropagation& pass, Loop& loop);

} // namespace flowstep::library
