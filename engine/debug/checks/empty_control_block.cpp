#include "engine/debug/checks/check_list.h"
#include "engine/protocol/catalogue.h"
#include "engine/runtime/node_ref.h"

namespace flowstep::checks {
namespace {

/// Finds a `control_dependencies` block that builds no op, so that nothing gets its edges.
class EmptyControlBlockCheck final : public Check {
public:
    Findings controlBlockWasEmpty(const Nodes& dependencies, SourceLine line) override {
        if (dependencies.empty())
            return {};
        Finding finding{.code = "empty_control_block",
                        .why = makeMessage("check.empty_control_block", dependencies[0]->name),
                        .fix = makeMessage("fix.empty_control_block"),
                        .line = line};
        for (const Node* dependency : dependencies)
            finding.nodes.push_back(refOf(*dependency));
        return {finding};
    }
};

} // namespace

std::unique_ptr<Check> emptyControlBlockCheck() {
    return std::make_unique<EmptyControlBlockCheck>();
}

} // namespace flowstep::checks
