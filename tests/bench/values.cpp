// Times whole values in the real window: bench_values PROGRAM NODE,NODE... [ARG...]. It runs the
// program to its end, and then looks at those nodes in iterations that it picks at random.
#include "tests/bench/bench_window.h"
#include "tests/bench/measuring.h"
#include "ui/tensor/tensor_pane.h"
#include "ui/workspace/destinations.h"

#include <QApplication>
#include <QDir>
#include <QRandomGenerator>
#include <QTest>

#include <sys/stat.h>

using namespace flowstep;

namespace {

void report(const char* name, std::vector<double> times) {
    std::ranges::sort(times);
    fmt::print("{}: median {:.0f} ms, slowest {:.0f} ms, of {}\n", name, times[times.size() / 2],
               times.back(), times.size());
}

/// What the window's files without a name take on the disk.
double temporaryMebibytes() {
    double bytes = 0;
    for (const QFileInfo& link : QDir("/proc/self/fd").entryInfoList(QDir::System | QDir::Files))
        if (struct stat facts{}; link.symLinkTarget().contains("/flowstep-") &&
                                 stat(qPrintable(link.filePath()), &facts) == 0 &&
                                 facts.st_nlink == 0)
            bytes += static_cast<double>(facts.st_blocks) * 512;
    return bytes / (1 << 20);
}

} // namespace

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    const QStringList words = QApplication::arguments();
    BenchWindow bench(words.value(1), words.mid(3));
    Workspace& workspace = bench.window.workspace();
    const auto& pane = *bench.window.findChild<TensorPane*>();

    const double running = millisecondsOf([&] {
        workspace.go({Stride::Continue});
        waitUntil([&] { return workspace.source().status() != RunSource::Status::Moving; });
    });
    const std::int64_t iterations = lastCount(workspace, Counter::GlobalStep).value();
    fmt::print("{} iterations in {:.1f} s; steps {} to {} are kept\n", iterations, running / 1000,
               workspace.recording().firstStep(), workspace.recording().lastStep());

    emit workspace.valueViewWanted();
    const auto show = [&](const QString& name) {
        workspace.select(Selection::ofNode(
            {workspace.graph(), workspace.index().find(workspace.moment(), name.toStdString())}));
        waitUntil([&] { return !workspace.updates().isPending() && !pane.isBusy(); });
        QCoreApplication::processEvents(); // It paints.
        require(pane.findChild<TensorView*>()->slice().tensor().size() > ValueSummary::maxElements,
                "{} is not shown whole.", name.toStdString());
    };
    const QStringList names = words.value(2).split(',');
    QRandomGenerator random(0);
    std::vector<double> far;
    std::vector<double> near;
    std::vector<double> before;
    for (int trial = 0; trial < 60; ++trial) {
        const qsizetype first = trial % names.size();
        far.push_back(millisecondsOf([&] {
            goToCount(workspace, Counter::GlobalStep,
                      random.bounded(qint64{2}, qint64{iterations}));
            show(names[first]);
        }));
        for (qsizetype other = 1; other < names.size(); ++other) {
            QTest::qWait(400); // About the time that it takes to point at something.
            near.push_back(millisecondsOf([&] { show(names[(first + other) % names.size()]); }));
        }
        before.push_back(millisecondsOf([&] {
            goToOtherIteration(workspace, true);
            waitUntil([&] { return !workspace.cursor().isSearching(); });
            show(names[(first + names.size() - 1) % names.size()]);
        }));
    }
    report("a value of any iteration", far);
    report("another of the iteration in view", near);
    report("the same one iteration before", before);
    fmt::print("peaks of all processes {:.0f} MiB, disk {:.0f} MiB\n", peakMebibytes(),
               temporaryMebibytes());
}
