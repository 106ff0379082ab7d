#pragma once

#include "engine/graph/node.h"

#include <map>
#include <optional>

namespace flowstep::library {

/// The tensors by which a loop is known, as a MetaGraph names them.
struct LoopDescription {
    std::int64_t parallelIterations = 10;
    bool allowsGradients = true;
    std::string testPivot;
    std::string bodyPivot;
    std::string maximumIterations; ///< May be empty.
    Strings enters;
    Strings exits;
};

/// What a MetaGraph holds of a branch or a loop, so that its reader can differentiate it.
struct ContextDescription {
    std::string name;
    /// The place in the list of the context around it, or -1.
    int outer = -1;
    /// A branch's Identity of its Switch, or a loop's LoopCond.
    std::string pivot;
    std::string predicate; ///< Of a branch.
    bool side = false;     ///< Of a branch.
    std::optional<LoopDescription> loop;
    /// Its tensors, and the outer ones that it uses, sorted.
    Strings values;
    /// What stands for each of those outer ones.
    std::map<std::string, std::string> externalValues;
};

/// Outer ones come before those in them. The loops of gradients are left out.
std::vector<ContextDescription> describeContexts(Graph& graph);

} // namespace flowstep::library
