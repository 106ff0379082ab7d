#include "engine/formats/graph_repair.h"

#include "engine/formats/graph_def.h"
#include "engine/formats/node_index.h"
#include "engine/formats/proto/graph.pb.h"
#include "engine/formats/substitutes.h"

#include <unordered_set>

namespace flowstep::formats {
namespace {

class Repairer {
public:
    Repairer(proto::GraphDef& definition, Substitutes& substitutes)
        : m_definition(definition), m_substitutes(substitutes) {}

    Strings repair() {
        renameDuplicates();
        supplyMissingInputs();
        cutCycles();
        return std::move(m_faults);
    }

private:
    void blame(const std::string& node, const std::string& fault) {
        m_faults.push_back(fault);
        m_substitutes.ruleOut(node, fault);
    }

    std::string claimName(const std::string& wanted) {
        std::string name = wanted;
        while (!m_names.insert(name).second)
            name = fmt::format("{} ({})", wanted, ++m_lastNumbers[wanted] + 1);
        return name;
    }

    std::string addMissing(const std::string& wanted, const std::string& fault) {
        proto::NodeDef& node = *m_definition.add_node();
        node.set_name(claimName(wanted));
        node.set_op("Missing");
        blame(node.name(), fault);
        return node.name();
    }

    void renameDuplicates() {
        std::vector<proto::NodeDef*> duplicates;
        for (proto::NodeDef& node : *m_definition.mutable_node())
            if (!m_names.insert(node.name()).second)
                duplicates.push_back(&node);
        for (proto::NodeDef* node : duplicates) {
            const std::string name = node->name();
            node->set_name(claimName(name));
            blame(node->name(), fmt::format("Two nodes are named '{}'. The later is shown as '{}'.",
                                            name, node->name()));
        }
    }

    void supplyMissingInputs() {
        for (int position = 0, count = m_definition.node_size(); position < count; ++position) {
            proto::NodeDef& node = *m_definition.mutable_node(position);
            for (std::string& input : *node.mutable_input()) {
                const std::string fault = fmt::format(
                    "'{}' takes '{}', which the file does not have.", node.name(), input);
                try {
                    const std::string source(InputName(input).node);
                    require(!source.empty(), "It has no name.");
                    if (!m_names.contains(source))
                        addMissing(source, fault);
                } catch (const Error&) {
                    input = addMissing("unnamed input", fault);
                }
            }
        }
    }

    /// Walks from each node to its inputs. An input that is still open closes a cycle.
    void cutCycles() {
        enum class Visit : std::uint8_t { New, Open, Closed };
        const NodeIndex index(m_definition);
        std::vector<Visit> visits(m_definition.node_size());
        for (int start = 0; start < visits.size(); ++start) {
            std::vector<std::pair<int, int>> path;
            if (visits[start] == Visit::New)
                path.emplace_back(start, 0);
            while (!path.empty()) {
                const auto [position, next] = path.back();
                proto::NodeDef& node = *m_definition.mutable_node(position);
                visits[position] = next < node.input_size() ? Visit::Open : Visit::Closed;
                if (visits[position] == Visit::Closed) {
                    path.pop_back();
                    continue;
                }
                ++path.back().second;
                const int source = index.positionOf(node.input(next), node.name());
                if (index.isBackEdge(source, position))
                    continue;
                if (visits[source] == Visit::New)
                    path.emplace_back(source, 0);
                else if (visits[source] == Visit::Open)
                    cutInput(node, next, m_definition.node(source).name());
            }
        }
    }

    void cutInput(proto::NodeDef& node, int input, const std::string& source) {
        const std::string fault =
            fmt::format("The edge from '{}' to '{}' closes a cycle that is no while loop.", source,
                        node.name());
        const std::string sign = node.input(input).starts_with('^') ? "^" : "";
        node.set_input(input, sign + addMissing(source + " (cycle)", fault));
    }

    proto::GraphDef& m_definition;
    Substitutes& m_substitutes;
    std::unordered_set<std::string> m_names;
    std::unordered_map<std::string, int> m_lastNumbers;
    Strings m_faults;
};

} // namespace

Strings repairStructure(proto::GraphDef& definition, Substitutes& substitutes) {
    return Repairer(definition, substitutes).repair();
}

} // namespace flowstep::formats
