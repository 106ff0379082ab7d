#include "engine/formats/node_index.h"

#include "engine/formats/graph_def.h"
#include "engine/formats/proto/graph.pb.h"

#include <algorithm>
#include <charconv>
#include <queue>

namespace flowstep::formats {

InputName::InputName(std::string_view text) : node(text), isControl(text.starts_with('^')) {
    const char* end = text.data() + text.size();
    if (isControl) {
        node.remove_prefix(1);
    } else if (const std::size_t colon = text.rfind(':'); colon != std::string_view::npos) {
        const auto number = std::from_chars(text.data() + colon + 1, end, index);
        if (number.ec != std::errc() || number.ptr != end || index < 0)
            fail(ErrorCode::Value, "'{}' is no tensor name.", text);
        node = text.substr(0, colon);
    }
}

NodeIndex::NodeIndex(const proto::GraphDef& definition) : m_definition(definition) {
    m_positions.reserve(definition.node_size());
    for (const proto::NodeDef& node : definition.node()) {
        if (node.name().empty())
            fail(ErrorCode::Value, "Node {} of the GraphDef has no name.", m_positions.size());
        if (!m_positions.emplace(node.name(), m_positions.size()).second)
            fail(ErrorCode::Value, "The GraphDef has two nodes named '{}'.", node.name());
    }
}

int NodeIndex::positionOf(std::string_view input, std::string_view user) const {
    const auto found = m_positions.find(InputName(input).node);
    if (found == m_positions.end())
        fail(ErrorCode::Value, "{} names '{}', which is not in the GraphDef.", user, input);
    return found->second;
}

bool NodeIndex::isBackEdge(int source, int target) const {
    return m_definition.node(target).op().ends_with("Merge") &&
           m_definition.node(source).op().ends_with("NextIteration");
}

std::vector<int> NodeIndex::dependencyOrder() {
    const int count = m_definition.node_size();
    std::vector<int> pending(count);
    std::vector<std::vector<int>> consumers(count);
    std::priority_queue<int, std::vector<int>, std::greater<>> ready;
    for (int position = 0; position < count; ++position) {
        const proto::NodeDef& node = m_definition.node(position);
        m_firstSources.push_back(m_sources.size());
        for (const std::string& input : node.input()) {
            const int source = m_sources.emplace_back(positionOf(input, node.name()));
            if (!isBackEdge(source, position)) {
                ++pending[position];
                consumers[source].push_back(position);
            }
        }
        if (pending[position] == 0)
            ready.push(position);
    }
    std::vector<int> order;
    while (!ready.empty()) {
        order.push_back(ready.top());
        ready.pop();
        for (const int consumer : consumers[order.back()])
            if (--pending[consumer] == 0)
                ready.push(consumer);
    }
    const auto stuck = std::ranges::find_if(pending, [](int inputs) { return inputs > 0; });
    if (stuck != pending.end())
        fail(ErrorCode::Value, "'{}' lies on or behind a cycle that is no while loop.",
             m_definition.node(static_cast<int>(stuck - pending.begin())).name());
    return order;
}

} // namespace flowstep::formats
