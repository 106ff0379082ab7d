#include "engine/recording/recording.h"
#include "ui/layout/layout_runner.h"

#include <QRandomGenerator>
#include <QTest>

#ifdef _GLIBCXX_TSAN
#include <sys/syscall.h>
#include <unistd.h>

// Qt starts `dot` with a clone that shares memory. TSan would take the parent for a forked child,
// and check no more, so a real fork stands in.
extern "C" int clone(int (*body)(void*), void*, int, void* argument, ...) noexcept {
    const pid_t child = fork();
    if (child == 0)
        _exit(body(argument));
    va_list rest;
    va_start(rest, argument);
    *va_arg(rest, int*) = static_cast<int>(syscall(SYS_pidfd_open, child, 0));
    va_end(rest);
    return child;
}
#endif

using namespace flowstep;

namespace {

/// Nodes in nested scopes, with data and control edges to earlier ones.
Moment randomGraph(int nodeCount, int scopeCount, int seed) {
    QRandomGenerator random(seed);
    Recording recording;
    for (NodeId id = 0; id < nodeCount; ++id) {
        event::NodeAdded node{.ref = {0, id}, .type = "Add", .outputs = {{}}};
        for (int depth = scopeCount > 0 ? random.bounded(3) : 0; depth > 0; --depth) {
            node.name += fmt::format("s\"<{}", random.bounded(scopeCount));
            recording.append(event::ScopeEntered{0, node.name});
            node.name += "/";
        }
        node.name += fmt::format("op{}", id);
        if (id > 0)
            node.inputs = {{id - 1}, {random.bounded(id)}};
        if (id > 0 && random.bounded(4) == 0)
            node.controlInputs = {random.bounded(id)};
        recording.append(node);
    }
    return recording.momentAt(0);
}

bool touches(const QRectF& box, QPointF point) {
    return box.adjusted(-3, -3, 3, 3).contains(point);
}

} // namespace

class TestLayout : public QObject {
    Q_OBJECT

private slots:
    void boxesNestAndEdgesReachThem_data() {
        QTest::addColumn<int>("nodeCount");
        QTest::addColumn<int>("scopeCount");
        for (const int nodeCount : {1, 8, 15, 22, 60})
            QTest::addRow("%d nodes in scopes", nodeCount) << nodeCount << 2;
        QTest::newRow("a long flat chain") << 3000 << 0;
    }
    void boxesNestAndEdgesReachThem() {
        QFETCH(int, nodeCount);
        QFETCH(int, scopeCount);
        const Moment moment = randomGraph(nodeCount, scopeCount, nodeCount);
        const Outline outline = outlineOf(moment, Hierarchy(moment, GraphIndex(moment, 0)),
                                          {{"s\"<0", true}, {"s\"<0/s\"<1", true}});
        Dot dot;
        const Layout layout =
            layOut(outline, std::vector(outline.boxes.size(), QSizeF(90, 40)), dot);
        QCOMPARE(layout.error, "");

        std::size_t members = 0;
        for (std::size_t index = 0; index < outline.boxes.size(); ++index) {
            members += outline.boxes[index].members.size();
            for (const int child : outline.boxes[index].children) {
                QVERIFY(layout.boxes[index].contains(layout.boxes[child]));
                for (const int other : outline.boxes[index].children)
                    QVERIFY(other == child || !layout.boxes[other].intersects(layout.boxes[child]));
            }
        }
        QCOMPARE(members, nodeCount);

        int controlEdges = 0;
        for (std::size_t index = 0; index < outline.links.size(); ++index) {
            const Link& link = outline.links[index];
            const QPainterPath& path = layout.links[index];
            controlEdges += link.kind == LinkKind::Control ? link.count : 0;
            QVERIFY(!path.isEmpty() || nodeCount > 15);
            QVERIFY(path.isEmpty() || (touches(layout.boxes[link.from], path.elementAt(0)) &&
                                       touches(layout.boxes[link.to], path.currentPosition())));
        }
        for (NodeId id = 0; id < nodeCount; ++id)
            for (const NodeId control : moment.node({0, id}).controlInputs)
                controlEdges -= outline.boxOfNode[id] != outline.boxOfNode[control];
        QCOMPARE(controlEdges, 0);
    }

    void theRunnersThreadGivesTheSameLayoutUnlessCancelled() {
        LayoutRunner runner;
        for (int round = 0; round < 6; ++round) {
            const Moment moment = randomGraph(15, 2, round);
            const Outline outline = outlineOf(moment, Hierarchy(moment, GraphIndex(moment, 0)), {});
            const std::vector sizes(outline.boxes.size(), QSizeF(90, 40));
            const bool isCancelled = round % 2 == 0;
            std::optional<Layout> found = Layout();
            runner.start(outline, sizes, false,
                         [&](std::optional<Layout> layout) { found = std::move(layout); });
            if (isCancelled)
                runner.cancel();
            Dot dot;
            const Layout expected = layOut(outline, sizes, dot);
            QTRY_VERIFY_WITH_TIMEOUT(!runner.isBusy(), 60'000);
            QCOMPARE(found.has_value(), !isCancelled);
            QVERIFY(isCancelled || found->boxes == expected.boxes);
        }
    }
};

QTEST_GUILESS_MAIN(TestLayout)
#include "tst_layout.moc"
