#include "tests/ui/window_driver.h"

using namespace flowstep;

namespace {

void toggleFetch(WindowDriver& user, const QString& name) {
    user.find(name);
    user.press(Qt::Key_F);
}

} // namespace

/// Running a graph with no program: a file's, or one that a program has left.
class TestByHand : public QObject {
    Q_OBJECT

private slots:
    void fetchesAndFeedsRunAndStep() {
        WindowDriver user;
        user.openGraphOf("x = tf.placeholder(tf.float32, [None, 2], name='x')\n"
                         "w = tf.Variable([[1.], [10.]], name='w', use_resource=True)\n"
                         "tf.negative(tf.matmul(x, w, name='product'), name='y')");
        toggleFetch(user, "y");
        QCOMPARE(user.box("y").state().flag, "fetch");
        user.clickButton("Run");
        VERIFY_HAS(user.text("Notice"), "FailedPreconditionError");
        user.clickButton("Initialize");
        VERIFY_HAS(user.text("Variables"), "[[1.0], [10.0]]");
        for (const auto& [value, result] : {std::pair<QString, QString>("[[1, 2]]", "[[-21.0]]"),
                                            {"zeros [2, 2]", "[[-0.0], [-0.0]]"},
                                            {user.write("x.csv", "a,b\r\n3,4\r\n"), "[[-43.0]]"}}) {
            user.feed("x", value);
            user.clickButton("Run");
            VERIFY_HAS(user.text("Results"), result);
        }
        for (const auto& [value, words] :
             {std::pair("[[1, 2], [3]]", "one length"), {"[1, 2]", "shape [2]"}}) {
            user.feed("x", value);
            user.clickButton("Run");
            VERIFY_HAS(user.text("Notice"), words);
        }
        user.find("product");
        user.press(Qt::Key_E);
        user.feed("product", "[[5]]");
        user.clickButton("Step In");
        VERIFY_HAS(user.sentence(), "asks the session for y, which needs 1 of");
        user.stepUntil("returns [[-5.0]]");
        QVERIFY(!user.workspace().cursor().canGoOn());
        while (user.workspace().cursor().canGoBack())
            user.press(Qt::Key_PageUp);
        QCOMPARE(user.box("y").state().mark, Mark::None);
    }

    void aBlockedRunWaitsForTheNext() {
        WindowDriver user;
        user.openGraphOf("q = tf.FIFOQueue(2, tf.int32, name='q')\nq.enqueue(7, "
                         "name='put')\nq.dequeue(name='take')");
        toggleFetch(user, "take");
        user.clickButton("Run");
        VERIFY_HAS(user.text("Notice"), "The run is blocked");
        toggleFetch(user, "take");
        toggleFetch(user, "put");
        user.clickButton("Step In");
        VERIFY_HAS(user.text("Threads"), "main; blocked in take");
        user.press(Qt::Key_F5);
        VERIFY_HAS(user.text("Threads"), "main; idle\nhand-0; idle");
        user.press(Qt::Key_Left);
        user.press(Qt::Key_Right);
        VERIFY_HAS(user.sentence(), "returns 7");
    }

    void recordedRunnersFillTheirQueuePastAnUnknownOp() {
        WindowDriver user;
        const QString path =
            user.openGraphOf("q = tf.FIFOQueue(3, tf.float32, [[2]], name='q')\n"
                             "put = q.enqueue(tf.sin([1., 2.], name='odd'), name='put')\n"
                             "tf.train.add_queue_runner(tf.train.QueueRunner(q, [put] * 2))\n"
                             "q.dequeue(name='take')");
        QFile file(path);
        QVERIFY(file.open(QIODevice::ReadOnly));
        user.openText(file.readAll().replace("Sin", "Zin"), "odd.meta");
        QCOMPARE(user.box("odd").state().flag, "cannot run");
        user.find("q");
        VERIFY_HAS(user.text("Inspector"),
                   "producers\nput\nconsumers\ntake\nrunners\nput in 2 threads");
        user.find("take");
        user.press(Qt::Key_U);
        QVERIFY(user.box("odd").state().isTraced);
        user.press(Qt::Key_A);
        toggleFetch(user, "put");
        user.clickButton("Run");
        VERIFY_HAS(user.text("Notice"), "'odd' is a Zin op");
        user.clickButton("Zeros for unknown ops");
        QCOMPARE(user.box("odd").state().flag, "zero stand-in");
        toggleFetch(user, "put");
        toggleFetch(user, "take");
        user.clickButton("Run");
        VERIFY_HAS(user.text("Notice"), "was never started");
        user.clickButton("Start Runners");
        user.press(Qt::Key_F5);
        VERIFY_HAS(user.text("Results"), "take; [2]; [0.0, 0.0]");
        VERIFY_HAS(user.text("Queues"), "3 of 3");
    }

    void aCheckpointIsRestoredWithOrWithoutItsGraph() {
        WindowDriver user;
        const QString path = user.openGraphOf("v = tf.Variable(1, name='v')\n"
                                              "sess = tf.Session()\n"
                                              "sess.run(v.assign(42))\n"
                                              "tf.train.Saver().save(sess, sys.argv[1][:-5])");
        for (const char* format : {"MetaGraphDef", "checkpoint"}) {
            user.window().chooser().openInPlace(path.chopped(5));
            user.settle();
            VERIFY_HAS(user.sentence(), format);
            user.clickButton("Restore");
            VERIFY_HAS(user.sentence(), "Restores 1 of the graph's 1 variables");
            VERIFY_HAS(user.text("Variables"), "v; 42");
            QFile::remove(path);
        }
    }

    void aRunThatWritesAFileAsksFirst() {
        WindowDriver user;
        user.openGraphOf("tf.write_file(sys.argv[1] + '.note', 'written', name='write')");
        const QString note = user.pathOf("graph.meta.note");
        toggleFetch(user, "write");
        VERIFY_HAS(user.withAnswer("Cancel", [&] { user.clickButton("Run"); }), "WriteFile");
        QVERIFY(!QFile::exists(note));
        user.withAnswer("Allow Files", [&] { user.clickButton("Run"); });
        user.waitFor([&] { return user.contentsOf(note) == "written"; });
        QVERIFY(QFile::remove(note));
        user.settle();
        user.clickButton("Run");
        QCOMPARE(user.contentsOf(note), "written");
    }

    void aProgramsGraphOutlivesIt_data() {
        QTest::addColumn<QByteArray>("ending");
        QTest::addColumn<bool>("keepsValues");
        QTest::newRow("left open") << QByteArray() << true;
        QTest::newRow("failed") << QByteArray("1 / 0") << true;
        QTest::newRow("closed") << QByteArray("sess.close()") << false;
    }
    void aProgramsGraphOutlivesIt() {
        QFETCH(QByteArray, ending);
        QFETCH(bool, keepsValues);
        WindowDriver user;
        user.openText("import tensorflow as tf\n"
                      "n = tf.Variable(0)\n"
                      "bump = tf.assign_add(n, 1)\n"
                      "sess = tf.Session()\n"
                      "sess.run(n.assign(10))\n" +
                      ending);
        user.press(Qt::Key_F5);
        toggleFetch(user, "bump");
        if (!keepsValues)
            user.clickButton("Initialize");
        user.clickButton("Run");
        user.clickButton("Run");
        QCOMPARE(user.text("Results"), keepsValues ? "bump; 12" : "bump; 2");
    }
};

QTEST_MAIN(TestByHand)
#include "tst_by_hand.moc"
