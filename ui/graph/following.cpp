#include "ui/graph/following.h"

namespace flowstep {

Folds foldsToFollow(const Focus& focus, const Hierarchy& hierarchy, const Folds& users) {
    const auto pass = users.find(focus.pass);
    const bool isRaw = focus.box.empty() && pass != users.end() && pass->second;
    const NodeId node = isRaw ? focus.op : focus.subject;
    if (node == noId || node >= std::ssize(hierarchy.leaves) || hierarchy.leaves[node] == noId)
        return {};
    // From the op outwards, to the box that is to be lit. A folded variable stands for its own ops.
    int target = hierarchy.leaves[node];
    for (int box = target; box > 0; box = hierarchy.boxes[box].parent) {
        const Box& around = hierarchy.boxes[box];
        const bool isInLayer =
            !focus.box.empty() && !around.isGroup &&
            (around.path == focus.box || around.path.starts_with(focus.box + "/"));
        if (isInLayer || around.kind == BoxKind::Variable)
            target = box;
    }
    Folds folds;
    // The layers beside it are all folded, so the picture stays the same from one to the next.
    for (int box = target; box > 0 && !focus.box.empty(); box = hierarchy.boxes[box].parent)
        for (const int sibling : hierarchy.boxes[hierarchy.boxes[box].parent].children)
            if (const Box& other = hierarchy.boxes[sibling];
                other.isFoldable && !users.contains(other.path))
                folds[other.path] = false;
    unfoldAround(hierarchy, target, folds);
    return folds;
}

} // namespace flowstep
