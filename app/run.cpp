#include "app/commands.h"
#include "app/hang_report.h"
#include "engine/debug/hang_watcher.h"
#include "engine/runtime/runtime.h"

#include <unistd.h>

namespace flowstep {

void runCommand(const RunOptions& options) {
    Runtime runtime(options.seed);
    const HangWatcher watcher(runtime, [&](const Diagnosis& found) { reportHang(found, runtime); });
    _exit(python::runProgram(options.program, packageFolder(), runtime, nullptr).exitStatus);
}

} // namespace flowstep
