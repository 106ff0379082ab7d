#include "tests/ui/window_driver.h"
#include "ui/explore/changes_pane.h"
#include "ui/explore/search_box.h"

#include <QFileInfo>
#include <QMimeData>
#include <QTreeWidget>

using namespace flowstep;

namespace {

constexpr auto towers = R"(
x = tf.placeholder(tf.float32, [None, 2], name="x")
def tower(name):
    with tf.name_scope(name), tf.variable_scope("net", reuse=tf.AUTO_REUSE):
        return tf.tanh(tf.matmul(x, tf.get_variable("w", [2, 3])) + 1, name="out")
left, right = tower("left"), tower("right")
own = tf.get_variable("own", [5])
tick = tf.assign_add(tf.Variable(0, name="count", trainable=False), 1, name="tick")
with tf.control_dependencies([tick]):
    tf.add_to_collection("results", tf.identity(left, name="y"))
tf.negative(right, name="z")
)";

QByteArray node(const QByteArray& name, const QByteArray& op, const QByteArray& rest = {}) {
    return "node { name: '" + name + "' op: '" + op + "' " + rest + " }\n";
}

const QByteArray input = node("x", "Placeholder", "attr { key: 'dtype' value { type: DT_FLOAT } }");

QString noteOf(const WindowDriver& user, const QString& item) {
    user.text("Scopes"); // Brings the pane to the front.
    const auto found =
        static_cast<QTreeWidget&>(user.pane("Scopes")).findItems(item, Qt::MatchRecursive);
    return found.isEmpty() ? "not listed" : found[0]->text(1);
}

} // namespace

/// Opening graph files in the window, and finding one's way in them.
class TestExploring : public QObject {
    Q_OBJECT

private slots:
    void searchRevealsAndTheInspectorTells() {
        WindowDriver user;
        user.openGraphOf(towers);
        VERIFY_HAS(user.sentence(), "MetaGraphDef has");
        QVERIFY(!user.closedBoxes().contains("right/net/out"));
        user.find("^right.*OUT$");
        QVERIFY(user.box("right/net/out").state().isSelected);
        QVERIFY(user.view().seenArea().contains(user.box("right/net/out").frame()));
        QCOMPARE(user.text("Breadcrumbs"), "Graph › right/net › out");
        for (const char* part : {"Tanh", "[?, 3]", "right/net/add", "used by\nz", "T = float32"})
            VERIFY_HAS(user.text("Inspector"), part);
        user.find("y:0");
        VERIFY_HAS(user.text("Inspector"), "collections\nresults");
        QCOMPARE(searchNodes(user.workspace().moment(), 0, "matmul").size(), 2);
        QCOMPARE(searchNodes(user.workspace().moment(), 0, "([").size(), 0);
    }

    void theScopeTreeCountsAndInfersSharing() {
        WindowDriver user;
        user.openGraphOf(towers);
        QCOMPARE(noteOf(user, "w"), "[2×3] shared");
        QCOMPARE(noteOf(user, "own"), "[5]");
        QCOMPARE(noteOf(user, "net/"), "Σ 6");
        QCOMPARE(noteOf(user, "all parameters"), "11");
    }

    void questionsNarrowTheGraph() {
        WindowDriver user;
        user.openGraphOf(towers);
        const QStringList whole = user.closedBoxes();
        user.find("z");
        user.press(Qt::Key_U);
        QVERIFY(user.box("x").state().isTraced && user.box("y").state().isOutside);
        user.press(Qt::Key_O);
        VERIFY_HAS(user.text("Banner"), "A fetch of z would run 8 of");
        QVERIFY(user.closedBoxes().contains("right/net/MatMul") &&
                !user.closedBoxes().contains("tick"));
        user.find("tick");
        QCOMPARE(user.text("Banner"), "");
        user.press(Qt::Key_D);
        QVERIFY(user.box("y").state().isTraced && user.box("z").state().isOutside);
        user.press(Qt::Key_W);
        VERIFY_HAS(user.text("Banner"), "Nothing is fetched yet");
        user.find("y");
        user.press(Qt::Key_F);
        user.find("count");
        user.press(Qt::Key_W);
        QCOMPARE(user.text("Banner"),
                 "The run asks for y, which waits for tick, which takes count.");
        QCOMPARE(user.closedBoxes(), QStringList({"count", "tick", "y"}));
        user.clickButton("Show All");
        user.press(Qt::Key_C);
        QCOMPARE(user.links(LinkKind::Control), {"tick>y"});
        QCOMPARE(user.closedBoxes(), QStringList({"tick", "y"}));
        user.press(Qt::Key_A);
        user.choose("Reset Folds and Dragged Boxes");
        QCOMPARE(user.closedBoxes(), whole);
    }

    void theViewIsRememberedPerFile() {
        WindowDriver user;
        const QString path = user.openGraphOf(towers);
        user.find("left/net/out");
        user.press(Qt::Key_L);
        QVERIFY(user.box("x").frame().right() < user.box("z").frame().left());
        user.choose("Op Family");
        VERIFY_HAS(user.text("Colours"), "math");
        user.press(Qt::Key_0);
        const QPointF before = user.box("z").frame().center();
        QWidget* canvas = user.view().viewport();
        const QPoint grip = user.view().mapFromScene(before);
        QTest::mousePress(canvas, Qt::LeftButton, {}, grip);
        QTest::mouseMove(canvas, grip + QPoint(-10, 40));
        QTest::mouseRelease(canvas, Qt::LeftButton, {}, grip + QPoint(-10, 40));
        const QRectF dragged = user.box("z").frame();
        QVERIFY(dragged.center().y() > before.y() + 20);
        user.press(Qt::Key_Plus);
        const QStringList boxes = user.closedBoxes();
        const double zoom = user.view().zoom();

        user.openGraphOf(towers, "other.meta");
        QVERIFY(user.closedBoxes() != boxes && user.text("Colours").isEmpty());
        user.reopenWindow();
        user.choose("graph.meta");
        QCOMPARE(user.workspace().launch().program, path);
        QCOMPARE(user.closedBoxes(), boxes);
        QCOMPARE(user.box("z").frame(), dragged);
        QCOMPARE(user.view().zoom(), zoom);
        VERIFY_HAS(user.text("Colours"), "math");
    }

    void aLongChainIsPagedAndReadable() {
        QByteArray chain = input + node("n0", "Neg", "input: 'x' device: '/gpu:1'");
        for (int link = 1; link < 3000; ++link)
            chain += node("n" + QByteArray::number(link), "Neg",
                          "input: 'n" + QByteArray::number(link - 1) + "'");
        WindowDriver user;
        QMimeData dropped;
        dropped.setUrls({QUrl::fromLocalFile(user.write("chain", chain))});
        QDragEnterEvent enter(QPoint(9, 9), Qt::CopyAction, &dropped, {}, {});
        QDropEvent drop({9, 9}, Qt::CopyAction, &dropped, {}, {});
        QCoreApplication::sendEvent(&user.window(), &enter);
        QCoreApplication::sendEvent(&user.window(), &drop);
        user.settle();
        QCOMPARE(user.closedBoxes().size(), 12);
        QCOMPARE(user.links(LinkKind::Data).size(), 11);
        user.find("n1500");
        QVERIFY(user.box("n1500").state().isSelected && user.view().zoom() > 0.6);
        QWidget& minimap = user.pane("Minimap");
        QVERIFY(minimap.isVisible());
        QTest::mouseClick(&minimap, Qt::LeftButton, {}, {minimap.width() / 2, 3});
        QVERIFY(user.view().seenArea().top() <= user.scene().extent().top() + 1);
        user.choose("Device");
        QCOMPARE(user.text("Colours"), "any device, /gpu:1");
    }

    void faultyFilesShowWhatTheyCan_data() {
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<QString>("notice");
        QTest::addColumn<QStringList>("boxes");
        QTest::newRow("unrelated")
            << QByteArray("\x89PNG\r\n\0\0", 8) << "cannot be opened" << QStringList();
        QTest::newRow("syntax") << input + node("y", "Neg", "input: 'x'") + "node { name: 'z' op: }"
                                << "line 3" << QStringList{"x", "y"};
        QTest::newRow("cut") << QByteArray("\n\t\n\1a\x12\4NoOp\n\t\n\1b\x12\4No") << "node 1, 'a'"
                             << QStringList{"a"};
        QTest::newRow("duplicate")
            << input + input << "Two nodes are named 'x'" << QStringList{"x", "x (2)"};
        QTest::newRow("missing") << node("y", "Neg", "input: '<b>gone:1'")
                                 << "'y' takes '<b>gone:1'" << QStringList{"<b>gone", "y"};
        QTest::newRow("cycle") << node("a", "Neg", "input: 'b'") + node("b", "Neg", "input: 'a'")
                               << "from 'a' to 'b' closes a cycle"
                               << QStringList{"a", "a (cycle)", "b"};
        QTest::newRow("unknown op") << input + node("y", "<i>Odd", "input: 'x'")
                                    << "<i>Odd: drawn, but not run" << QStringList{"x", "y"};
        QTest::newRow("an op without its input, in a shape")
            << input + node("s", "Shape", "attr { key: 'out_type' value { type: DT_INT32 } }") +
                   node("y", "Reshape", "input: 'x' input: 's'")
            << "Shape: drawn, but not run" << QStringList{"s", "x", "y"};
        QTest::newRow("a terabyte")
            << node("c", "Const",
                    "attr { key: 'value' value { tensor { dtype: DT_INT8 int_val: 1 "
                    "tensor_shape { dim { size: 1099511627776 } } } } }")
            << "" << QStringList{"c"};
    }
    void faultyFilesShowWhatTheyCan() {
        QFETCH(QByteArray, content);
        QFETCH(QString, notice);
        QFETCH(QStringList, boxes);
        WindowDriver user;
        user.openText(content, "graph");
        VERIFY_HAS(user.text("Notice"), notice);
        QCOMPARE(user.text("Notice").isEmpty(), notice.isEmpty());
        QCOMPARE(user.closedBoxes(), boxes);
    }

    void aProgramIsComparedWithAFile() {
        const QByteArray start = "x = tf.placeholder(tf.float32, name='x')\n";
        WindowDriver user;
        const QString earlier =
            user.openGraphOf(start + "tf.negative(x, name='y')\ntf.abs(x, name='old')");
        user.openText("import tensorflow as tf\n" + start +
                      "tf.square(x, name='y')\ntf.abs(x, name='new')");
        user.press(Qt::Key_F5);
        user.withFile(earlier, [&] { user.choose("Compare With…"); });
        user.waitFor([&] { return !user.window().findChild<ChangesPane*>()->isBusy(); });
        QCOMPARE(user.text("Comparison"), "Since graph.meta: 1 changed, 1 added, 1 removed.");
        QCOMPARE(user.box("new").state().flag + user.box("y").state().flag +
                     user.box("x").state().flag,
                 "addedchanged");
        user.find("y");
        VERIFY_HAS(user.text("Inspector"), "op: Neg → Square");
        user.clickButton("Close");
        QCOMPARE(user.box("y").state().flag, "");
    }

    void aComparisonIsNotDisturbedByWhatAProgramPrints_data() {
        QTest::addColumn<QByteArray>("ending");
        QTest::addColumn<QString>("summary");
        QTest::newRow("a graph") << QByteArray("tf.constant(1, name='old')")
                                 << "Since earlier.py: 1 added, 1 removed.";
        QTest::newRow("an error")
            << QByteArray("raise KeyError('lost')")
            << "earlier.py:4: KeyError: 'lost'\n'%1' gave no graph to compare.";
        QTest::newRow("no graph") << QByteArray() << "'%1' gave no graph to compare.";
        QTest::newRow("no text")
            << QByteArray(1, '\0')
            << "Cannot run the program: Cannot read %1: it has zero bytes, so it is no "
               "Python text in UTF-8.\n'%1' gave no graph to compare.";
    }
    void aComparisonIsNotDisturbedByWhatAProgramPrints() {
        QFETCH(const QByteArray, ending);
        QFETCH(QString, summary);
        WindowDriver user;
        user.openGraphOf("tf.constant(1, name='new')");
        const QString earlier = user.write("earlier.py", R"(import atexit, os, tensorflow as tf
noise = b'{"result": {"added": ["x"]}}\n{"error": "noise"}\n' * 100
for stream in 1, 2: atexit.register(os.write, stream, noise)
)" + ending);
        user.withFile(earlier, [&] { user.choose("Compare With…"); });
        user.waitFor([&] { return !user.window().findChild<ChangesPane*>()->isBusy(); });
        QCOMPARE(user.text("Comparison"), summary.replace("%1", earlier));
    }

    void theViewAndTheGraphAreExported() {
        WindowDriver user;
        const QString folder = QFileInfo(user.openGraphOf(towers)).path();
        user.find("z");
        user.press(Qt::Key_O);
        user.withFile(folder + "/view", [&] { user.choose("Export View…"); });
        QVERIFY(user.contentsOf(folder + "/view.svg").contains(">MatMul<"));
        QVERIFY(!user.contentsOf(folder + "/view.svg").contains(">tick<"));
        user.withFile(folder + "/graph.pbtxt", [&] { user.choose("Export Graph as Text…"); });
        user.waitFor(
            [&] { return user.contentsOf(folder + "/graph.pbtxt").contains("input: \"^tick\""); });
    }
};

QTEST_MAIN(TestExploring)
#include "tst_exploring.moc"
