#include "engine/debug/checks/op_kinds.h"

#include <ranges>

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

std::string withoutNumbers(std::string_view name) {
    std::string plain;
    for (const auto part : std::views::split(name, '/')) {
        const std::string_view piece(part.begin(), part.end());
        const std::size_t end = piece.find_last_not_of("0123456789");
        const bool isNumbered = end + 1 < piece.size() && end != piece.npos && piece[end] == '_';
        (plain += isNumbered ? piece.substr(0, end) : piece) += '/';
    }
    return plain;
}

} // namespace flowstep::checks
