#pragma once

#include "engine/graph/builder.h"

namespace flowstep::library {

/// What tells one optimizer from another. Each `argument` names an input of its update op.
struct UpdateRule {
    struct Slot {
        std::string argument;
        std::string name;
        double initialValue = 0;
    };
    struct Setting {
        std::string argument;
        std::string name;
        Operand value;
        /// Whether a variable keeps its power for the step, which goes to "ARGUMENT_power".
        bool tracksPower = false;
    };

    std::string formula; ///< The op's type, after "Apply".
    std::vector<Setting> settings;
    std::vector<Slot> slots;
    Attrs attrs;
};

UpdateRule gradientDescent(const Operand& rate);
UpdateRule proximalGradientDescent(const Operand& rate, const Operand& l1, const Operand& l2);
UpdateRule momentum(const Operand& rate, const Operand& momentum, bool usesNesterov);
UpdateRule adagrad(const Operand& rate, double initialSum);
UpdateRule proximalAdagrad(const Operand& rate, double initialSum, const Operand& l1,
                           const Operand& l2);
UpdateRule adadelta(const Operand& rate, const Operand& rho, const Operand& epsilon);
UpdateRule rmsProp(const Operand& rate, const Operand& decay, const Operand& momentum,
                   const Operand& epsilon, bool isCentered);
UpdateRule adam(const Operand& rate, const Operand& beta1, const Operand& beta2,
                const Operand& epsilon, bool usesNesterov);
UpdateRule ftrl(const Operand& rate, double ratePower, double initialSum, double l1, double l2,
                double shrinkage);

} // namespace flowstep::library
