#include "engine/debug/tracing/python_names.h"

#include "engine/debug/tracing/graph_walks.h"

#include <fmt/ranges.h>

namespace flowstep::checks {
namespace {

/// The variable that the node is the own read of, or else the node.
const Node& subjectOf(const Node& node) {
    const Node* read = node.outputCount() == 1 ? variableBehind(node.output()) : nullptr;
    const Variable* variable = read != nullptr ? node.graph->variableOf(*read) : nullptr;
    const bool isOwnRead = variable != nullptr &&
                           (variable->snapshot.node == &node || node.type() == "ReadVariableOp");
    return isOwnRead ? *read : node;
}

bool leadsBackToItsLine(const Node& start) {
    constexpr std::size_t mostVisited = 1000;
    OrderedNodes after{&start};
    // What is inserted is newer, so the loop comes to it too.
    for (auto node = after.begin(); node != after.end() && after.size() < mostVisited; ++node) {
        if (*node != &start && (*node)->line == start.line)
            return true;
        for (const Node* user : (*node)->consumers)
            if (user->id > start.id)
                after.insert(user);
    }
    // The arguments of a dataset's function are tied to its op by name alone.
    return start.role() == OpRole::Placeholder && start.name.find("Dataset") != std::string::npos;
}

bool isHolder(const Node& node) {
    return node.role() == OpRole::Variable || node.type() == "Placeholder";
}

/// Its place among the variables and placeholders that its line has made in one go, and their
/// count.
std::pair<int, int> placeAmongHolders(const Node& node) {
    const auto countTowards = [&](int direction) {
        int count = 0;
        for (int id = node.id + direction;
             id >= 0 && id < node.graph->nodeCount() && node.graph->node(id).line == node.line;
             id += direction)
            count += int{isHolder(node.graph->node(id))};
        return count;
    };
    const int before = countTowards(-1);
    return {before, before + 1 + countTowards(1)};
}

/// Whether the node's line has built ops at several times, as in a function for a layer.
bool hasRunAgain(const Node& node) {
    const Graph& graph = *node.graph;
    int stretches = 0;
    for (int id = 0; id < graph.nodeCount() && stretches < 2; ++id)
        stretches += int{graph.node(id).line == node.line &&
                         (id == 0 || graph.node(id - 1).line != node.line)};
    return stretches > 1;
}

} // namespace

void PythonNames::add(const NamingStatement& statement) {
    m_statements[{statement.line.file, statement.line.line, statement.part}] = statement;
}

/// A statement names the last node that it builds. It may call a function of the user's halfway.
const NamingStatement* PythonNames::statementOf(const Node& node) const {
    const Graph& graph = *node.graph;
    if (isHolder(node)) {
        const auto [place, count] = placeAmongHolders(node);
        const auto part = m_statements.find({node.line.file, node.line.line, place});
        if (part != m_statements.end() && part->second.partCount == count)
            return &part->second;
    }
    const Variable* variable = graph.variableOf(node);
    const int next = (variable != nullptr ? variable->snapshot.node->id : node.id) + 1;
    const auto found = m_statements.find({node.line.file, node.line.line, noId});
    const bool isLast = next >= graph.nodeCount() || graph.node(next).line != node.line;
    if (!isLast || found == m_statements.end())
        return nullptr;
    return variable != nullptr || !leadsBackToItsLine(node) ? &found->second : nullptr;
}

std::string PythonNames::described(const Node& node, const std::string& place) const {
    const Node& subject = subjectOf(node);
    const NamingStatement* statement = statementOf(subject);
    Strings notes;
    if (statement != nullptr && statement->name != subject.name &&
        (!statement->isOnlyOne || hasRunAgain(subject)))
        notes.push_back(subject.name);
    if (!place.empty())
        notes.push_back(place);
    const std::string& name = statement != nullptr ? statement->name : subject.name;
    return notes.empty() ? name : fmt::format("{} ({})", name, fmt::join(notes, ", "));
}

std::string PythonNames::of(const Node& node) const {
    return described(node, {});
}

std::string PythonNames::of(Output tensor) const {
    return tensor.index == 0 ? of(*tensor.node) : tensor.name();
}

std::string PythonNames::placed(const Node& node) const {
    return described(node, place(subjectOf(node).line));
}

std::string PythonNames::place(SourceLine line) const {
    if (!line.isKnown() || line.file < 0 || line.file >= std::ssize(m_files))
        return {};
    const std::string& path = m_files[line.file].path;
    return fmt::format("{}:{}", path.substr(path.rfind('/') + 1), line.line);
}

std::string listOf(const Strings& names, std::string_view separator) {
    constexpr std::ptrdiff_t keptAtEachEnd = 3;
    Strings shown = names;
    if (std::ssize(shown) > 2 * keptAtEachEnd + 1)
        *shown.erase(shown.begin() + keptAtEachEnd, shown.end() - keptAtEachEnd - 1) = "…";
    return fmt::format("{}", fmt::join(shown, separator));
}

} // namespace flowstep::checks
