#pragma once

#include "engine/library/training/update_rules.h"

// A whole training step for reference variables of known shapes, as the canvas needs it. A program
// gets the same nodes from Python's `Optimizer`, where it can override each part.
namespace flowstep::library {

/// What tells one optimizer from another. Each `argument` names an input of its update op.
struct UpdateRule {
    struct Setting {
        std::string argument;
        std::string name;
        double value = 0;
        /// Whether a variable keeps its power for the step, which goes to "ARGUMENT_power".
        bool tracksPower = false;
    };
    struct Slot {
        std::string argument;
        double initialValue = 0;
    };

    std::string formula; ///< The op's type after "Apply", which is also the optimizer's name.
    std::vector<Setting> settings;
    std::vector<Slot> slots;
};

struct Update {
    Gradient gradient;
    const Variable* variable = nullptr;
};

/// Makes the variables that the rule needs, and gives the op that makes all updates.
const Node& applyGradients(Builder& b, const UpdateRule& rule, const std::vector<Update>& updates,
                           const Name& name = {});

} // namespace flowstep::library
