#include "tests/ui/window_driver.h"

#include "ui/findings/findings_pane.h"
#include "ui/training/curve_export.h"
#include "ui/training/training_pane.h"

#include <QComboBox>
#include <QRegularExpression>
#include <QToolButton>
#include <QXmlStreamReader>

using namespace flowstep;

namespace {

/// It never fetches its loss while it trains. Its loss in iteration k is 16 / 4^(k-1).
constexpr auto halving = R"(import tensorflow as tf
w = tf.Variable(4.0)
loss = tf.square(w)
rate = tf.placeholder(tf.float32, [])
train = tf.train.GradientDescentOptimizer(rate).minimize(loss)
twice = 2 * w
with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    for i in range(40):
        sess.run(train, {rate: 0.25})
        if i % 10 == 0:
            sess.run(twice)
)";

constexpr auto fourFaults = R"(import numpy as np, tensorflow as tf
rng = np.random.RandomState(0)
x, y = tf.placeholder(tf.float32, [None, 8]), tf.placeholder(tf.float32, [None])
dead = tf.layers.dense(x, 16, tf.nn.relu, bias_initializer=tf.constant_initializer(-10.), name='dead')
h = x
for k in range(6):
    h = tf.layers.dense(h, 16, tf.nn.sigmoid, name='sig%d' % k)
loss = tf.reduce_mean(tf.square(tf.layers.dense(h + dead, 1, name='head') - y))
chosen = [v for v in tf.trainable_variables() if not v.name.startswith('sig3')]
train = tf.train.AdagradOptimizer(0.01).minimize(loss, var_list=chosen)
merged = tf.summary.merge([tf.summary.scalar('cost', loss), tf.summary.histogram('h', h),
                           tf.summary.image('rows', x[None, :, :, None])])
with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    writer = tf.summary.FileWriter('logs/train')
    for i in range(40):
        rows = rng.randn(32, 8)
        writer.add_summary(sess.run([train, merged], {x: rows, y: rows[:, 0]})[1], 10 * i)
    writer.add_summary(tf.Summary(value=[tf.Summary.Value(tag='=<b>"made"', simple_value=7)]), 5)
)";

ChartGrid& gridOf(const WindowDriver& driver) {
    return *driver.window().findChild<ChartGrid*>();
}

void runToEnd(WindowDriver& driver, const QByteArray& program) {
    driver.openText(program);
    driver.press(Qt::Key_F5);
}

void chooseTopic(WindowDriver& driver, const QString& topic) {
    static_cast<QComboBox&>(driver.pane("What the curves show")).setCurrentText(topic);
    driver.settle();
}

void click(WindowDriver& driver, const QString& text) {
    for (QToolButton* button : driver.pane("Training").findChildren<QToolButton*>())
        if (button->text() == text && button->isVisible())
            QTest::mouseClick(button, Qt::LeftButton);
    driver.settle();
}

const Curve& curveOf(const ChartGrid& grid, std::size_t chart, const QString& name = {}) {
    const auto& lines = grid.charts().at(chart).lines;
    const auto line =
        name.isEmpty() ? lines.begin() : std::ranges::find(lines, name, &Chart::Line::name);
    return grid.curves().all().at(lines.at(line - lines.begin()).curve);
}

QPoint placeOf(const ChartGrid& grid, double iteration) {
    const ChartPainter painter = grid.painterOf(0);
    return QPointF(painter.xOf(iteration), painter.plotArea().center().y()).toPoint();
}

void follow(WindowDriver& driver, const QString& address) {
    emit driver.window().findChild<FindingsPane*>()->anchorClicked(QUrl(address));
    driver.settle();
}

QString selectedName(const WindowDriver& driver) {
    return qt(driver.workspace().moment().node(driver.workspace().selection().node).name);
}

} // namespace

class TestTraining : public QObject {
    Q_OBJECT

private slots:
    void theLossIsDrawnThoughItIsNeverFetched() {
        WindowDriver driver;
        runToEnd(driver, halving);
        const ChartGrid& grid = gridOf(driver);
        QVERIFY(grid.isVisible());
        QCOMPARE(grid.accessibleDescription(), "loss, twice, Learning rate");
        QCOMPARE(curveOf(grid, 0).points.size(), 40);
        for (const Curve::Point& point : curveOf(grid, 0).points)
            QCOMPARE(point.value, std::ldexp(16, -2 * static_cast<int>(point.iteration - 1)));
        QCOMPARE(curveOf(grid, 1).points.at(1).iteration, 11);
        QCOMPARE(curveOf(grid, 1).points.at(1).value, std::ldexp(8, -11));
        QCOMPARE(curveOf(grid, 2).points.back().value, 0.25);

        for (const auto& [topic, value] :
             {std::pair("Weights", 1.0), {"Gradients", 2.0}, {"Updates", 0.5}}) {
            chooseTopic(driver, topic);
            QCOMPARE(curveOf(grid, 0, "w").points.at(2).value, value);
        }
    }

    void aClickGoesToItsIterationAndADragZooms() {
        WindowDriver driver;
        runToEnd(driver, halving);
        ChartGrid& grid = gridOf(driver);
        QTest::mouseClick(&grid, Qt::LeftButton, {}, placeOf(grid, 5));
        driver.settle();
        const Moment& moment = driver.workspace().moment();
        QCOMPARE(moment.variable(0, driver.workspace().index().find(moment, "Variable"))
                     ->value.head.toDouble(),
                 0.125);
        QCOMPARE(selectedName(driver), "Square");

        const StepNumber step = driver.step();
        QTest::mousePress(&grid, Qt::LeftButton, {}, placeOf(grid, 10));
        QTest::mouseRelease(&grid, Qt::LeftButton, {}, placeOf(grid, 20));
        QCOMPARE(qRound(grid.span().first), 10);
        QCOMPARE(qRound(grid.span().last), 20);
        QCOMPARE(driver.step(), step);
        const QByteArray table = curvesAsCsv(grid);
        QVERIFY(table.contains("\"loss\",\"in training\",11,1.52587891e-05,\n") &&
                !table.contains(",21,"));
        const QRegularExpression corner(R"((\d[\d.]*),\d)");
        int corners = 0;
        for (const QString& line :
             QString::fromUtf8(curvesAsSvg(grid)).split('\n').filter("<polyline"))
            for (const auto& match : corner.globalMatch(line)) {
                QVERIFY(match.captured(1).toDouble() >= grid.painterOf(0).plotArea().left() - 1.5);
                ++corners;
            }
        QVERIFY(corners >= 10);
        click(driver, "Zoom Out");
        QCOMPARE(grid.span(), (Span{1, 40}));
    }

    void aClickShowsTheLossAndLeavesTheOptimizerFolded() {
        WindowDriver driver;
        runToEnd(driver, fourFaults);
        ChartGrid& grid = gridOf(driver);
        driver.pane("Program").setFocus();
        QTest::mouseClick(&grid, Qt::LeftButton, {}, placeOf(grid, 5));
        driver.settle();
        QVERIFY(!driver.pane("Program").hasFocus());
        QCOMPARE(selectedName(driver), "Mean");
        QCOMPARE(driver.closedBoxes().filter("Adagrad/"), QStringList());
    }

    void theTimelinePlotsTheLossAndNoCounterOfTheOptimizer() {
        WindowDriver driver;
        driver.openText(
            "import tensorflow as tf\nloss = tf.reduce_sum(tf.layers.dense(tf.ones([2, 2]), 1))\n"
            "train = tf.train.AdamOptimizer().minimize(loss)\nsess = tf.Session()\n"
            "sess.run(tf.global_variables_initializer())\nfor _ in range(3): sess.run(train)\n");
        driver.press(Qt::Key_F5);
        QCOMPARE(driver.pane("Timeline").accessibleDescription(), "main, loss");
    }

    void fourFaultsAreInViewAndLeadToTheirEvidence() {
        WindowDriver driver;
        driver.window().resize(1366, 740);
        runToEnd(driver, fourFaults);
        for (const char* code :
             {"broadcast_in_loss", "dead_units", "vanishing_gradient", "variable_never_trained"})
            VERIFY_HAS(driver.text("Findings"), code);
        const auto& pane = *driver.window().findChild<FindingsPane*>();
        QVERIFY(pane.document()->size().height() <= pane.viewport()->height());

        follow(driver, "open:1");
        QVERIFY(!driver.text("Findings").contains("chosen["));
        VERIFY_HAS(driver.text("Findings"), "their inputs lay between");
        follow(driver, "evidence:1");
        QCOMPARE(
            qt(driver.workspace().moment().node(driver.workspace().moment().nodeOfStep()).name),
            "dead/Relu");
        QCOMPARE(driver.workspace().moment().state().mainRunCount, 11);
        VERIFY_HAS(driver.text("Findings"), "variable_never_trained");
    }

    void layersAreMeasuredAndColourTheGraph() {
        WindowDriver driver;
        runToEnd(driver, fourFaults);
        const ChartGrid& grid = gridOf(driver);
        chooseTopic(driver, "Dead or saturated");
        QCOMPARE(grid.accessibleDescription(), "Dead ReLUs, Saturated sigmoids and tanhs");
        QCOMPARE(curveOf(grid, 0, "dead/kernel").points.back().value, 1);
        QCOMPARE(curveOf(grid, 1, "sig5/kernel").points.back().value, 0);
        click(driver, "Colour Graph");
        const auto& key = driver.scene().colours().entries();
        QCOMPARE(driver.box("dead").face().shares.at(0).colour, key.back().colour);
        QCOMPARE(driver.box("sig5").face().shares.at(0).colour, key.front().colour);
        QVERIFY(driver.box("sig3").face().shares.empty());

        chooseTopic(driver, "Gradients");
        click(driver, "Colour Graph");
        const QString lowest = driver.scene().colours().entries().front().name;
        for (const Curve::Point& point : curveOf(grid, 0).points) {
            driver.workspace().travelTo(point.step);
            driver.settle();
            QCOMPARE(driver.scene().colours().entries().front().name, lowest);
        }

        chooseTopic(driver, "Histograms");
        QCOMPARE(grid.charts().size(), 7);
        const event::HistogramAdded& first = curveOf(grid, 0).histograms.entries.front().value;
        QVERIFY(first.least < -0.4 && first.greatest > 0.4 &&
                first.greatest <= 0.5); // Glorot's limit.
    }

    void summariesShowLiveFromTheirFolderAndFromARecording() {
        WindowDriver driver;
        runToEnd(driver, fourFaults);
        ChartGrid& grid = gridOf(driver);
        chooseTopic(driver, "Summaries");
        const QString titles = grid.accessibleDescription();
        QCOMPARE(titles, "cost, =<b>\"made\", h, rows/image/0");
        const QByteArray live = curvesAsCsv(grid);
        VERIFY_HAS(QString::fromUtf8(live), "\"'=<b>\"\"made\"\"\",\"train\",5,7,\n");
        VERIFY_HAS(QString::fromUtf8(live), "\"train\",390,");

        driver.withFile(driver.pathOf("curves.svg"), [&] { click(driver, "Save…"); });
        QXmlStreamReader picture(WindowDriver::contentsOf(driver.pathOf("curves.svg")));
        QString words;
        while (!picture.atEnd())
            if (picture.readNext() == QXmlStreamReader::Characters)
                words += picture.text();
        QVERIFY(!picture.hasError());
        VERIFY_HAS(words, "=<b>\"made\"");

        // The last record of a log that is being written is often cut off.
        const QDir logs(driver.pathOf("logs/train"));
        QFile events(logs.filePath(logs.entryList(QDir::Files).at(0)));
        QVERIFY(events.open(QIODevice::Append) && events.write("\x20\0\0", 3) == 3);
        events.close();
        driver.window().findChild<TrainingPane*>()->openLog(driver.pathOf("logs"));
        WindowDriver::waitFor([&] { return driver.pane("Damage in the log").isVisible(); });
        QVERIFY(&grid.curves() != &driver.workspace().recording().curves());
        QCOMPARE(curvesAsCsv(grid), live);

        const QString recording = driver.pathOf("run.flowtrace");
        WindowDriver::outputOf({"run", "--record", recording, driver.write("other/a.py", halving)});
        driver.window().chooser().open(recording);
        driver.settle();
        driver.press(Qt::Key_F5);
        chooseTopic(driver, "Loss and fetches");
        QCOMPARE(curveOf(grid, 0).points.size(), 40);
    }

    void aFailureOpensItsScopeAndDrawsItsPath() {
        WindowDriver driver;
        runToEnd(driver, WindowDriver::contentsOf(PROGRAMS "/mistakes/reshape_changes_batch.py"));
        QCOMPARE(selectedName(driver), "softmax_cross_entropy_loss/xentropy");
        QVERIFY(driver.box("dense").state().isTraced && driver.box("flat").state().isTraced);
        QVERIFY(driver.box("images").state().isOutside);
        VERIFY_HAS(driver.text("Findings"), "The 8 in logits comes from flat");
        VERIFY_HAS(driver.text("Console"), "reshape_changes_batch: flat");
    }

    void aNanLeadsToTheOpThatMadeIt() {
        WindowDriver driver;
        runToEnd(driver, WindowDriver::contentsOf(PROGRAMS "/mistakes/first_nan.py"));
        QCOMPARE(selectedName(driver), "Log");
        follow(driver, "evidence:0");
        VERIFY_HAS(driver.sentence(), "-inf");
    }

    void aMillionPointsAreThinnedButKeepTheirPeaks() {
        Curves curves;
        curves.note(event::CurveAdded{.curve = 0}, 0);
        for (std::int64_t iteration = 1; iteration <= 1'000'000; ++iteration)
            curves.note(event::PointAdded{0, iteration,
                                          iteration == 777 ? 50
                                          : iteration == 999
                                              ? std::nan("")
                                              : 2 + std::sin(static_cast<double>(iteration))},
                        100 * iteration);
        const auto& points = curves.all()[0].points;
        QVERIFY(points.size() < 300'000 && points.front().iteration == 1 &&
                points.back().iteration == 1'000'000);
        // The start is as dense as the middle.
        QVERIFY(curves.all()[0].pointAt(10'000'000) - points.data() > 5000);

        const Plot plot(curves, chartsOf(curves, Topic::Scalars).at(0), {1, 1e6}, 500, true);
        QCOMPARE(plot.nonFinite, std::vector{999.0});
        qsizetype count = 0;
        for (const QPolygonF& piece : plot.lines.at(0))
            count += piece.size();
        QVERIFY(count <= 1010);
        QVERIFY(plot.lines[0].front().contains(QPointF(777, 50)));
        QCOMPARE(plot.axis.heightOf(50), 1);
        QCOMPARE(ValueAxis(1e-3, 20, true).ticks(4), (std::vector{1e-2, 1.0}));
    }
};

QTEST_MAIN(TestTraining)
#include "tst_training.moc"
