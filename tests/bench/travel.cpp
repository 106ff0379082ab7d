// Times stepping and seeking in the real window: bench_travel PROGRAM [SECONDS]. Only with SECONDS
// does it seek. It then lets the program run for that long, and tells the memory and the longest
// stall.
#include "tests/bench/bench_window.h"
#include "tests/bench/measuring.h"
#include "ui/graph/graph_view.h"

#include <QApplication>
#include <QRandomGenerator>
#include <QTest>

#include <algorithm>

using namespace flowstep;

namespace {

void awaitRest(MainWindow& window) {
    Workspace& workspace = window.workspace();
    waitUntil([&] {
        return !workspace.updates().isPending() &&
               workspace.source().status() != RunSource::Status::Moving &&
               window.findChild<GraphView*>()->isSettled();
    });
    QCoreApplication::processEvents(); // It paints.
}

void timeMoves(const char* name, const std::function<void()>& move) {
    std::vector<double> times(200);
    std::generate(times.begin(), times.end(), [&] { return millisecondsOf(move); });
    std::sort(times.begin(), times.end());
    fmt::print("{}: median {:.1f} ms, 95th percentile {:.1f} ms, slowest {:.1f} ms\n", name,
               times[100], times[190], times.back());
    std::fflush(stdout);
}

} // namespace

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    const QStringList words = QApplication::arguments();
    BenchWindow bench(words.value(1));
    MainWindow& window = bench.window;
    Workspace& workspace = window.workspace();
    const Recording& recording = workspace.recording();

    workspace.go({Stride::Continue});
    waitUntil([&] { return recording.lastStep() >= 10'000; });
    for (const StepNumber goal : {110'000, 1'110'000})
        fmt::print("to step {}: {:.0f} ms more\n", goal, millisecondsOf([&] {
                       waitUntil([&] { return recording.lastStep() >= goal; });
                   }));
    workspace.cursor().pause();
    awaitRest(window);
    fmt::print("steps {} to {} are kept, in {} MiB\n", recording.firstStep(), recording.lastStep(),
               recording.bytesKept() >> 20);

    const auto timed = [&](const char* name, const std::function<void()>& move) {
        timeMoves(name, [&] {
            move();
            awaitRest(window);
        });
    };
    timed("step forward", [&] { workspace.go({Stride::Step}); });
    timed("step back", [&] { workspace.cursor().goBack({Stride::Step}); });
    if (words.size() < 3)
        return 0;
    QRandomGenerator random(0);
    timed("seek", [&] {
        workspace.cursor().seek(
            random.bounded(qint64{recording.firstStep()}, qint64{recording.lastStep()}));
    });

    const StallMeter stalls;
    workspace.cursor().seek(recording.lastStep());
    workspace.go({Stride::Continue});
    QTest::qWait(words.value(2).toInt() * 1000);
    fmt::print("at step {}: peak of window and worker {:.0f} MiB, longest stall {} ms\n",
               recording.lastStep(), peakMebibytes(), stalls.longestMilliseconds());
}
