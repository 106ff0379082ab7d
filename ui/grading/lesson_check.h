#pragma once

#include "ui/source/launch.h"

namespace flowstep {

/// The part of `flowstep check` that is about a lesson's text. It prints a JSON list of faults,
/// each with a `code`, a `message`, a `fix` and a `line`, and gives the exit status.
int checkLesson(const QString& workerExecutable, Launch launch, double patience);

} // namespace flowstep
