#include "engine/debug/checks/op_kinds.h"

namespace flowstep::checks {

bool hasEffect(const Node& node) {
    const OpRole role = node.role();
    return role == OpRole::Write || role == OpRole::Enqueue || role == OpRole::Dequeue ||
           role == OpRole::CloseQueue || node.type().starts_with("Print") ||
           node.type() == "IteratorGetNext";
}

bool isOptimizerOp(const Node& node) {
    return node.shownType().find("Apply") != std::string_view::npos;
}

bool isMovingAverage(const Node& node) {
    return node.name.find("AssignMovingAvg") != std::string::npos ||
           node.name.find("ExponentialMovingAverage") != std::string::npos;
}

} // namespace flowstep::checks
