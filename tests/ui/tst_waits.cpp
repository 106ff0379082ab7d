#include "tests/ui/window_driver.h"
#include "ui/source/live_run.h"

using namespace flowstep;

namespace {

constexpr auto start = "import threading, time\nimport tensorflow as tf\n"
                       "q = tf.FIFOQueue(1, tf.int32, name='q')\n"
                       "put, take = q.enqueue(4), q.dequeue()\n"
                       "sess, coord = tf.Session(), tf.train.Coordinator()\n";

void awaitNotice(WindowDriver& user, const QString& part) {
    user.waitFor([&] { return user.text("Notice").contains(part); });
}

void awaitEnd(WindowDriver& user) {
    user.waitFor([&] { return user.workspace().moment().state().end.has_value(); });
    user.settle();
}

} // namespace

/// Sleeps and hangs in the window.
class TestWaits : public QObject {
    Q_OBJECT

private slots:
    void aButtonEndsAHang_data() {
        QTest::addColumn<QByteArray>("program");
        QTest::addColumn<QString>("button");
        QTest::addColumn<QString>("printed");
        const auto row = [](const char* button, const QByteArray& text, const QString& printed) {
            QTest::newRow(button) << start + text << QString(button) << printed;
        };
        row("Start the Runners",
            "tf.train.add_queue_runner(tf.train.QueueRunner(q, [put]))\nprint(sess.run(take))\n",
            "4");
        QTest::newRow("threads that were made, but not started")
            << QByteArray(
                   "import tensorflow as tf\nq = tf.FIFOQueue(1, tf.int32)\nsess = tf.Session()\n"
                   "tf.train.QueueRunner(q, "
                   "[q.enqueue(4)]).create_threads(sess)\nprint(sess.run(q.dequeue()))\n")
            << "Start the Runners"
            << "4";
        row("Feed the Queue…", "print(sess.run(take))\n", "7");
        row("Close the Queue",
            "try: sess.run(take)\nexcept tf.errors.OutOfRangeError: print('closed')\n", "closed");
        row("Take an Item Out", "sess.run(put)\nsess.run(put)\nprint('in')\n", "in");
        row("Request a Stop",
            "coord.join(tf.train.QueueRunner(q, [put]).create_threads(sess, coord, start=True))\n"
            "print('joined')\n",
            "joined");
    }
    void aButtonEndsAHang() {
        QFETCH(QByteArray, program);
        QFETCH(QString, button);
        QFETCH(QString, printed);
        WindowDriver user;
        user.openText(program);
        user.press(Qt::Key_F5);
        VERIFY_HAS(user.text("Notice"), "Deadlock");
        user.clickButton(button);
        if (button.endsWith("…")) {
            user.answer({"abc"});
            VERIFY_HAS(user.text("Notice"), "abc");
            user.clickButton(button);
            user.answer({printed});
        }
        awaitEnd(user);
        QCOMPARE(user.text("Console").trimmed(), printed);
        QCOMPARE(user.text("Notice"), "");
    }

    void aGuessHasItsButtonTooAndIsReplayed() {
        WindowDriver user;
        user.openText(
            start +
            QByteArray("threading.Thread(target=time.sleep, args=[1e4], daemon=True).start()\n"
                       "tf.train.add_queue_runner(tf.train.QueueRunner(q, [put]))\n"
                       "print(sess.run(take))\nprint('more')\n"));
        user.tap(Qt::Key_F5);
        awaitNotice(user, "probably stuck");
        VERIFY_HAS(user.text("Notice"), "Thread-1 only sleeps or polls");
        user.clickButton("Start the Runners");
        awaitEnd(user);
        user.press(Qt::Key_Left);
        const StepNumber step = user.step();
        user.workspace().branch(user.workspace().launch());
        user.settle();
        QCOMPARE(user.workspace().liveRun()->departedAt(), noId);
        QCOMPARE(user.step(), step);
        VERIFY_HAS(user.text("Console"), "4");
    }

    void aSleepCanBePausedSteppedOverAndSkipped() {
        WindowDriver user;
        user.openText("import time\ntime.sleep(5000)\nprint('a')\ntime.sleep(7000)\nprint('b')\n");
        user.tap(Qt::Key_F5);
        awaitNotice(user, "main sleeps for 5,000 s");
        user.press(Qt::Key_F6);
        QCOMPARE(user.text("Console"), "");
        user.press(Qt::Key_F11);
        VERIFY_HAS(user.text("Console"), "a");
        user.tap(Qt::Key_F5);
        awaitNotice(user, "main sleeps for 7,000 s");
        user.clickButton("Skip the Wait");
        awaitEnd(user);
        VERIFY_HAS(user.text("Console"), "b");
    }

    void aReplayFollowsTheRecordedClock() {
        WindowDriver user;
        // How often the loop goes round depends on the machine's speed.
        user.openText("import threading\nstop = []\n"
                      "threading.Timer(0.05, stop.append, [1]).start()\nrounds = 0\n"
                      "while not stop:\n    rounds += 1\n    sum(range(3000))\n"
                      "print(rounds)\nprint('end')\n");
        user.press(Qt::Key_F5);
        user.press(Qt::Key_Left);
        const QString printed = user.text("Console");
        QVERIFY(printed.section('\n', 0, 0).toInt() > 10);
        user.workspace().branch(user.workspace().launch());
        user.settle();
        QCOMPARE(user.workspace().liveRun()->departedAt(), noId);
        QCOMPARE(user.text("Console"), printed);
    }
};

QTEST_MAIN(TestWaits)
#include "tst_waits.moc"
