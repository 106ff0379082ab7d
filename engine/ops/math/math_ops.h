#pragma once

#include <initializer_list>

namespace flowstep {

class OpRegistry;

void addArithmeticOps(OpRegistry& registry);
void addDivisionOps(OpRegistry& registry);
void addUnaryOps(OpRegistry& registry);
void addExponentialOps(OpRegistry& registry);
void addTrigonometricOps(OpRegistry& registry);
void addComparisonOps(OpRegistry& registry);
void addConversionOps(OpRegistry& registry);
void addSelectOps(OpRegistry& registry);
void addReductionOps(OpRegistry& registry);
void addSequenceOps(OpRegistry& registry);
void addProductOps(OpRegistry& registry);
void addSpecialOps(OpRegistry& registry);
void addSegmentOps(OpRegistry& registry);
void addCountingOps(OpRegistry& registry);
void addSolverOps(OpRegistry& registry);
void addDecompositionOps(OpRegistry& registry);
void addRandomOps(OpRegistry& registry);
void addDistributionOps(OpRegistry& registry);

inline void addMathOps(OpRegistry& registry) {
    for (const auto addFamily :
         {addArithmeticOps, addDivisionOps, addUnaryOps, addExponentialOps, addTrigonometricOps,
          addComparisonOps, addConversionOps, addSelectOps, addReductionOps, addSequenceOps,
          addProductOps, addSpecialOps, addSegmentOps, addCountingOps, addSolverOps,
          addDecompositionOps, addRandomOps, addDistributionOps})
        addFamily(registry);
}

} // namespace flowstep
