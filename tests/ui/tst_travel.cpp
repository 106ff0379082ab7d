#include "tests/ui/window_driver.h"
#include "ui/source/live_run.h"
#include "ui/state/row_list.h"
#include "ui/timeline/timeline.h"

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QFileInfo>
#include <QLineEdit>
#include <QTableView>
#include <QTreeWidget>

using namespace flowstep;

namespace {

constexpr auto counting = "import tensorflow as tf\n"
                          "n = tf.Variable(0., name='n')\n"
                          "with tf.name_scope('work'):\n"
                          "    bump = tf.assign_add(n, 1, name='bump')\n"
                          "q = tf.FIFOQueue(2, tf.float32, name='q')\n"
                          "put, take = q.enqueue(bump + 0, name='put'), q.dequeue(name='take')\n"
                          "sess = tf.Session()\n"
                          "sess.run(n.initializer)\n"
                          "for turn in range(3):\n"
                          "    double = 2 * turn\n"
                          "    sess.run(put), sess.run(put)\n"
                          "    print(sess.run(take), sess.run(take))\n"
                          "sess.run(tf.log(n - 6, name='bad'))\n"
                          "sess.run(q.close())\nprint('end')\n";

constexpr auto starving = "import tensorflow as tf\n"
                          "q = tf.FIFOQueue(2, tf.int32, name='q')\n"
                          "v = tf.Variable(1, name='v')\n"
                          "total = q.dequeue(name='take') + v\n"
                          "sess = tf.Session()\n"
                          "sess.run(v.initializer)\n"
                          "open('effects', 'a').write('x')\n"
                          "try: print(sess.run(total), sess.run(q.size()))\n"
                          "except tf.errors.OpError as error: print(type(error).__name__)\n";

constexpr auto racing =
    "import threading, tensorflow as tf\n"
    "balance = tf.Variable(500, name='balance')\n"
    "pay = [balance.assign(tf.add(balance, n, name='sum%d' % n)) for n in (7, 30)]\n"
    "sess = tf.Session()\n"
    "sess.run(balance.initializer)\n"
    "go = threading.Event()\n"
    "def clerk(op):\n"
    "    go.wait()\n"
    "    sess.run(op)\n"
    "threads = [threading.Thread(target=clerk, args=[op], name='clerk') for op in pay]\n"
    "for thread in threads: thread.start()\n"
    "go.set()\n"
    "for thread in threads: thread.join()\n"
    "print(sess.run(balance))\n";

void breakAtLine(WindowDriver& user, int line, int file = 0) {
    user.workspace().select(Selection::ofLine({file, line}));
    user.press(Qt::Key_F9);
}

void clickRow(WindowDriver& user, const QString& pane, int row, int origin = noId) {
    auto& list = static_cast<RowList&>(user.pane(pane));
    QTest::mouseClick(&list, Qt::LeftButton, {},
                      origin == noId ? list.areaOf(row).topLeft() + QPoint(30, 8)
                                     : list.originArea(row, origin).center().toPoint());
    user.settle();
}

QString folderOf(const WindowDriver& user) {
    return QFileInfo(user.workspace().launch().program).path();
}

} // namespace

/// Going back, breaking, intervening, branching, and saved recordings.
class TestTravel : public QObject {
    Q_OBJECT

private slots:
    void aReplayGetsTheClockReadingsAgain() {
        WindowDriver driver;
        driver.openText("import time\nfor _ in range(4): print(repr(time.time()))\n");
        driver.press(Qt::Key_F5);
        driver.press(Qt::Key_Left);
        const QString printed = driver.text("Console");
        QVERIFY(printed.count('.') >= 3);
        driver.workspace().branch(driver.workspace().launch());
        driver.settle();
        QVERIFY(driver.workspace().cursor().isLive() &&
                driver.workspace().liveRun()->departedAt() == noId);
        QCOMPARE(driver.text("Console"), printed);
    }

    void theTimelineAndValuesLeadBack() {
        WindowDriver user;
        user.openText(counting);
        user.press(Qt::Key_F5);
        QCOMPARE(user.text("Timeline"), "main, q, n");
        clickRow(user, "Variables", 0, 0);
        VERIFY_HAS(user.sentence(), "bump");
        VERIFY_HAS(user.text("Variables"), "6.0; was 5.0");
        user.press(Qt::Key_PageDown);
        clickRow(user, "Queues", 0, 0);
        VERIFY_HAS(user.sentence(), "put puts 5.0");
        user.press(Qt::CTRL | Qt::Key_Left);
        VERIFY_HAS(user.sentence(), "returns 4.0");
        auto& timeline = static_cast<Timeline&>(user.pane("Timeline"));
        QTest::mousePress(&timeline, Qt::LeftButton, {}, {qRound(timeline.xOf(20)), 9});
        QCOMPARE(user.step(), 20);
        QTest::mouseMove(&timeline, {qRound(timeline.xOf(3)), 9});
        QTest::mouseRelease(&timeline, Qt::LeftButton);
        QCOMPARE(user.step(), 3);
        QCOMPARE(user.text("Console"), "");
    }

    void aSharedBufferIsMarked() {
        WindowDriver user;
        user.openText(
            "import tensorflow as tf\nv = tf.Variable(1)\nsame, copy = tf.identity(v), v + 0\n"
            "sess = tf.Session()\nsess.run(v.initializer)\nsess.run([same, copy])\n");
        user.press(Qt::Key_F5);
        user.find("same");
        VERIFY_HAS(user.text("Inspector"), "shares the buffer of v");
        user.find("copy");
        QVERIFY(!user.text("Inspector").contains("shares"));
    }

    void breakpointsStopBothWays_data() {
        QTest::addColumn<QString>("subject");
        QTest::addColumn<QString>("entry");
        QTest::addColumn<QString>("condition");
        QTest::addColumn<int>("firstHit");
        QTest::addColumn<QString>("sentence");
        QTest::newRow("op") << "put"
                            << "Toggle Breakpoint"
                            << "" << 3 << "put puts 3.0";
        QTest::newRow("variable") << "n"
                                  << "Toggle Breakpoint"
                                  << ">= 4" << 1 << "(n changes >= 4)";
        QTest::newRow("full") << "q"
                              << "Turns Full"
                              << "" << 2 << "put puts 4.0";
        QTest::newRow("empty") << "q"
                               << "Turns Empty"
                               << "" << 1 << "take takes 2.0";
        QTest::newRow("closed") << "q"
                                << "Is Closed"
                                << "" << 1 << "closes q";
        QTest::newRow("infinity") << "q"
                                  << "NaN or Infinity"
                                  << "" << 1 << "-inf";
    }
    void breakpointsStopBothWays() {
        QFETCH(QString, subject);
        QFETCH(QString, entry);
        QFETCH(QString, condition);
        QFETCH(int, firstHit);
        QFETCH(QString, sentence);
        WindowDriver user;
        user.openText(counting);
        user.stepUntil("Opens a session");
        user.find(subject);
        user.choose(entry);
        QTreeWidgetItem* row = static_cast<QTreeWidget&>(user.pane("Breakpoints")).topLevelItem(0);
        if (!condition.isEmpty())
            row->setText(1, condition);
        row->setText(2, QString::number(firstHit));
        user.reopenWindow();
        user.openText(counting);
        user.press(Qt::Key_F5);
        VERIFY_HAS(user.sentence(), "Breakpoint");
        VERIFY_HAS(user.sentence(), sentence);
        const StepNumber hit = user.step();
        user.press(Qt::Key_F11);
        user.press(Qt::CTRL | Qt::Key_F5);
        QCOMPARE(user.step(), hit);
        user.workspace().cursor().seek(hit - 1);
        user.press(Qt::Key_F5);
        QCOMPARE(user.step(), hit);
    }

    void aLineBreaksBeforeItRunsAndShowsTheStack() {
        WindowDriver user;
        user.write(
            "helper.py",
            "class Loud:\n    def __repr__(self): print('ran')\n"
            "def work(n):\n    odd = [Loud(), {'n': n}]\n    print('working')\n    return odd\n");
        user.openText("import helper\nfor turn in range(3):\n    helper.work(turn * 2)\n");
        user.stepUntil("working");
        QCOMPARE(user.currentLine(), 5);
        breakAtLine(user, 5, 1);
        user.pane("Stack").parentWidget()->raise();
        user.press(Qt::Key_F5);
        VERIFY_HAS(user.sentence(), "line 5 of helper.py is next");
        QCOMPARE(user.text("Stack"), "work helper.py, line 5\nn = 2\nodd = [<Loud>, {'n': "
                                     "2}]\n<module> program.py, line 3");
        user.press(Qt::Key_F9);
        user.press(Qt::Key_F5);
        QCOMPARE(user.text("Console"), "working\nworking\nworking");
    }

    void scopesBlocksAndGoalsStopToo() {
        WindowDriver user;
        user.openText(counting);
        user.stepUntil("Opens a session");
        user.find("take");
        user.choose("Run to Here");
        VERIFY_HAS(user.sentence(), "take takes 1.0");
        user.workspace().select(Selection::ofScope("work"));
        user.press(Qt::Key_F9);
        user.press(Qt::Key_F5);
        VERIFY_HAS(user.sentence(), "(an op in work fires)");
        user.openText(starving, "starving.py");
        user.choose("Any Op Blocks");
        user.press(Qt::Key_F5);
        VERIFY_HAS(user.sentence(), "Breakpoint (an op blocks). main is blocked");
    }

    void interventionsEndADeadlockAndAreReplayed() {
        WindowDriver user;
        user.openText(starving);
        user.press(Qt::Key_F5);
        VERIFY_HAS(user.text("Notice"), "Deadlock");
        for (const char* value : {"1.5", "40", "8", "9"}) {
            user.find("q");
            user.press(Qt::Key_Q);
            user.answer({value});
        }
        user.choose("Dequeue an Item");
        VERIFY_HAS(user.sentence(), "By hand, 8 is taken from q");
        const StepNumber beforeSetting = user.step();
        user.find("v");
        user.press(Qt::Key_S);
        user.answer({"2"});
        user.press(Qt::Key_V);
        VERIFY_HAS(user.sentence(), "returns 2");
        user.press(Qt::Key_F5);
        QCOMPARE(user.text("Console"), "42 1");

        user.workspace().cursor().seek(beforeSetting);
        user.find("v");
        user.press(Qt::Key_S);
        user.answer({"100"});
        VERIFY_HAS(QApplication::activeModalWidget()->property("text").toString(), "happen again");
        user.answer();
        QCOMPARE(user.step(), beforeSetting + 1);
        user.press(Qt::Key_F5);
        QCOMPARE(user.text("Console"), "140 1");
        QCOMPARE(user.contentsOf(folderOf(user) + "/effects"), "xx");
    }

    void aBlockedOpIsCancelledOrItsQueueClosed() {
        WindowDriver user;
        for (const auto& [subject, entry, error] :
             {std::tuple("take", "Cancel the Blocked Op", "CancelledError"),
              {"q", "Close the Queue", "OutOfRangeError"}}) {
            user.openText(starving);
            user.press(Qt::Key_F5);
            user.find(subject);
            user.choose(entry);
            user.press(Qt::Key_F5);
            QCOMPARE(user.text("Console"), error);
        }
    }

    void aStudentLosesAnUpdate() {
        WindowDriver user;
        user.openText(racing);
        breakAtLine(user, 12);
        user.press(Qt::Key_F5);
        for (const int clerk : {1, 2}) {
            clickRow(user, "Threads", clerk);
            user.press(Qt::Key_Z);
        }
        user.press(Qt::Key_F5);
        VERIFY_HAS(user.text("Notice"), "Only frozen threads");
        for (const auto& [clerk, goal] :
             {std::pair(1, "507"), {2, "530"}, {2, "returns 530"}, {1, "returns 507"}}) {
            user.workspace().select(Selection::ofThread(clerk));
            user.stepUntil(goal, Qt::Key_T);
            QCOMPARE(user.workspace().moment().state().lastStep.thread, clerk);
        }
        for (const int clerk : {2, 1}) {
            clickRow(user, "Threads", clerk);
            user.press(Qt::Key_Z);
        }
        user.press(Qt::Key_F5);
        QCOMPARE(user.text("Console"), "507");
    }

    void aChosenOpFiresFirst() {
        WindowDriver user;
        user.openText(
            "import tensorflow as tf\nv = tf.Variable(1)\nfive = tf.constant(5)\nseen, change = "
            "tf.negative(v), "
            "v.assign(five)\n"
            "sess = tf.Session()\nsess.run(v.initializer)\nprint(sess.run([seen, change])[0])\n");
        user.stepUntil("asks the session for seen");
        for (const char* source : {"five", "v"}) {
            user.find(source);
            user.press(Qt::Key_X);
        }
        user.find("change");
        QTest::mouseDClick(user.view().viewport(), Qt::LeftButton, {},
                           user.view().mapFromScene(user.box("change").frame().center()));
        user.settle();
        QCOMPARE(user.box("change").state().mark, Mark::Fired);
        user.press(Qt::Key_F5);
        QCOMPARE(user.text("Console"), "-5");
    }

    void presetsChangeTheOutcome() {
        WindowDriver user;
        user.openText(
            "import tensorflow as tf\nn = tf.Variable(0)\nq = tf.FIFOQueue(4, tf.int32)\nsize = "
            "q.size()\n"
            "tf.train.add_queue_runner(tf.train.QueueRunner(q, [q.enqueue(n.assign_add(1) + 0)]))\n"
            "take = q.dequeue()\nsess = tf.Session()\nsess.run(n.initializer)\n"
            "tf.train.start_queue_runners(sess)\nsess.run(take)\nprint(sess.run(size))\n");
        for (const auto& [preset, size] :
             {std::pair("Producers First", "4"), {"Consumer First", "0"}}) {
            user.choose(preset);
            user.press(Qt::Key_F5);
            QCOMPARE(user.text("Console"), size);
        }
    }

    void theViewerHasAllOfALargeTensor() {
        WindowDriver user;
        user.openText("import numpy as np, tensorflow as tf\n"
                      "v = tf.Variable(np.arange(600.).reshape(2, 3, 20, 5), name='v')\n"
                      "sess = tf.Session()\nsess.run(v.initializer)\nprint('set')\n"
                      "sess.run(v.assign(tf.multiply(v, 3, name='triple')))\nprint('tripled')\n");
        user.stepUntil("prints “set”");
        user.press(Qt::CTRL | Qt::Key_I);
        QTRY_VERIFY(!user.pane("Statistics").visibleRegion().isEmpty());
        const auto awaitFacts = [&](const char* part) {
            user.waitFor([&] { return user.text("Statistics").contains(part); });
        };
        user.find("v");
        awaitFacts("float64 [2, 3, 20, 5]: min 0, max 599, mean 299.5");
        auto& slice = static_cast<QLineEdit&>(user.pane("Slice"));
        slice.selectAll();
        QTest::keyClicks(&slice, "1, 1:, -1, 3:");
        user.clickButton("Copy");
        QCOMPARE(QApplication::clipboard()->text(), "498.0\t499.0\n598.0\t599.0\n");
        user.stepUntil("Next is line 7", Qt::Key_F10);
        awaitFacts("max 1797");
        user.clickButton("Change");
        awaitFacts("max 1198");
        QCOMPARE(static_cast<QTableView&>(user.pane("Elements")).model()->index(1, 1).data(),
                 "1198.0");
        user.clickButton("Change");
        for (const int kind : {1, 2, 3}) {
            static_cast<QComboBox&>(user.pane("Show as")).setCurrentIndex(kind);
            QVERIFY(user.pane("Picture")
                        .grab()
                        .toImage()
                        .convertToFormat(QImage::Format_Indexed8)
                        .colorCount() > 2);
        }
        user.find("triple");
        awaitFacts("max 1797");
        user.withFile(folderOf(user) + "/v.npy", [&] { user.clickButton("Save…"); });
        user.waitFor([&] { return user.contentsOf(folderOf(user) + "/v.npy").size() > 600 * 8; });
        user.withFile(folderOf(user) + "/v.csv", [&] { user.clickButton("Save…"); });
        user.waitFor([&] {
            return user.contentsOf(folderOf(user) + "/v.csv") == "1494.0,1497.0\n1794.0,1797.0\n";
        });
        user.find("v");
        user.press(Qt::Key_PageUp);
        awaitFacts("max 599");
    }

    void theChangeIsOfTheSelectedValueThoughAnotherWasShown() {
        WindowDriver user;
        user.openText("import tensorflow as tf\n"
                      "v, w = tf.Variable(1.0, name='v'), tf.Variable(tf.ones([99]), name='w')\n"
                      "sess = tf.Session()\nsess.run(tf.global_variables_initializer())\n"
                      "sess.run([v.assign(5.0), w.assign(w * 9)])\nprint('set')\nprint('end')\n");
        user.stepUntil("prints “set”", Qt::Key_F10);
        QVERIFY(!user.pane("Statistics").parentWidget()->findChild<QCheckBox*>()->isEnabled());
        user.press(Qt::CTRL | Qt::Key_I);
        user.find("v");
        user.waitFor([&] { return user.text("Statistics").contains("max 5"); });
        user.find("w");
        user.clickButton("Change");
        user.waitFor([&] { return user.text("Statistics").contains("[99]: min 8, max 8"); });
    }

    void theViewerFetchesOnlyWhenInSight() {
        WindowDriver user;
        user.openText("import tensorflow as tf\n"
                      "v = tf.Variable(tf.fill([10, 1000, 1000], 2.0), name='v')\n"
                      "sess = tf.Session()\nsess.run(v.initializer)\nprint('set')\nprint('end')\n");
        user.stepUntil("prints “set”");
        user.find("v");
        QCOMPARE(user.workspace().source().values().processId(), 0);
        user.press(Qt::CTRL | Qt::Key_I);
        user.waitFor([&] { return user.text("Statistics").contains("min 2, max 2"); });
    }

    void aSavedRecordingOpensWithoutRunning() {
        WindowDriver user;
        user.openText(starving);
        user.press(Qt::Key_F5);
        const QString folder = folderOf(user);
        const QString sentence = user.sentence();
        user.withFile(folder + "/saved", [&] { user.choose("Save Recording…"); });
        user.waitFor([&] { return QFile::exists(folder + "/saved.flowtrace"); });
        QFile::remove(folder + "/program.py");
        user.window().chooser().openInPlace(folder + "/saved.flowtrace");
        user.settle();
        user.stepUntil("Creates the variable v");
        QCOMPARE(user.currentLine(), 3);
        user.press(Qt::Key_F5);
        QCOMPARE(user.sentence(), sentence);
        VERIFY_HAS(user.text("Notice"), "Deadlock");
        QCOMPARE(user.contentsOf(folder + "/effects"), "x");

        const QByteArray saved = user.contentsOf(folder + "/saved.flowtrace");
        user.openText(saved.left(saved.size() * 3 / 4), "cut");
        VERIFY_HAS(user.text("Notice"), "is cut short");
        user.stepUntil("Creates the variable v");
    }
};

QTEST_MAIN(TestTravel)
#include "tst_travel.moc"
