#pragma once

#include "engine/graph/builder.h"

#include <functional>

namespace flowstep::library {

using MaybeOperand = std::optional<Operand>;
using Activation = std::function<Output(Output)>;

} // namespace flowstep::library
