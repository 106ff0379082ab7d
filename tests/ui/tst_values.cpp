#include "tests/ui/window_driver.h"
#include "ui/source/live_run.h"
#include "ui/state/row_list.h"
#include "ui/tensor/tensor_pane.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QHeaderView>
#include <QHelpEvent>
#include <QLabel>
#include <QLineEdit>
#include <QSpinBox>
#include <QTableView>
#include <QToolTip>

#include <csignal>

using namespace flowstep;

namespace {

/// Its rate grows until the weights overflow, near iteration 90. It saves the weights of each.
constexpr auto diverging = R"(import numpy as np, tensorflow as tf
np.random.seed(0)
x = tf.placeholder(tf.float32, [8, 12, 12, 1], name='x')
filters = tf.get_variable('filters', [3, 3, 1, 6])
maps = tf.nn.conv2d(tf.nn.dropout(x, rate=0.2), filters, [1, 1, 1, 1], 'SAME', name='maps')
loss = tf.reduce_mean(tf.square(maps - 1))
step = tf.train.get_or_create_global_step()
train = tf.train.GradientDescentOptimizer(tf.train.exponential_decay(0.01, step, 1, 1.09)).minimize(loss, step)
sess = tf.Session()
sess.run(tf.global_variables_initializer())
for i in range(1, 121):
    sess.run(train, {x: np.random.rand(8, 12, 12, 1)})
    np.save('filters%d' % i, sess.run(filters))
    open('log', 'a').write('x')
)";

constexpr auto pipeline = R"(import numpy as np, tensorflow as tf
names = tf.FIFOQueue(4, tf.string, name='names')
pictures = tf.FIFOQueue(4, [tf.float32, tf.int32], name='pictures')
faulty = tf.log(tf.reshape(tf.range(-3., 97.), [10, 10]), name='faulty')
total = tf.reduce_sum(faulty, name='total')
record = tf.identity(b'\x00\xff' * 100, name='record')
sess = tf.Session()
sess.run(names.enqueue_many([['data/training/images/cat_%04d.jpg' % n for n in (17, 18)]]))
for n in range(3):
    sess.run(pictures.enqueue([np.arange(784.).reshape(28, 28, 1) * n, n]))
sess.run([total, record])
)";

template <class Widget>
Widget& widget(const WindowDriver& user, const QString& name) {
    return static_cast<Widget&>(user.pane(name));
}

QString factsOf(WindowDriver& user) {
    user.text("Statistics");
    user.waitFor([&] { return !user.window().findChild<TensorPane*>()->isBusy(); });
    return user.text("Statistics");
}

const TensorSlice& sliceOf(WindowDriver& user) {
    factsOf(user);
    return static_cast<TensorView*>(user.pane("Elements").parentWidget())->slice();
}

QByteArray shownBytes(WindowDriver& user) {
    const std::span bytes = sliceOf(user).tensor().bytes();
    return {reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes)};
}

QByteArray savedFilters(const WindowDriver& user, int iteration) {
    return user.contentsOf(user.pathOf(QString("filters%1.npy").arg(iteration)))
        .right(3 * 3 * 6 * 4);
}

std::int64_t globalStepOf(const WindowDriver& user) {
    const Moment& moment = user.workspace().moment();
    return moment.variable(0, user.workspace().index().find(moment, "global_step"))
        ->value.head.toInt();
}

void goTo(WindowDriver& user, const QString& number, const QString& counter = {}) {
    user.tap(Qt::CTRL | Qt::Key_G);
    if (!counter.isEmpty())
        QApplication::activeModalWidget()->findChild<QComboBox*>()->setCurrentText(counter);
    user.answer({number});
}

QString tipAt(QWidget& widget, QPoint point) {
    QToolTip::hideText();
    QHelpEvent hover(QEvent::ToolTip, point, widget.mapToGlobal(point));
    QApplication::sendEvent(&widget, &hover);
    return QToolTip::text();
}

} // namespace

/// Whole values at any step, going to an iteration, and how values are shown.
class TestValues : public QObject {
    Q_OBJECT

private slots:
    void fromTheNanToTheWeightsFiftyIterationsBeforeInFiveActions() {
        WindowDriver user;
        user.openText(diverging);
        user.choose("NaN or Infinity");
        user.press(Qt::Key_F5);
        VERIFY_HAS(user.sentence(), "inf×");
        const auto faulty = static_cast<int>(globalStepOf(user));
        const QByteArray log = user.contentsOf(user.pathOf("log"));
        QVERIFY(faulty > 50);

        user.tap(Qt::CTRL | Qt::Key_G);
        QWidget* number = QApplication::activeModalWidget()->focusWidget();
        QTest::keyClicks(number, "-50");
        QTest::keyClick(number, Qt::Key_Return);
        user.window().activateWindow();
        user.waitFor([&] { return user.window().isActiveWindow(); });
        user.settle();
        user.press(Qt::CTRL | Qt::Key_I);
        QTest::keyClicks(&user.pane("Which value"), "filters");

        QCOMPARE(shownBytes(user), savedFilters(user, faulty - 50));
        QCOMPARE(user.contentsOf(user.pathOf("log")), log);
    }

    void valuesOutliveTheProgramItsProcessAndTheWindow() {
        WindowDriver user(600'000);
        user.openText(diverging);
        user.press(Qt::Key_F5);
        QVERIFY(user.workspace().recording().chunks().diskBytes() > 0);
        user.workspace().source().stop();
        user.find("filters");
        goTo(user, "7");
        QCOMPARE(shownBytes(user), savedFilters(user, 7));

        const auto store = static_cast<pid_t>(user.workspace().source().values().processId());
        QCOMPARE(kill(store, SIGKILL), 0);
        goTo(user, "40");
        QCOMPARE(shownBytes(user), savedFilters(user, 40));

        const QString saved = user.pathOf("saved.flowtrace");
        user.withFile(saved, [&] { user.choose("Save Recording…"); });
        user.workspace().saver().finish();
        user.reopenWindow();
        user.window().chooser().openInPlace(saved);
        user.settle();
        goTo(user, "33");
        user.find("filters");
        QCOMPARE(shownBytes(user), savedFilters(user, 33));
        user.withFile(user.pathOf("graph.pbtxt"), [&] { user.choose("Export Graph as Text…"); });
        user.waitFor(
            [&] { return user.contentsOf(user.pathOf("graph.pbtxt")).contains("Conv2D"); });
    }

    void aStoreThatDiesBeforeItAnswersIsAskedAgain() {
        WindowDriver user;
        user.openText(diverging);
        user.press(Qt::Key_F5);
        user.workspace().source().stop();
        user.find("filters");
        goTo(user, "7");
        QCOMPARE(shownBytes(user), savedFilters(user, 7));

        const ValueFetcher& values = user.workspace().source().values();
        const auto store = static_cast<pid_t>(values.processId());
        QCOMPARE(kill(store, SIGSTOP), 0);
        goTo(user, "40");
        user.waitFor([&] { return values.isBusy(); });
        QCOMPARE(kill(store, SIGKILL), 0);
        QCOMPARE(shownBytes(user), savedFilters(user, 40));
    }

    void aLayerShowsItsOwnOutput() {
        WindowDriver user;
        user.openText("import tensorflow as tf\nx = tf.placeholder(tf.float32, [1, 3])\n"
                      "with tf.name_scope('inner'):\n    h = tf.nn.relu(x * 2)\n"
                      "tf.Session().run(tf.reduce_sum(h), {x: [[1, -1, 4]]})\n");
        user.press(Qt::Key_F5);
        user.workspace().select(Selection::ofScope("inner"));
        user.press(Qt::CTRL | Qt::Key_I);
        QCOMPARE(sliceOf(user).tensor().toInts(), (std::vector<std::int64_t>{2, 0, 8}));
        QCOMPARE(sliceOf(user).rows(), 3);
    }

    void goToCountsRunsAndStepsAndRunsOn() {
        WindowDriver user;
        user.openText(diverging);
        goTo(user, "4", "Run of the main thread");
        QCOMPARE(user.workspace().moment().state().mainRunCount, 4);
        QVERIFY(user.workspace().moment().state().lastStep.endsRun &&
                user.workspace().cursor().isLive());
        goTo(user, "1,000", "Step");
        QCOMPARE(user.step(), 1000);
        goTo(user, "30");
        QCOMPARE(globalStepOf(user), 30);
        goTo(user, "2", "Run of the main thread");
        QCOMPARE(globalStepOf(user), 1);
        goTo(user, " ＋９ ");
        QCOMPARE(globalStepOf(user), 10);

        user.workspace().source().stop();
        user.tap(Qt::CTRL | Qt::Key_G);
        QWidget* dialog = QApplication::activeModalWidget();
        for (const auto& [typed, why] : {std::pair("31", "The last is 30"),
                                         {"-11", "The first is 0"},
                                         {"ten", "whole number"}}) {
            dialog->findChild<QLineEdit*>()->setText(typed);
            QTest::keyClick(dialog, Qt::Key_Return);
            QVERIFY(dialog->isVisible());
            VERIFY_HAS(dialog->findChild<QLabel*>()->text(), why);
        }
    }

    void oneKeyGoesToTheSameOpInAnotherIteration() {
        WindowDriver user;
        user.openText(diverging);
        goTo(user, "8", "Run of the main thread");
        user.find("maps");
        const QByteArray fourth = shownBytes(user);
        user.press(Qt::Key_BracketLeft);
        QCOMPARE(globalStepOf(user), 2);
        VERIFY_HAS(user.sentence(), "maps");
        QVERIFY(shownBytes(user) != fourth);
        user.press(Qt::Key_BracketRight);
        QCOMPARE(shownBytes(user), fourth);
        // With nothing selected it is the step's op, and past the recording the program runs on.
        user.press(Qt::Key_Escape);
        user.press(Qt::Key_BracketRight);
        QCOMPARE(globalStepOf(user), 4);
        VERIFY_HAS(user.sentence(), "maps");
        user.find("filters");
        user.press(Qt::Key_BracketLeft);
        QCOMPARE(shownBytes(user), savedFilters(user, 3));
    }

    void aPinnedTensorIsComparedWithItselfAtAnotherTime() {
        WindowDriver user;
        user.openText(
            "import numpy as np, tensorflow as tf\nv = tf.Variable(np.arange(100.), name='v')\n"
            "w = tf.Variable(np.ones([2, 30]), name='w')\nsess = tf.Session()\n"
            "sess.run(tf.global_variables_initializer())\n"
            "sess.run(tf.scatter_add(v, [70, 80], [0.5, -4]))\n");
        user.press(Qt::Key_F5);
        user.find("v");
        factsOf(user);
        user.clickButton("Max");
        factsOf(user);
        user.clickButton("Pin");
        factsOf(user);
        VERIFY_HAS(user.text("Pinned"), "They are equal");
        QVERIFY(widget<QTableView>(user, "Elements").rowAt(0) > 0);
        QTRY_COMPARE(widget<QTableView>(user, "Pinned elements").rowAt(0),
                     widget<QTableView>(user, "Elements").rowAt(0));
        user.press(Qt::Key_BracketLeft);
        factsOf(user);
        VERIFY_HAS(user.text("Pinned"), "2 of 100 differ, by up to 4");
        QCOMPARE(widget<QTableView>(user, "Pinned elements").model()->index(80, 0).data(), "76.0");
        widget<QComboBox>(user, "Compare").setCurrentText("Difference");
        VERIFY_HAS(factsOf(user), "min -0.5, max 4");
        user.press(Qt::Key_F5);
        user.find("w");
        factsOf(user);
        VERIFY_HAS(user.text("Pinned"), "Its shape is [100]");
    }

    void theLayoutFollowsTheShape_data() {
        QTest::addColumn<QString>("shape");
        QTest::addColumn<QString>("slice");
        QTest::addColumn<QString>("tiles");
        const auto row = [](const char* name, const char* shape, const char* slice,
                            const char* tiles) { QTest::newRow(name) << shape << slice << tiles; };
        row("filters", "5, 5, 8, 16", ":, :, :, :", "128 of 5×5×1, next 1");
        row("many filters", "3, 3, 64, 32", ":, :, 0, :", "32 of 3×3×1, next 1");
        row("feature maps", "4, 14, 14, 16", "0, :, :, :", "16 of 14×14×1, next 1");
        row("grey pictures", "6, 28, 20, 1", ":, :, :, :", "6 of 28×20×1, next 560");
        row("colour pictures", "2, 10, 12, 3", ":, :, :, :", "2 of 10×12×3, next 360");
        row("channels first", "2, 3, 16, 16", ":, :, :, :", "2 of 16×16×3, next 768");
        row("flat digits", "784, 10", ":, :", "10 of 28×28×1, next 1");
    }
    void theLayoutFollowsTheShape() {
        QFETCH(QString, shape);
        QFETCH(QString, slice);
        QFETCH(QString, tiles);
        WindowDriver user;
        user.openText("import tensorflow as tf\nt = tf.random_normal([" + shape.toUtf8() +
                      "])\ntf.Session().run(t)\n");
        user.press(Qt::Key_F5);
        factsOf(user);
        QCOMPARE(user.text("Slice"), slice);
        const TileGrid& grid = widget<TensorPicture>(user, "Picture").grid();
        QCOMPARE(QString("%1 of %2×%3×%4, next %5")
                     .arg(grid.tileCount())
                     .arg(grid.height())
                     .arg(grid.width())
                     .arg(grid.channels())
                     .arg(grid.offsetOf(1, 0, 0)),
                 tiles);
        const std::int64_t offset = grid.offsetOf(1, 2, 1);
        QCOMPARE(grid.offsetAt(grid.cellOf(offset).value().center()), offset);
    }

    void thePaneJumpsToTheNanAndTheExtremesAndCutsNoExponent() {
        WindowDriver user;
        user.openText(
            "import numpy as np, tensorflow as tf\na = np.full([4, 30, 30, 5], -1.2345e-30, 'f')\n"
            "a[2, 17, 3, 4], a[3, 0, 0, 0], a[1, 29, 28, 2], a[0, 5, 5, 1] = np.nan, np.nan, 7, "
            "-9\n"
            "t = tf.constant(a)\n");
        user.press(Qt::Key_F5);
        user.find("t");
        VERIFY_HAS(factsOf(user), "2 NaN");
        user.clickButton("NaN");
        VERIFY_HAS(factsOf(user), "[2, 17, 3, 4] = nan");
        QCOMPARE(user.text("Slice"), "2, :, :, :");
        widget<QComboBox>(user, "Show as").setCurrentText("Table");
        QCOMPARE(user.text("Slice"), "2, :, :, 4");
        user.clickButton("Max");
        auto& table = widget<QTableView>(user, "Elements");
        const QModelIndex cell = table.model()->index(29, 28);
        QCOMPARE(cell.data(), "7.0");
        QVERIFY(table.viewport()->rect().intersects(table.visualRect(cell)));
        user.clickButton("Min");
        VERIFY_HAS(factsOf(user), "[0, 5, 5, 1] = -9.0");
        const QModelIndex tiny = table.model()->index(0, 0);
        QCOMPARE(tiny.data(), "-1.2345e-30");
        QVERIFY(table.sizeHintForIndex(tiny).width() <= table.columnWidth(0));
    }

    void badgesSlotsAndTipsTellSomething() {
        WindowDriver user;
        user.openText(pipeline);
        user.stepUntil("faulty computes");
        VERIFY_HAS(user.sentence(), "float32[10, 10] NaN×3 inf×1 0…4.56");
        user.press(Qt::Key_F5);
        VERIFY_HAS(user.sentence(), "<200 B>");
        VERIFY_HAS(user.box("faulty").state().value.text(), "NaN×3");
        VERIFY_HAS(user.text("Queues"), "cat_0018.jpg");

        QWidget& viewport = *user.view().viewport();
        const auto tipOfScene = [&](QPointF point) {
            return tipAt(viewport, user.view().mapFromScene(point));
        };
        VERIFY_HAS(tipOfScene(user.box("faulty").frame().center()), "min 0, max 4.564");
        const BoxItem& queue = user.box("pictures");
        const QString slot = tipOfScene(
            queue.state().queue->cellAt(2, queue.queueArea(), user.scene().theme()).center());
        VERIFY_HAS(slot, "max 1566");
        QCOMPARE(slot.count("<img"), 2);
        for (std::size_t index = 0; index < user.scene().links().size(); ++index)
            if (user.scene().outline().links[index].consumer == user.box("total").box().node &&
                user.scene().outline().links[index].source.node == user.box("faulty").box().node)
                QVERIFY(tipOfScene(user.scene().links()[index]->path().pointAtPercent(0.8))
                            .contains(QRegularExpression("faulty → total.*NaN×3")));
        auto& rows = widget<RowList>(user, "Queues");
        VERIFY_HAS(tipAt(rows, rows.originArea(0, 0).center().toPoint()),
                   "data/training/images/cat_0017.jpg");

        user.find("pictures");
        factsOf(user);
        widget<QSpinBox>(user, "Which item").setValue(1);
        VERIFY_HAS(factsOf(user), "[28, 28, 1]: min 0, max 783");
    }

    void aGraphFileShowsItsConstantsAndWeightsAsItOpens() {
        WindowDriver user;
        WindowDriver::outputOf(
            {"run",
             user.write("save.py", "import numpy as np, tensorflow as tf\n"
                                   "w = tf.Variable(tf.fill([20, 5], 2.5), name='w')\n"
                                   "table, blank = tf.constant(np.arange(77.), name='table'), "
                                   "tf.constant(3., shape=[9000], name='blank')\n"
                                   "sess = tf.Session()\nsess.run(w.assign(tf.ones([20, 5]) * 8))\n"
                                   "tf.train.Saver().save(sess, '" +
                                       user.pathOf("m").toUtf8() + "')\n")});
        user.window().chooser().openInPlace(user.pathOf("m.meta"));
        user.waitFor([&] { return user.text("Variables").contains("in the checkpoint"); });
        for (const auto& [name, facts] : {std::pair("w", "[20, 5]: min 8, max 8"),
                                          {"table", "min 0, max 76"},
                                          {"blank", "[9000]: min 3, max 3"}}) {
            user.find(name);
            VERIFY_HAS(factsOf(user), facts);
        }
        QCOMPARE(user.step(), 0);
    }

    void whatIsGoneIsShownAsGoneAndThePresentIsStillThere() {
        WindowDriver user;
        user.openText(
            "import numpy as np, tensorflow as tf\nv = tf.Variable(tf.zeros([400000]), name='v')\n"
            "x = tf.placeholder(tf.float32)\nput = v.assign(x).op\nsess = tf.Session()\n"
            "for n in range(3):\n    sess.run(put, {x: np.random.rand(400000) + n})\n");
        Launch launch = user.workspace().launch();
        launch.history.mebibytes = 2; // One value is more than the store takes.
        user.workspace().load(launch);
        user.settle();
        user.press(Qt::Key_F5);
        user.find("v");
        VERIFY_HAS(factsOf(user), "max 3");
        user.press(Qt::Key_BracketLeft);
        VERIFY_HAS(factsOf(user),
                   "first 32 elements. The rest is gone, as the history has outgrown");
    }
};

QTEST_MAIN(TestValues)
#include "tst_values.moc"
