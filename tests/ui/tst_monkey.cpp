#include "tests/ui/monkey.h"
#include "ui/lessons/lesson.h"

#include <QBuffer>
#include <QScopeGuard>

using namespace flowstep;

namespace {

constexpr auto pipeline = "x = tf.train.shuffle_batch([tf.random_normal([3])], 2, 8, 1)\n"
                          "tf.train.AdamOptimizer().minimize(tf.layers.dense(x, 1))";
constexpr auto counting = "import tensorflow as tf\n"
                          "v = tf.Variable(tf.ones([40]), name='v')\n"
                          "with tf.Session() as sess:\n"
                          "    sess.run(v.initializer)\n"
                          "    for _ in range(3):\n"
                          "        print(sess.run(v.assign_add(v))[0])\n";

/// `start` is "canvas", "graph", "program", "recording" or the number of a lesson.
void begin(WindowDriver& user, const QString& start) {
    const QString program = user.write("files/counting.py", counting);
    if (start == "canvas") {
        user.choose("New Graph");
    } else if (start == "graph") {
        user.openGraphOf(pipeline, "files/graph.meta");
    } else if (start == "program") {
        user.openText(counting, "files/counting.py");
    } else if (start == "recording") {
        const QString recording = user.pathOf("files/counting.flowtrace");
        user.outputOf({"run", "--record", recording, program});
        user.window().chooser().openInPlace(recording);
    } else {
        user.openLesson(start.toInt());
    }
}

/// Afterwards the window must still run a program to its end.
void play(const QString& start, quint32 seed, int actions, QIODevice& log) {
    WindowDriver user;
    begin(user, start);
    // Scratch programs and file dialogs start in the working folder.
    const auto back = qScopeGuard([home = QDir::currentPath()] { QDir::setCurrent(home); });
    QDir::setCurrent(user.pathOf("files"));
    QVERIFY2(Monkey(user, seed, log).play(actions), "The window did not come to rest.");

    Workspace& workspace = user.workspace();
    workspace.setUnsavedEdits(nullptr); // Or the open document would run instead.
    workspace.load({user.write("after.py", "raise SystemExit(6 * 7)")});
    workspace.go({Stride::Continue});
    user.waitFor([&] { return workspace.moment().state().end.has_value(); });
    QCOMPARE(workspace.moment().state().end->exitStatus, 42);
}

} // namespace

class TestMonkey : public QObject {
    Q_OBJECT

private slots:
    void theWindowOutlastsRandomActions_data() {
        QTest::addColumn<QString>("start");
        for (const char* start : {"canvas", "graph", "program", "recording"})
            QTest::newRow(start) << start;
        for (int lesson = 1; lesson <= builtInLessons().size(); ++lesson)
            QTest::addRow("lesson-%d", lesson) << QString::number(lesson);
    }
    void theWindowOutlastsRandomActions() {
        QFETCH(QString, start);
        const QString seed = qEnvironmentVariable("MONKEY_SEED", "0");
        const int actions = qEnvironmentVariable("MONKEY_ACTIONS", "150").toInt();
        QFile log(QStringLiteral("monkey-%1-%2.log").arg(seed, QTest::currentDataTag()));
        QVERIFY(log.open(QIODevice::WriteOnly | QIODevice::Unbuffered));
        play(start, qHash(seed + ' ' + start), actions, log);
    }

    void aSeedRepeatsItsActions() {
        constexpr int actions = 200;
        std::array<QBuffer, 2> logs;
        for (QBuffer& log : logs) {
            log.open(QIODevice::WriteOnly);
            play("11", 1, actions, log);
        }
        QCOMPARE(logs[0].data().count('\n'), actions);
        QCOMPARE(logs[0].data().split('\n'), logs[1].data().split('\n'));
    }
};

QTEST_MAIN(TestMonkey)
#include "tst_monkey.moc"
