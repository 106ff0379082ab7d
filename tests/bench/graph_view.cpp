// Times the real window on one graph file. graph_files.py runs it, and reads what it prints.
#include "ui/graph/graph_view.h"
#include "tests/bench/bench_window.h"
#include "tests/bench/measuring.h"

#include <QApplication>
#include <QTest>

#include <algorithm>
#include <set>

using namespace flowstep;

namespace {

void awaitPicture(GraphView& view) {
    waitUntil([&] { return view.isSettled() && !view.graphScene().boxes().empty(); });
    view.viewport()->repaint();
}

/// Unfolds each scope and page with only those round it open. Of scopes that are alike in depth, in
/// children and in ops, it takes the first. Gives the slowest.
int timeUnfolding(GraphView& view) {
    const Hierarchy hierarchy = view.hierarchy();
    std::set<std::tuple<std::size_t, int, int>> kinds;
    std::pair<double, int> slowest;
    for (const Box& box : hierarchy.boxes) {
        int depth = 0;
        for (int outer = box.parent; outer > 0; outer = hierarchy.boxes[outer].parent)
            ++depth;
        if (!box.isFoldable || !kinds.emplace(box.children.size(), box.nodeCount, depth).second)
            continue;
        Folds folds{{box.path, false}};
        unfoldAround(hierarchy, box.origin, folds);
        view.arrange({folds});
        awaitPicture(view);
        slowest = std::max(slowest, {millisecondsOf([&] {
                                         view.toggle(box);
                                         awaitPicture(view);
                                     }),
                                     box.origin});
    }
    fmt::print("unfolded {}\nslowest_unfold_ms {:.0f} {}\n", kinds.size(), slowest.first,
               hierarchy.boxes[slowest.second].path);
    return slowest.second;
}

/// Drags and zooms at sixty frames a second, at several scales, and rests after each gesture.
void timeFrames(GraphView& view) {
    std::vector<double> frames;
    double slowestSharpening = 0;
    view.fitAll();
    for (int gesture = 0; gesture < 12; ++gesture) {
        view.viewport()->repaint();
        for (int frame = 0; frame < 20; ++frame) {
            QTest::qWait(frame == 0 ? 0 : std::max(0, 16 - qRound(frames.back())));
            frames.push_back(millisecondsOf([&] {
                if (gesture % 2 == 0)
                    view.zoomBy(view.zoom() < 1.5 ? 1.035 : 0.99);
                else
                    view.centerOn(view.seenArea().center() +
                                  QPointF(9, 6) * (gesture % 4 - 2) / view.zoom());
                view.viewport()->repaint();
            }));
        }
        slowestSharpening = std::max(
            slowestSharpening, millisecondsOf([&] { waitUntil([&] { return view.isSharp(); }); }));
    }
    std::sort(frames.begin(), frames.end());
    fmt::print("boxes {}\nframe_p95_ms {:.1f}\nsharp_ms {:.0f}\n", view.graphScene().boxes().size(),
               frames[frames.size() * 95 / 100], slowestSharpening);
}

} // namespace

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    const QStringList words = QApplication::arguments();
    BenchWindow bench(words.value(1));
    MainWindow& window = bench.window;
    GraphView& view = *window.findChild<GraphView*>();
    const StallMeter stalls;
    awaitPicture(view);
    fmt::print("first_view\nlongest_stall_ms {}\n", stalls.longestMilliseconds());
    std::fflush(stdout);
    fmt::print("peak_mib {:.0f}\n", peakMebibytes());
    if (!words.contains("--explore"))
        return 0;
    const int slowest = timeUnfolding(view);
    view.arrange({});
    view.unfold(slowest);
    awaitPicture(view);
    timeFrames(view);
}
