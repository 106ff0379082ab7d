#include "tests/ui/window_driver.h"
#include "ui/source/live_run.h"
#include "ui/tensor/tensor_pane.h"

#include <QApplication>
#include <QDir>

using namespace flowstep;

namespace {

constexpr auto counting = "import tensorflow as tf\n"
                          "n = tf.Variable(tf.zeros([50]), name='n')\n"
                          "bump = n.assign_add(tf.ones([50]))\n"
                          "sess = tf.Session()\n"
                          "sess.run(n.initializer)\n"
                          "for _ in range(4):\n"
                          "    print(sess.run(bump)[49])\n";

void mark(WindowDriver& user, const QString& name) {
    user.tap(Qt::CTRL | Qt::Key_M);
    user.answer({name});
}

void awaitFacts(WindowDriver& user, const QString& part) {
    user.waitFor([&] { return user.text("Statistics").contains(part); });
}

} // namespace

/// Branching, restarting and saving under another name lose nothing.
class TestBranching : public QObject {
    Q_OBJECT

private slots:
    void theOldRunStaysAndGoesOn() {
        WindowDriver user;
        user.openText(counting);
        user.stepUntil("prints “3.0”");
        const StepNumber last = user.step();
        user.press(Qt::CTRL | Qt::Key_Left);
        user.press(Qt::CTRL | Qt::Key_Left);
        user.find("n");
        user.press(Qt::CTRL | Qt::Key_I);
        awaitFacts(user, "max 2");
        const Selection selection = user.workspace().selection();
        const StepNumber fork = user.step();
        const double zoom = user.view().zoom();

        user.press(Qt::Key_S);
        user.answer({"zeros"});
        user.answer();
        QCOMPARE(user.step(), fork + 1);
        QVERIFY(user.workspace().selection() == selection);
        QVERIFY(!user.pane("Statistics").visibleRegion().isEmpty());
        QCOMPARE(user.view().zoom(), zoom);
        awaitFacts(user, "max 0");
        user.press(Qt::Key_F5);
        QCOMPARE(user.text("Console"), "1.0\n2.0\n1.0\n2.0");

        user.press(Qt::CTRL | Qt::Key_U);
        QCOMPARE(std::pair(user.step(), user.workspace().recording().lastStep()),
                 std::pair(fork, last));
        awaitFacts(user, "max 2");
        user.press(Qt::Key_F5);
        QCOMPARE(user.text("Console"), "1.0\n2.0\n3.0\n4.0");
        user.press(Qt::CTRL | Qt::Key_U);
        QCOMPARE(user.text("Console"), "1.0\n2.0\n1.0\n2.0");
    }

    void aReplayThatGoesAnotherWayLeavesTheOldRunInView() {
        WindowDriver user;
        user.openText("import os\nif os.path.exists('seen'): print('again')\nopen('seen', 'w')\n"
                      "print(1)\nprint(2)\n");
        user.press(Qt::Key_F5);
        const StepNumber last = user.step();
        user.press(Qt::Key_Left);
        user.choose("Replay to Here");
        user.answer();
        VERIFY_HAS(user.text("Notice"), "gone another way");
        QCOMPARE(user.workspace().recording().lastStep(), last);
        user.press(Qt::Key_F5);
        QCOMPARE(user.text("Console"), "1\n2");
        QCOMPARE(user.text("Notice"), "");
        user.press(Qt::CTRL | Qt::Key_U);
        VERIFY_HAS(user.text("Notice"), "gone another way");
    }

    void aSlowReplayShowsTheOldRunAndCanBeGivenUp() {
        WindowDriver user;
        user.openText(
            "import os\nprint(1)\nwhile os.path.exists('wait'): pass\nprint(2)\nprint(3)\n");
        user.press(Qt::Key_F5);
        user.press(Qt::Key_Left);
        user.write("wait", {});
        user.workspace().branch(user.workspace().launch());
        user.waitFor([&] { return user.text("Notice").contains("running again"); });
        QCOMPARE(user.text("Console"), "1\n2");
        user.press(Qt::Key_F6);
        QVERIFY(user.workspace().replay() == nullptr &&
                user.workspace().otherRuns().entries().empty());
        QCOMPARE(user.text("Console"), "1\n2");
    }

    void aReplayIsOfTheTextThatRan() {
        WindowDriver user;
        user.openText("print('old')\nprint(2)\n");
        user.press(Qt::Key_F5);
        user.press(Qt::Key_Left);
        user.write("program.py", "print('new')\nprint(2)\n");
        user.workspace().branch(user.workspace().launch());
        user.settle();
        QVERIFY(user.workspace().cursor().isLive());
        QCOMPARE(user.text("Console"), "old");
    }

    void onlySoManyRunsAreKeptAndAlwaysTheFirst() {
        WindowDriver user;
        user.openText("print(1)\nprint(2)\n");
        user.press(Qt::Key_F5);
        const RunSource* original = &user.workspace().source();
        for (std::size_t count = 0; count <= OtherRuns::mostRuns; ++count) {
            user.workspace().cursor().seek(1);
            user.workspace().branch(user.workspace().launch());
            user.settle();
        }
        const auto& others = user.workspace().otherRuns().entries();
        QCOMPARE(others.size(), OtherRuns::mostRuns);
        QCOMPARE(others.front().run, original);
        QCOMPARE(
            std::ranges::count_if(others, [](const auto& other) { return other.run->hasWorker(); }),
            1);
    }

    void aRestartKeepsTheBookmarksAndTheDocument() {
        WindowDriver user;
        user.openText(counting);
        user.stepUntil("prints “2.0”");
        mark(user, "Two");
        user.press(Qt::CTRL | Qt::SHIFT | Qt::Key_F5);
        user.press(Qt::Key_F5);
        const RunSource* restarted = &user.workspace().source();
        user.press(Qt::Key_Home);
        VERIFY_HAS(user.sentence(), "prints “2.0”");
        QCOMPARE(&user.workspace().source(), restarted);
        QVERIFY(user.window().documents().program() != nullptr);

        const QString saved = user.pathOf("saved.flowtrace");
        user.withFile(saved, [&] { user.choose("Save Recording…"); });
        user.workspace().saver().finish();
        user.window().chooser().openInPlace(saved);
        user.settle();
        user.press(Qt::Key_Home);
        VERIFY_HAS(user.sentence(), "prints “2.0”");
    }

    void saveAsKeepsTheRunItsBookmarksAndItsBreakpoints() {
        WindowDriver user;
        user.openText(counting);
        user.stepUntil("prints “1.0”");
        mark(user, "One");
        user.workspace().setBreakpoints(
            {{BreakKind::Line, user.pathOf("program.py").toStdString(), 7}});
        QDir(user.pathOf(".")).mkdir("other");
        const QString copy = user.pathOf("other/second.py");
        user.withFile(copy, [&] { user.choose("Save As…"); });
        user.settle();
        VERIFY_HAS(user.window().windowTitle(), "second.py");
        VERIFY_HAS(user.sentence(), "prints “1.0”");
        user.press(Qt::Key_F5);
        user.press(Qt::Key_F5);
        VERIFY_HAS(user.sentence(), "Breakpoint, hit 2");
        user.press(Qt::Key_Home);
        VERIFY_HAS(user.sentence(), "prints “1.0”");

        user.press(Qt::CTRL | Qt::SHIFT | Qt::Key_F5);
        QCOMPARE(user.workspace().launch().program, copy);
        user.press(Qt::Key_F5);
        VERIFY_HAS(user.sentence(), "line 7 of second.py is next");
        user.press(Qt::Key_Home);
        VERIFY_HAS(user.sentence(), "prints “1.0”");
    }
};

QTEST_MAIN(TestBranching)
#include "tst_branching.moc"
