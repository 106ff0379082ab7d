#pragma once

#include "engine/graph/builder.h"

#include <functional>

namespace flowstep::library {

using BranchBuilder = std::function<Outputs()>;

struct Case {
    Output predicate;
    BranchBuilder build;
};

/// `tf.case`: the first case whose predicate holds. With no `fallback` a run fails if none does,
/// and with `isExclusive` if several do.
Outputs firstCase(Builder& b, std::vector<Case> cases, BranchBuilder fallback = {},
                  bool isExclusive = false, const Name& name = {});
/// `tf.switch_case`: the branch of that number, or else the last.
Outputs indexedCase(Builder& b, Output index, const std::vector<BranchBuilder>& branches,
                    const Name& name = {});

} // namespace flowstep::library
