#pragma once

#include "engine/debug/checks/check.h"

namespace flowstep::checks {

// Each of these is defined in the file that is named after its finding's code.
std::unique_ptr<Check> unorderedReadWriteCheck();
std::unique_ptr<Check> effectOutsideCondCheck();
std::unique_ptr<Check> softmaxTwiceCheck(const PythonNames& names);

std::unique_ptr<Check> uninitializedVariableCheck(const ProgramFacts& facts);
std::unique_ptr<Check> emptyInputFileCheck(const ProgramFacts& facts);
std::unique_ptr<Check> runnerFailedCheck(const ProgramFacts& facts);
std::unique_ptr<Check> firstNanCheck(ProgramFacts& facts);
std::unique_ptr<Check> opFailedCheck(const ProgramFacts& facts);

std::unique_ptr<Check> graphGrowsInLoopCheck();
std::unique_ptr<Check> splitBatchCheck();
std::unique_ptr<Check> splitAfterShuffleCheck(const PythonNames& names);
std::unique_ptr<Check> sessionClosedUnderRunnersCheck();
std::unique_ptr<Check> updateOpsNeverRunCheck(const ProgramFacts& facts);
std::unique_ptr<Check> assertionNeverRunCheck(const ProgramFacts& facts);
std::unique_ptr<Check> emptyControlBlockCheck();
std::unique_ptr<Check> variableNotSharedCheck();
std::unique_ptr<Check> initializerAfterRestoreCheck(const ProgramFacts& facts);
std::unique_ptr<Check> modelBuiltTwiceCheck(const ProgramFacts& facts);
std::unique_ptr<Check> broadcastInLossCheck(const PythonNames& names);
std::unique_ptr<Check> dropoutNeverOnCheck(const ProgramFacts& facts);
std::unique_ptr<Check> trainingDivergesCheck(const ProgramFacts& facts);
std::unique_ptr<Check> identicalUnitsCheck(const PythonNames& names);
std::unique_ptr<Check> deadUnitsCheck(const PythonNames& names);
std::unique_ptr<Check> vanishingGradientCheck(const PythonNames& names);
std::unique_ptr<Check> variableNeverTrainedCheck(const ProgramFacts& facts);
std::unique_ptr<Check> stepNeverCountedCheck(const ProgramFacts& facts);
std::unique_ptr<Check> hangCheck();

// Findings of the same moment are reported in the order of these lists.

/// Those that need only a plan.
inline auto makePlanChecks(const PythonNames& names) {
    return std::array{unorderedReadWriteCheck(), effectOutsideCondCheck(),
                      softmaxTwiceCheck(names)};
}

/// Those that can explain a failure, the most particular first.
inline auto makeFailureChecks(ProgramFacts& facts) {
    return std::array{uninitializedVariableCheck(facts), emptyInputFileCheck(facts),
                      runnerFailedCheck(facts), firstNanCheck(facts), opFailedCheck(facts)};
}

/// The rest.
inline auto makeProgramChecks(const ProgramFacts& facts) {
    return std::array{
        graphGrowsInLoopCheck(),
        splitBatchCheck(),
        splitAfterShuffleCheck(facts.names),
        sessionClosedUnderRunnersCheck(),
        updateOpsNeverRunCheck(facts),
        assertionNeverRunCheck(facts),
        emptyControlBlockCheck(),
        variableNotSharedCheck(),
        initializerAfterRestoreCheck(facts),
        modelBuiltTwiceCheck(facts),
        broadcastInLossCheck(facts.names),
        dropoutNeverOnCheck(facts),
        trainingDivergesCheck(facts),
        identicalUnitsCheck(facts.names),
        deadUnitsCheck(facts.names),
        vanishingGradientCheck(facts.names),
        variableNeverTrainedCheck(facts),
        stepNeverCountedCheck(facts),
        hangCheck(),
    };
}

} // namespace flowstep::checks
