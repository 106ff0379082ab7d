// Times the Training pane in the real window, on four noisy curves of a million iterations each:
// bench_curves PROGRAM. The program only gives the window something to open.
#include "tests/bench/bench_window.h"
#include "tests/bench/measuring.h"
#include "ui/training/training_pane.h"

#include <QApplication>
#include <QRandomGenerator>
#include <QTest>
#include <QWheelEvent>

using namespace flowstep;

namespace {

std::shared_ptr<Curves> noisyCurves() {
    constexpr int curveCount = 4;
    auto curves = std::make_shared<Curves>();
    QRandomGenerator random(0);
    for (int curve = 0; curve < curveCount; ++curve)
        curves->note(event::CurveAdded{.curve = curve, .name = std::to_string(curve)}, 0);
    for (std::int64_t iteration = 1; iteration <= 1'000'000; ++iteration)
        for (int curve = 0; curve < curveCount; ++curve)
            curves->note(event::PointAdded{curve, iteration,
                                           (1 + random.generateDouble()) / std::sqrt(iteration)},
                         100 * iteration);
    return curves;
}

} // namespace

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    BenchWindow bench(QApplication::arguments().value(1));
    QTest::qWait(1000);
    emit bench.window.workspace().paneWanted(bench.window.findChild<TrainingPane*>());
    QTest::qWait(200);
    ChartGrid& grid = *bench.window.findChild<ChartGrid*>();
    const auto curves = noisyCurves();
    const auto time = [&](const char* name, const std::function<void(int)>& change) {
        constexpr int trials = 60;
        std::vector<double> times;
        times.reserve(trials);
        for (int trial = 0; trial < trials; ++trial)
            times.push_back(millisecondsOf([&] {
                change(trial);
                grid.repaint();
            }));
        std::ranges::sort(times);
        fmt::print("{}: median {:.1f} ms, slowest {:.1f} ms\n", name, times[times.size() / 2],
                   times.back());
    };
    time("new points", [&](int) { grid.choose(Topic::Scalars, curves); });
    time("a move of the cursor", [](int) {});
    time("a turn of the wheel", [&](int trial) {
        const QPointF place = grid.painterOf(0).plotArea().center();
        QWheelEvent turn(place, place, {}, {0, trial % 20 < 10 ? 120 : -120}, Qt::NoButton,
                         Qt::ControlModifier, Qt::NoScrollPhase, false);
        QCoreApplication::sendEvent(&grid, &turn);
    });
}
