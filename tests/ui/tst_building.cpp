#include "tests/ui/window_driver.h"

#include "ui/builder/builder_actions.h"
#include "ui/builder/palette.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QListWidget>

using namespace flowstep;

namespace {

/// Builds by mouse and keys alone. It reads the canvas's layout only to know where to point.
class Hand : public WindowDriver {
public:
    Canvas& canvas() const { return *window().findChild<Canvas*>(); }
    SketchDocument& document() const { return *window().documents().sketch(); }
    QString message() const { return text("About the graph"); }

    const Tile& tile(const QString& name) const {
        return canvas().canvasLayout().tile(document().sketch().find(name.toStdString()));
    }
    QStringList names() const {
        QStringList all;
        for (const sketch::BlockId id : document().sketch().ids())
            all << qt(document().sketch().at(id).name);
        all.sort();
        return all;
    }
    void add(const QString& search, const QString& name = {}) {
        type("/" + search + "\n");
        if (!name.isEmpty())
            type("\n" + name + "\n");
    }
    void click(QPointF point, Qt::KeyboardModifiers keys = {}) {
        QTest::mouseClick(canvas().viewport(), Qt::LeftButton, keys, canvas().mapFromScene(point));
        settle();
    }
    void select(const QString& name, Qt::KeyboardModifiers keys = {}) {
        click(tile(name).frame.center(), keys);
    }
    void drag(QPointF from, QPointF to) {
        QWidget* area = canvas().viewport();
        QTest::mousePress(area, Qt::LeftButton, {}, canvas().mapFromScene(from));
        QTest::mouseMove(area, canvas().mapFromScene(to));
        QTest::mouseRelease(area, Qt::LeftButton, {}, canvas().mapFromScene(to));
        settle();
    }
    void connect(const QString& from, const QString& to, int input) {
        drag(tile(from).outlets.at(0).at, tile(to).inlets.at(input).at);
    }
    void connectControl(const QString& from, const QString& to) {
        drag(tile(from).handle(), tile(to).frame.center());
    }
    void set(const QString& field, const QString& value) {
        QWidget& widget = pane(field);
        QTest::mouseClick(&widget, Qt::LeftButton);
        if (auto* box = qobject_cast<QComboBox*>(&widget)) {
            QTest::keyClicks(box->view(), value);
            QTest::keyClick(box->view(), Qt::Key_Return);
            window().activateWindow();
            waitFor([this] { return QGuiApplication::focusWindow() == window().windowHandle(); });
            canvas().setFocus();
            return settle();
        }
        press(Qt::CTRL | Qt::Key_A);
        type(value + "\n");
    }
    void tidy() {
        press(Qt::CTRL | Qt::Key_T);
        awaitTidying();
    }
    void awaitTidying() {
        waitFor([this] { return !window().findChild<BuilderActions*>()->isTidying(); });
        settle();
    }
    void runThis(const QString& name) {
        select(name);
        press(Qt::CTRL | Qt::Key_Return);
        waitFor([this] {
            const RunState& run = workspace().moment().runOf(mainThreadId);
            return run.end && !run.end->fetches.empty() && workspace().cursor().canOrder();
        });
        settle();
    }
    void fetchOnly(const QString& name) {
        Strings toggled = window().workspace().runSetup().fetches;
        toggled.push_back(name.toStdString());
        for (const std::string& fetch : toggled) {
            clickGraph(box(qt(fetch)).frame().center());
            press(Qt::Key_F);
        }
    }

    /// TensorFlow 1.14 has run the program of that name, and its output lies beside it.
    void checkSavedAndExported(const QString& name) {
        const QString saved = pathOf(name + ".pbtxt");
        withFile(saved, [this] { tap(Qt::CTRL | Qt::Key_S); });
        const QByteArray text = contentsOf(saved);
        reopenWindow();
        window().chooser().openInPlace(saved);
        settle();
        QVERIFY(canvas().isVisible());
        QCOMPARE(document().snapshot(), text);
        const QString program = pathOf(name + ".py");
        withFile(program, [this] { tap(Qt::CTRL | Qt::SHIFT | Qt::Key_E); });
        if (const QString folder = qEnvironmentVariable("KEEP_EXPORTS"); !folder.isEmpty())
            QFile::copy(program, folder + "/" + name + ".py");
        const QString expected = PROGRAMS "/exported/" + name;
        QCOMPARE(contentsOf(program), contentsOf(expected + ".py"));
        QCOMPARE(outputOf({"run", program}), contentsOf(expected + ".out"));
        outputOf({"export", saved, "-o", pathOf("again.py")});
        QCOMPARE(contentsOf(pathOf("again.py")), contentsOf(program));
    }
};

} // namespace

class TestBuilding : public QObject {
    Q_OBJECT

private slots:
    void aCounterWithAControlEdge() {
        Hand hand;
        hand.press(Qt::CTRL | Qt::Key_N);
        hand.add("variable", "counter");
        hand.add("constant", "one");
        hand.add("assign add", "increment");
        VERIFY_HAS(hand.message(), "increment: Its input ref is not connected yet.");
        hand.add("identity", "seen");
        hand.press(Qt::Key_0);
        hand.connect("counter", "increment", 0);
        hand.connect("one", "increment", 1);
        hand.connect("one", "seen", 0);
        hand.connectControl("increment", "seen");
        VERIFY_HAS(hand.message(), "All is finished");
        QCOMPARE(hand.tile("increment").outlets[0].label, "float32 []");
        hand.tidy();
        QVERIFY(hand.tile("counter").frame.bottom() < hand.tile("increment").frame.top());

        hand.runThis("seen");
        QVERIFY(!hand.canvas().isVisible());
        QCOMPARE(hand.links(LinkKind::Control), {"increment>seen"});
        hand.press(Qt::CTRL | Qt::Key_Return);
        hand.press(Qt::CTRL | Qt::SHIFT | Qt::Key_Return);
        hand.stepUntil("increment");
        hand.press(Qt::Key_F5);
        QCOMPARE(hand.box("counter").state().value.text(), "3.0");
        hand.fetchOnly("counter");
        hand.press(Qt::CTRL | Qt::Key_Return);
        hand.checkSavedAndExported("counter");
    }

    void aProducerAndAConsumerRoundAQueue() {
        Hand hand;
        hand.press(Qt::CTRL | Qt::Key_N);
        hand.add("fifo", "q");
        hand.add("enqueue", "produce");
        hand.add("dequeue", "consume");
        // By keys alone: from the queue down to each of the two.
        hand.press(Qt::Key_PageDown);
        hand.type("c");
        hand.press(Qt::Key_Down);
        hand.press(Qt::Key_Return);
        hand.press(Qt::Key_Up);
        hand.type("c");
        hand.press(Qt::Key_Down);
        hand.press(Qt::Key_Down);
        hand.press(Qt::Key_Return);
        hand.press(Qt::Key_Up);
        hand.set("item", "(a new");
        hand.tidy();
        hand.select("components");
        hand.set("value", "7.5");
        hand.set("Name", "item");
        hand.select("produce", Qt::ShiftModifier);
        hand.press(Qt::CTRL | Qt::Key_G);
        hand.answer({"producer"});
        QCOMPARE(hand.names(), (QStringList{"consume", "producer/item", "producer/produce", "q"}));
        VERIFY_HAS(hand.message(), "All is finished");

        hand.select("consume");
        hand.press(Qt::Key_F4);
        hand.press(Qt::CTRL | Qt::SHIFT | Qt::Key_Return);
        hand.stepUntil("is blocked");
        QCOMPARE(hand.box("consume").state().mark, Mark::Blocked);
        hand.press(Qt::Key_F11);
        VERIFY_HAS(hand.text("Notice"), "The run is blocked");
        hand.fetchOnly("producer/produce");
        hand.press(Qt::CTRL | Qt::Key_Return);
        hand.press(Qt::Key_F5);
        hand.fetchOnly("consume");
        hand.press(Qt::CTRL | Qt::Key_Return);
        hand.checkSavedAndExported("producer");
    }

    /// Four blocks, a click and a key for the runner, and a click, a key and a button to run it.
    void aProducerAndAConsumerTakeNineActions() {
        Hand hand;
        hand.press(Qt::CTRL | Qt::Key_N);
        for (const char* block : {"constant", "enqueue", "fifo", "dequeue"})
            hand.add(block);
        hand.select("enqueue");
        hand.press(Qt::Key_R);
        VERIFY_HAS(hand.message(), "All is finished");
        hand.select("dequeue");
        hand.press(Qt::CTRL | Qt::Key_Return);
        Hand::waitFor([&] { return hand.workspace().moment().state().diagnosis.has_value(); });
        hand.settle();
        QCOMPARE(hand.box("enqueue").state().tag, "runner");
        hand.clickButton("Start Runners");
        const RunState& run = hand.workspace().moment().runOf(mainThreadId);
        QVERIFY(run.end && !run.end->failure);
        QCOMPARE(hand.box("dequeue").state().value.text(), "1.0");
    }

    void anEnqueueIsDraggedToItsQueue() {
        Hand hand;
        hand.press(Qt::CTRL | Qt::Key_N);
        hand.add("enqueue", "put");
        hand.add("identity", "between");
        hand.add("fifo", "q");
        hand.press(Qt::Key_0);
        const Inlet foot = hand.tile("put").inlets.at(0);
        QCOMPARE(foot.at.y(), hand.tile("put").frame.bottom());
        for (const QPointF from : {foot.at, hand.tile("put").handle()}) {
            hand.drag(from, hand.tile("q").frame.center());
            const std::vector<Cable>& cables = hand.canvas().canvasLayout().cables();
            QCOMPARE(cables.size(), 1);
            QVERIFY(cables[0].kind != LinkKind::Control && cables[0].isReversed);
            QCOMPARE(cables[0].path.pointAtPercent(0), foot.at);
            hand.press(Qt::CTRL | Qt::Key_Z);
        }
    }

    void edgesGoRoundBoxes() {
        Hand hand;
        hand.press(Qt::CTRL | Qt::Key_N);
        hand.add("constant", "a");
        hand.add("identity", "b");
        hand.add("identity", "c");
        hand.add("add", "sum");
        hand.press(Qt::Key_0);
        hand.connect("a", "b", 0);
        hand.connect("b", "c", 0);
        hand.connect("c", "sum", 0);
        hand.connect("a", "sum", 1);
        hand.connectControl("a", "c");
        for (int round = 0; round < 2; ++round, hand.tidy()) {
            const CanvasLayout& layout = hand.canvas().canvasLayout();
            QCOMPARE(layout.cables().size(), 5);
            for (const Cable& cable : layout.cables())
                for (const Tile& tile : layout.tiles())
                    for (int percent = 0; percent <= 100; ++percent)
                        QVERIFY2(!tile.frame.adjusted(2, 2, -2, -2)
                                      .contains(cable.path.pointAtPercent(percent / 100.0)),
                                 qPrintable(tile.title));
        }
    }

    void whatCannotWorkIsRefusedWithTheReason() {
        Hand hand;
        hand.press(Qt::CTRL | Qt::Key_N);
        hand.add("constant", "real");
        hand.set("value", "[1, 2]");
        hand.add("constant", "whole");
        hand.set("dtype", "int32");
        hand.add("add", "sum");
        hand.add("identity", "copy");
        hand.press(Qt::Key_0);
        hand.connect("real", "sum", 0);
        hand.connect("sum", "copy", 0);
        const int edits = hand.document().history().count();
        hand.connect("whole", "sum", 1);
        VERIFY_HAS(hand.message(), "Refused. Input y of sum must be float32, but whole is int32.");
        hand.connect("copy", "sum", 1);
        VERIFY_HAS(hand.message(), "cycle: copy already needs sum");
        hand.connectControl("copy", "real");
        VERIFY_HAS(hand.message(), "cycle");
        hand.select("whole");
        hand.set("Name", "sum");
        VERIFY_HAS(hand.message(), "The name sum is taken.");
        hand.set("Name", "<b>");
        VERIFY_HAS(hand.message(), "<b> is no valid name");
        hand.set("value", "[1, 2.5]");
        VERIFY_HAS(hand.message(), "'2.5' is no int32 value");
        QCOMPARE(hand.document().history().count(), edits);
        hand.set("dtype", "float32");
        hand.set("value", "[1, 2, 3]");
        hand.connect("whole", "sum", 1);
        VERIFY_HAS(hand.message(), "shapes [[2], [3]]");
        QCOMPARE(hand.tile("sum").status, sketch::BlockStatus::Unfinished);

        hand.withFile(hand.pathOf("half.pbtxt"), [&] { hand.tap(Qt::CTRL | Qt::Key_S); });
        hand.reopenWindow();
        hand.window().chooser().openInPlace(hand.pathOf("half.pbtxt"));
        hand.settle();
        QCOMPARE(hand.names(), (QStringList{"copy", "real", "sum", "whole"}));
        VERIFY_HAS(hand.message(), "Not finished: 2");
    }

    void blocksAreCopiedScopedSharedAndTrained() {
        Hand hand;
        hand.press(Qt::CTRL | Qt::Key_N);
        hand.add("variable", "w");
        hand.set("value", "3");
        hand.add("square", "loss");
        hand.connect("w", "loss", 0);
        hand.drag(hand.tile("w").frame.topLeft() - QPointF(30, 30),
                  hand.tile("loss").frame.center());
        hand.press(Qt::CTRL | Qt::Key_C);
        hand.press(Qt::CTRL | Qt::Key_V);
        QCOMPARE(hand.names(), (QStringList{"loss", "loss_1", "w", "w_1"}));
        hand.press(Qt::CTRL | Qt::Key_G);
        hand.answer({"old"});
        hand.press(Qt::CTRL | Qt::Key_R);
        hand.answer({"twin"});
        QCOMPARE(hand.names(), (QStringList{"loss", "twin/loss_1", "twin/w_1", "w"}));
        hand.press(Qt::CTRL | Qt::SHIFT | Qt::Key_G);
        hand.press(Qt::Key_Delete);
        QCOMPARE(hand.names(), (QStringList{"loss", "w"}));
        hand.press(Qt::CTRL | Qt::Key_Z);
        hand.press(Qt::CTRL | Qt::Key_Z);
        hand.press(Qt::Key_0);
        hand.select("w");
        hand.type("s");
        hand.answer({"twin"});
        hand.tidy();
        hand.connect("twin/w", "twin/loss_1", 0);
        const QPointF place = hand.tile("loss").frame.center();
        hand.drag(place, place + QPointF(-40, 0));
        QVERIFY(hand.tile("loss").frame.center().x() < place.x() - 30);
        hand.select("twin/loss_1");
        hand.type("m");
        hand.press(Qt::CTRL | Qt::Key_Return);
        WindowDriver::waitFor([&] { return hand.text("Variables").contains("2.4"); });
    }

    void everyOpIsInThePaletteWithItsExplanation() {
        Hand hand;
        hand.press(Qt::CTRL | Qt::Key_N);
        const auto& list = static_cast<QListWidget&>(hand.pane("Ops"));
        QCOMPARE(list.item(1)->text().trimmed(), "Constant");
        QMap<QByteArray, QString> explanations;
        for (int row = 0; row < list.count(); ++row)
            explanations[list.item(row)->data(Qt::UserRole).toByteArray()] =
                list.item(row)->toolTip();
        for (const OpType* op : hand.document().kinds().ops().all())
            QCOMPARE(explanations.value(qt(op->type).toUtf8()), qt(op->explanation));
        hand.type("/conv2d");
        VERIFY_HAS(hand.text("What the op does"),
                   qt(hand.document().kinds().find("Conv2D")->explanation));
    }

    void aProgramsGraphIsEditedAsACopy() {
        Hand hand;
        const QByteArray program =
            "import tensorflow as tf\n"
            "x = tf.Variable(0.0, name='x')\n"
            "with tf.control_dependencies([tf.assign_add(x, 1.0, name='step')]):\n"
            "    y = tf.identity(x._ref(), name='y')\n";
        hand.openText(program);
        hand.press(Qt::Key_F5);
        hand.press(Qt::CTRL | Qt::Key_B);
        WindowDriver::waitFor([&] { return hand.window().documents().sketch() != nullptr; });
        hand.awaitTidying();
        hand.runThis("y");
        VERIFY_HAS(hand.text("Results"), "1.0");
        hand.press(Qt::Key_F4);
        for (const Cable& cable : std::vector(hand.canvas().canvasLayout().cables()))
            if (cable.kind == LinkKind::Control)
                hand.click(cable.path.pointAtPercent(0.5));
        hand.press(Qt::Key_Delete);
        hand.runThis("y");
        VERIFY_HAS(hand.text("Results"), "0.0");
        QCOMPARE(WindowDriver::contentsOf(hand.pathOf("program.py")), program);
    }

    void aCrashLosesNoBlock() {
        Hand hand;
        hand.press(Qt::CTRL | Qt::Key_N);
        hand.add("add", "half_done");
        WindowDriver::waitFor(
            [&] { return !QDir(hand.pathOf("unsaved")).entryList({"*.json"}).isEmpty(); });
        hand.reopenWindow(true);
        VERIFY_HAS(hand.withAnswer("Restore", [&] { hand.window().offerRecovery(); }),
                   "graph.pbtxt");
        QCOMPARE(hand.names(), {"half_done"});
        QVERIFY(hand.document().isModified());
    }
};

QTEST_MAIN(TestBuilding)
#include "tst_building.moc"
