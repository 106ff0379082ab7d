#pragma once

#include "engine/debug/checks/check.h"

#include <array>

namespace flowstep::checks {

// Each of these is defined in the file that is named after its finding's code.
std::unique_ptr<Check> unorderedReadWriteCheck();
std::unique_ptr<Check> effectOutsideCondCheck();
std::unique_ptr<Check> graphGrowsInLoopCheck();
std::unique_ptr<Check> splitBatchCheck();
std::unique_ptr<Check> uninitializedVariableCheck();
std::unique_ptr<Check> sessionClosedUnderRunnersCheck();
std::unique_ptr<Check> updateOpsNeverRunCheck();
std::unique_ptr<Check> emptyControlBlockCheck();
std::unique_ptr<Check> variableNotSharedCheck();
std::unique_ptr<Check> hangCheck();

/// A new instance of every check. Findings of the same moment are reported in this order.
inline auto makeChecks() {
    return std::array{
        unorderedReadWriteCheck(),    effectOutsideCondCheck(),
        graphGrowsInLoopCheck(),      splitBatchCheck(),
        uninitializedVariableCheck(), sessionClosedUnderRunnersCheck(),
        updateOpsNeverRunCheck(),     emptyControlBlockCheck(),
        variableNotSharedCheck(),     hangCheck(),
    };
}

} // namespace flowstep::checks
