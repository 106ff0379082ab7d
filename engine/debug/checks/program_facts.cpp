#include "engine/debug/checks/program_facts.h"

#include "engine/runtime/node_ref.h"

#include <algorithm>

namespace flowstep::checks {

bool ProgramFacts::hasRun(const Node& node) const {
    const auto planned = plannedNodes.find(node.graph->id());
    return planned != plannedNodes.end() && node.id < std::ssize(planned->second) &&
           planned->second[node.id];
}

bool ProgramFacts::isImported(const Node& node) const {
    return std::ranges::any_of(imports, [ref = refOf(node)](const auto& range) {
        return range.first <= ref && ref <= range.second;
    });
}

std::vector<const Training*> ProgramFacts::trainingsOf(const Session& session) const {
    std::vector<const Training*> found;
    for (auto entry = trainings.lower_bound({session.id(), {}});
         entry != trainings.end() && entry->first.first == session.id(); ++entry)
        found.push_back(&entry->second);
    return found;
}

} // namespace flowstep::checks
