#pragma once

#include "tests/ops/trial.h"

namespace flowstep::samples {

/// Holds the gradient of a weighted sum of the floating outputs against central differences, for
/// every element of every varied input. Throws at the first that differs.
void checkGradients(Trial& trial);

} // namespace flowstep::samples
