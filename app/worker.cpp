#include "app/channel.h"
#include "app/commands.h"
#include "engine/debug/hang_watcher.h"
#include "engine/debug/wait_graph.h"
#include "engine/runtime/runtime.h"

#include <unistd.h>

namespace flowstep {

void workerCommand(const RunOptions& options, int socket) {
    Channel channel(socket);
    Stepper stepper(channel);
    Runtime runtime(options.seed, &stepper);
    stepper.describeWaits = [&] { return describeAllWaits(runtime); };
    const HangWatcher watcher(runtime, [&](const Diagnosis& found) { stepper.report(found); });

    const event::ProgramEnded end =
        python::runProgram(options.program, packageFolder(), runtime, &stepper);
    if (runtime.journal().isOn()) {
        channel.record(end);
        channel.flush();
    }
    _exit(end.exitStatus);
}

} // namespace flowstep
