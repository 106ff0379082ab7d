#pragma once

#include "engine/graph/node.h"

#include <map>
#include <unordered_map>

namespace flowstep {
class OpRegistry;
namespace proto {
class GraphDef;
class NodeDef;
} // namespace proto

namespace formats {

/// The op that runs nodes of a type, or null. Old queues, readers, stacks, arrays and tables, whose
/// handles were strings, run as their successors.
const OpType* findRunnable(const OpRegistry& registry, const std::string& type);

/// Makes the nodes of a file that is opened to be looked at, so that none is refused.
class Substitutes {
public:
    Substitutes(const OpRegistry& registry, const proto::GraphDef& definition)
        : m_registry(registry), m_definition(definition) {}

    /// Without its edges. Fails on an op that Flowstep lacks, and on a node that was ruled out.
    NodeSpec specOf(const proto::NodeDef& node);
    /// An old handle was a ref, and is none here, so a RefEnter or the like on it runs as an Enter.
    void fitToInputs(NodeSpec& spec);
    /// A node that has the outputs that others use. It fails when it runs, or else gives zeros,
    /// unless the user's own TensorFlow can compute it.
    NodeSpec standInFor(const proto::NodeDef& node, Outputs inputs, const std::string& reason);

    void ruleOut(const std::string& node, std::string reason) {
        m_reasons[node] = std::move(reason);
    }

private:
    struct Use {
        const proto::NodeDef* consumer;
        int position;
        int output;
    };

    const std::vector<Use>& usesOf(const proto::NodeDef& node);
    /// What a consumer's op and attributes demand of its input, as far as they tell.
    OutputType demandOf(const Use& use) const;
    std::vector<OutputType> guessOutputs(const proto::NodeDef& node);

    const OpRegistry& m_registry;
    const proto::GraphDef& m_definition;
    std::map<std::string, std::string> m_reasons;
    std::unordered_map<std::string_view, std::vector<Use>> m_uses;
    std::unordered_map<std::string_view, const proto::NodeDef*> m_queues;
};

} // namespace formats
} // namespace flowstep
