// Runs a program under Continue in the real window, and prints what it has printed:
// bench_in_window PROGRAM [ARGUMENT...]. So it can take the place of a Python in speed.py.
#include "tests/bench/bench_window.h"
#include "tests/bench/measuring.h"
#include "ui/source/live_run.h"

#include <QApplication>

using namespace flowstep;

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    const QStringList words = QApplication::arguments();
    BenchWindow bench(words.value(1), words.mid(2));
    Workspace& workspace = bench.window.workspace();
    const auto& run = dynamic_cast<const LiveRun&>(workspace.source());
    QObject::connect(&run, &LiveRun::recorded, [](const Event& event) {
        if (const auto* piece = std::get_if<event::Printed>(&event))
            fmt::print("{}", piece->text);
    });
    workspace.go({Stride::Continue});
    waitUntil([&] { return workspace.recording().live().end.has_value(); });
}
