#pragma once

#include "engine/recording/layer_facts.h"
#include "ui/layout/hierarchy.h"

#include <set>

namespace flowstep {

/// A child of a scope, with the edges between it and the other children. They go by their places.
struct Sibling {
    static constexpr int outside = -1;

    int box = noId;
    NodeId firstOp = noId; ///< That carries data. A box with none only helps others.
    bool isPastWeights = false;
    std::set<int> sources;     ///< Of its data. One of them may be `outside`.
    std::set<int> deepSources; ///< Those whose data has met a weight.
    std::set<int> users;       ///< Of anything that it gives.

    bool hasData() const { return firstOp != noId; }
};

/// Looks at the boxes of a model's hierarchy while they are regrouped.
class SiblingSurvey {
public:
    SiblingSurvey(const Hierarchy& hierarchy, const Moment& moment, const GraphIndex& index)
        : m_hierarchy(hierarchy), m_moment(moment), m_index(index),
          m_placeOfNode(index.size(), Sibling::outside) {}

    /// Those with data come first, each after its sources. What stands aside is left out.
    std::vector<Sibling> childrenOf(int scope);
    /// Worked out once, so it misses what is put into the box later.
    const LayerFacts& factsOf(int box);

private:
    const Hierarchy& m_hierarchy;
    const Moment& m_moment;
    const GraphIndex& m_index;
    std::vector<int> m_placeOfNode;
    std::map<int, LayerFacts> m_facts;
};

} // namespace flowstep
