#pragma once

#include "engine/debug/hang_watcher.h"

#include <memory>

namespace flowstep {

/// Writes the diagnosis to standard error, with the lines that it names. A final one ends the
/// process.
void reportHang(const Diagnosis& diagnosis, const Runtime& runtime);

/// Watches a program for hangs. A process that it forks off reports its own with `reportHang`.
/// Unless a debugger can take the program further, a final diagnosis ends its child processes.
std::unique_ptr<HangWatcher> watchForHangs(Runtime& runtime, std::optional<double> patience,
                                           std::function<void(const Diagnosis&)> report);

} // namespace flowstep
