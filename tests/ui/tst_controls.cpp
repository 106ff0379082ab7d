#include "tests/ui/window_driver.h"
#include "ui/output/figure_pane.h"

#include <QDialog>
#include <QLineEdit>
#include <QProcess>

using namespace flowstep;
using Status = RunSource::Status;

namespace {

constexpr auto restart = Qt::CTRL | Qt::SHIFT | Qt::Key_F5;
constexpr auto stop = Qt::SHIFT | Qt::Key_F5;
constexpr auto countsForEver = "import tensorflow as tf\n"
                               "n = tf.Variable(0)\n"
                               "bump = tf.assign_add(n, 1)\n"
                               "sess = tf.Session()\n"
                               "sess.run(n.initializer)\n"
                               "while True:\n"
                               "    print(sess.run(bump))\n";

} // namespace

/// Moving about in a program, bad input, and what is round a program.
class TestControls : public QObject {
    Q_OBJECT

private slots:
    void backShowsWhatWasThere() {
        WindowDriver user;
        user.openExample("identity");
        const auto look = [&] {
            return QStringList{user.sentence(), user.text("Variables"), user.text("Console"),
                               QString::number(user.currentLine()),
                               QString::number(user.scene().boxes().size())};
        };
        QList<QStringList> seen;
        while (user.text("Console") != "1\n2") {
            QVERIFY(user.workspace().cursor().canGoOn());
            seen << look();
            user.press(Qt::Key_Right);
        }
        while (!seen.isEmpty()) {
            user.press(Qt::Key_Left);
            QCOMPARE(look(), seen.takeLast());
        }
        user.press(Qt::Key_F5);
        QCOMPARE(user.text("Console"), "1\n2\n3\n4\n5");
    }

    void lineAndRunPassOverOps() {
        WindowDriver user;
        user.openExample("dequeue, add one");
        user.stepUntil("fill puts", Qt::Key_F10);
        QCOMPARE(user.currentLine(), 12);
        user.clickButton("Step");
        VERIFY_HAS(user.sentence(), "asks the session for put_back");
        user.clickButton("Finish run");
        VERIFY_HAS(user.sentence(), "put_back puts 1.1");
    }

    void animationStepsUntilPaused() {
        WindowDriver user;
        user.openText(countsForEver);
        user.tap(Qt::Key_F7);
        user.waitFor([&] { return user.step() >= 3; });
        user.press(Qt::Key_F6);
        QVERIFY(!user.workspace().cursor().isAnimating());
        QCOMPARE(user.workspace().source().status(), Status::Waiting);
    }

    void pausesStopsAndRestarts() {
        WindowDriver user(1 << 20);
        user.openText(countsForEver);
        user.tap(Qt::Key_F5);
        user.waitFor([&] { return user.workspace().recording().firstStep() > 0; });
        user.press(Qt::Key_F6);
        user.stepUntil("prints");
        const QString last = user.text("Console").section('\n', -1);
        VERIFY_HAS(user.text("Variables"), "; " + last + "; was");
        user.clickButton("Stop");
        VERIFY_HAS(user.text("Notice"), "You stopped the program");
        user.clickButton("Back");
        QCOMPARE(user.text("Console").section('\n', -1).toInt(), last.toInt() - 1);
        user.clickButton("Restart");
        QCOMPARE(user.step(), 0);
        QCOMPARE(user.text("Console"), "");
        user.stepUntil("prints “1”");
    }

    void steppingChangesNoOutcome() {
        WindowDriver user;
        user.openText("import threading, tensorflow as tf\n"
                      "n = tf.Variable(0)\n"
                      "bump = n.assign(n + 1)\n"
                      "sess = tf.Session()\n"
                      "sess.run(n.initializer)\n"
                      "def count(name):\n"
                      "    for _ in range(9):\n"
                      "        print(name, sess.run(bump))\n"
                      "for name in 'abc':\n"
                      "    threading.Thread(target=count, args=name).start()\n");
        for (int step = 0; step < 60; ++step)
            user.press(step % 3 == 0 ? Qt::Key_F10 : Qt::Key_F11);
        user.press(Qt::Key_F5);

        QProcess free;
        free.start(WORKER, {"run", user.workspace().launch().program});
        QVERIFY(free.waitForFinished());
        const QString output = free.readAllStandardOutput().trimmed();
        QCOMPARE(output.split('\n').size(), 27);
        QCOMPARE(user.text("Console"), output);
    }

    void badProgramsAreExplained_data() {
        QTest::addColumn<QByteArray>("program");
        QTest::addColumn<QString>("notice");
        QTest::addColumn<int>("line");
        QTest::newRow("syntax error") << QByteArray("x = 1\ny = (x +* 2)\n") << "SyntaxError" << 2;
        QTest::newRow("exception, with markup")
            << QByteArray("print(1)\n\nraise ValueError('<b>no</b>')\n") << "ValueError\n<b>no</b>"
            << 3;
        QTest::newRow("failed run") << QByteArray("import tensorflow as tf\n"
                                                  "v = tf.Variable(1)\n"
                                                  "tf.Session().run(v)\n")
                                    << "FailedPreconditionError" << 3;
        QTest::newRow("crash") << QByteArray("import os\nprint(1)\nos.kill(os.getpid(), 9)\n")
                               << "crashed\nIt was ended by signal 9" << 2;
        QTest::newRow("abrupt exit")
            << QByteArray("import os\nprint(1)\nos._exit(7)\n") << "exited with status 7" << 2;
    }
    void badProgramsAreExplained() {
        QFETCH(QByteArray, program);
        QFETCH(QString, notice);
        QFETCH(int, line);
        WindowDriver user;
        user.openText(program);
        user.press(Qt::Key_F5);
        VERIFY_HAS(user.text("Notice"), notice);
        QCOMPARE(user.currentLine(), line);
        user.write("program.py", "print('mended')\n");
        user.press(restart);
        user.press(Qt::Key_F5);
        QCOMPARE(user.text("Console"), "mended");
        QCOMPARE(user.text("Notice"), "");
    }

    void anEndlessLoopCanBeStopped() {
        WindowDriver user;
        user.openText("print('in')\nwhile True: pass\n");
        user.tap(Qt::Key_F5);
        user.waitFor([&] {
            return user.text("Console") == "in" && user.text("Notice").contains("endless loop");
        });
        user.press(stop);
        QCOMPARE(user.workspace().source().status(), Status::Killed);
        user.openExample("identity");
        user.stepUntil("Creates the variable x");
    }

    void aKilledWorkerLeavesNoChild() {
        WindowDriver user;
        user.openText("import os, subprocess\n"
                      "print(subprocess.Popen(['sleep', '600']).pid)\n"
                      "os.kill(os.getpid(), 9)\n");
        user.press(Qt::Key_F5);
        const int child = user.text("Console").toInt();
        QVERIFY(child > 0);
        QTRY_VERIFY(!user.contentsOf(QString("/proc/%1/cmdline").arg(child)).contains("sleep"));
    }

    void aMissingFileIsNamed() {
        WindowDriver user;
        const QString path = user.write("other.py", "") + ".gone";
        user.window().chooser().open(path);
        VERIFY_HAS(user.text("Notice"), "There is no file " + path);
        user.press(Qt::Key_F11);
        user.write("other.py.gone", "print('found')");
        user.press(restart);
        user.stepUntil("prints “found”");
    }

    void inputReachesTheProgram() {
        WindowDriver user;
        user.openText("print(input('name? ') * 2)\n");
        user.tap(Qt::Key_F5);
        auto* input = user.pane("Console").parent()->findChild<QLineEdit*>();
        user.waitFor([&] { return input->isVisible() && user.text("Console") == "name? "; });
        QTest::keyClicks(input, "ab");
        QTest::keyClick(input, Qt::Key_Return);
        user.settle();
        QCOMPARE(user.text("Console"), "name? ab\nabab");
    }

    void optionsAreRememberedPerProgram() {
        const QByteArray program = "import sys\nprint(sys.argv[1:], open('data.txt').read())\n";
        WindowDriver user;
        user.write("data.txt", "here");
        const QString folder = QFileInfo(user.write("sub/data.txt", "there")).path();
        user.openText(program);
        user.press(Qt::CTRL | Qt::Key_Comma);
        const auto fields = user.window().findChild<QDialog*>()->findChildren<QLineEdit*>();
        QTest::keyClicks(fields[0], "--n 3 \"two words\"");
        fields[1]->setText(folder);
        QTest::keyClick(fields[0], Qt::Key_Return);
        user.reopenWindow();
        user.openText(program);
        user.press(Qt::Key_F5);
        QCOMPARE(user.text("Console"), "['--n', '3', 'two words'] there");
        user.openText(program, "another.py");
        user.press(Qt::Key_F5);
        QCOMPARE(user.text("Console"), "[] here");
    }

    void aNotebookIsSteppedAsOneProgram() {
        WindowDriver user;
        user.openText(R"json({"nbformat": 4, "metadata": {}, "cells": [
            {"cell_type": "code", "source": ["%matplotlib inline\n", "import tensorflow as tf\n"]},
            {"cell_type": "markdown", "source": ["# Words"]},
            {"cell_type": "code", "source": ["c = tf.constant(4)\n", "print(tf.Session().run(c))"]}
            ]})json",
                      "lesson.ipynb");
        user.stepUntil("Builds the constant c = 4");
        QCOMPARE(qt(user.workspace().moment().sourceText({0, user.currentLine()})),
                 "c = tf.constant(4)");
        user.stepUntil("prints “4”");
    }

    void aFigureAppearsAtItsStep() {
        WindowDriver user;
        user.openText("import matplotlib.pyplot as plt\n"
                      "print('before')\n"
                      "plt.plot([1, 3, 2])\n"
                      "plt.show()\n");
        const auto* figures = user.window().findChild<FigurePane*>();
        user.stepUntil("draws a figure");
        QVERIFY(figures->picture().width() > 100);
        QVERIFY(!figures->visibleRegion().isEmpty());
        user.press(Qt::Key_Left);
        QVERIFY(figures->picture().isNull());
    }
};

QTEST_MAIN(TestControls)
#include "tst_controls.moc"
