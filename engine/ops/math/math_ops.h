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
void addFourierOps(OpRegistry& registry);
void addAudioOps(OpRegistry& registry);
void addQuantizationOps(OpRegistry& registry);

void addEinsumOp(OpRegistry& registry);
void addLaterRandomOps(OpRegistry& registry);
void redeclareFourierOps(OpRegistry& registry);
void redeclareQuantizationOps(OpRegistry& registry);

inline void addLaterMathOps(OpRegistry& registry) {
    for (const auto addFamily :
         {addEinsumOp, addLaterRandomOps, redeclareFourierOps, redeclareQuantizationOps})
        addFamily(registry);
}

inline void addMathOps(OpRegistry& registry) {
    for (const auto addFamily :
         {addArithmeticOps,    addDivisionOps,     addUnaryOps,      addExponentialOps,
          addTrigonometricOps, addComparisonOps,   addConversionOps, addSelectOps,
          addReductionOps,     addSequenceOps,     addProductOps,    addSpecialOps,
          addSegmentOps,       addCountingOps,     addSolverOps,     addDecompositionOps,
          addRandomOps,        addDistributionOps, addFourierOps,    addAudioOps,
          addQuantizationOps})
        addFamily(registry);
}

} // namespace flowstep
