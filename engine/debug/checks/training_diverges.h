#pragma once

#include "engine/debug/checks/check.h"

namespace flowstep::checks {

/// A finding, if the loss has kept growing to far above where it began.
std::optional<Finding> findDivergence(const Training& training, const ProgramFacts& facts);

/// A sentence, if the weights have grown to many times their size.
std::optional<Message> describeGrowth(const Training& training, const PythonNames& names);

/// A sentence, if the learning rate has risen to several times its first value.
std::optional<Message> describeRisenRate(const Training& training);

} // namespace flowstep::checks
