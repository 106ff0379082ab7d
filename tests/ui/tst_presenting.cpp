#include "tests/ui/window_driver.h"

#include "ui/program/code_editor.h"
#include "ui/program/program_pane.h"

#include "ui/lessons/lesson_guide.h"

#include <QMenuBar>

using namespace flowstep;

namespace {

const QByteArray producer = "import tensorflow as tf\n"
                            "q = tf.FIFOQueue(3, tf.int32)\n"
                            "n = tf.Variable(1, name='n')\n"
                            "put = q.enqueue(n.assign_add(1) * 10)\n"
                            "take = q.dequeue()\n"
                            "sess = tf.Session()\n"
                            "sess.run(n.initializer)\n"
                            "sess.run(put); sess.run(put)\n"
                            "print(sess.run(take))\n";

void mark(WindowDriver& teacher, const QString& name) {
    teacher.tap(Qt::CTRL | Qt::Key_M);
    teacher.answer({name});
}

QStringList tokensOf(const GraphView& view) {
    QStringList texts;
    for (const StepAnimation::Token& token : view.animation().tokens())
        texts << token.text;
    return texts;
}

} // namespace

class TestPresenting : public QObject {
    Q_OBJECT

private slots:
    void theLineThatBuiltTheOpIsInSightAtOnce() {
        WindowDriver teacher;
        teacher.openExample("A blocked dequeue");
        teacher.stepUntil("blocked");
        teacher.press(Qt::Key_F12);
        const CodeEditor& editor = teacher.window().findChild<ProgramPane*>()->editor();
        const auto lineAt = [&](int y) {
            return editor.cursorForPosition({0, y}).blockNumber() + 1;
        };
        QTRY_VERIFY(lineAt(editor.viewport()->height() - 1) >= 13);
        QVERIFY(lineAt(0) <= 13);
    }

    void aClickerWalksALesson() {
        WindowDriver teacher;
        teacher.openLesson(9);
        const int textSize = teacher.workspace().theme().textSize;
        teacher.press(Qt::Key_F12);
        QVERIFY(teacher.window().isFullScreen() && teacher.window().menuBar()->height() == 0);
        QVERIFY(teacher.pane("Lesson").isVisible() && !teacher.pane("Console").isVisible() &&
                !teacher.pane("Threads").isVisible());
        teacher.press(Qt::Key_PageDown);
        teacher.press(Qt::Key_PageDown);
        teacher.press(Qt::Key_PageUp);
        VERIFY_HAS(teacher.text("Lesson"), "Filling it");
        teacher.press(Qt::Key_Period);
        QVERIFY(teacher.window().findChild<QWidget*>("blank")->isVisible());
        teacher.press(Qt::Key_PageDown);
        QVERIFY(!teacher.window().findChild<QWidget*>("blank")->isVisible());
        VERIFY_HAS(teacher.text("Lesson"), "Filling it");
        teacher.press(Qt::Key_F5);
        QVERIFY(teacher.pane("Console").isVisible());
        teacher.press(Qt::Key_Escape);
        QVERIFY(!teacher.window().isFullScreen());
        QCOMPARE(teacher.workspace().theme().textSize, textSize);
    }

    void valuesMoveUnlessAnimationIsOff() {
        WindowDriver teacher;
        teacher.openText(producer);
        teacher.press(Qt::Key_F12);
        // They are gone again in a moment, so they are taken as they set out.
        QStringList tokens;
        connect(&teacher.view(), &GraphView::redrawn, &teacher.view(),
                [&] { tokens = tokensOf(teacher.view()); });
        teacher.stepUntil("gives 20");
        QCOMPARE(tokens, {"2"});
        teacher.stepUntil("takes 20");
        QCOMPARE(tokens, (QStringList{"20", "30"}));
        WindowDriver::waitFor([&] { return !teacher.view().isGliding(); });
        QVERIFY(teacher.view().seenArea().contains(teacher.box("take").frame()));
        teacher.choose("No Animation");
        teacher.press(Qt::Key_Left);
        teacher.press(Qt::Key_Right);
        QCOMPARE(tokens, QStringList());
    }

    void onlyTheItemsOfTheShownSessionMove() {
        WindowDriver teacher;
        teacher.openText("import tensorflow as tf\n"
                         "q = tf.FIFOQueue(3, tf.int32)\n"
                         "first, second = tf.Session(), tf.Session()\n"
                         "first.run(q.size())\n"
                         "second.run(q.enqueue_many([[5, 6, 7]]))\n"
                         "second.run(q.dequeue())\n");
        teacher.press(Qt::Key_F12);
        QStringList tokens;
        connect(&teacher.view(), &GraphView::redrawn, &teacher.view(),
                [&] { tokens = tokensOf(teacher.view()); });
        teacher.stepUntil("takes 5");
        QCOMPARE(tokens, (QStringList{"5", "6", "7"}));
    }

    void aRehearsalIsSavedWalkedAndReturnedTo() {
        WindowDriver teacher;
        teacher.openText(producer);
        teacher.stepUntil("puts 20");
        const StepNumber first = teacher.step();
        teacher.view().setCamera({2, teacher.box("put").frame().center()});
        mark(teacher, "<i>In</i>");
        teacher.stepUntil("takes 20");
        teacher.press(Qt::Key_L);
        mark(teacher, "Out");
        teacher.workspace().setBreakpoints({{BreakKind::Write, "n"}});
        const QString saved = teacher.pathOf("class.flowtrace");
        teacher.withFile(saved, [&] { teacher.tap(Qt::CTRL | Qt::ALT | Qt::Key_S); });
        teacher.workspace().saver().finish();
        QFile::remove(teacher.pathOf("program.py"));
        VERIFY_HAS(WindowDriver::outputOf({"trace", saved, "--json"}), "30");

        teacher.reopenWindow();
        teacher.window().chooser().openInPlace(saved);
        teacher.settle();
        QCOMPARE(teacher.workspace().breakpoints().at(0).subject, "n");
        teacher.press(Qt::Key_F12);
        teacher.press(Qt::Key_PageDown);
        QCOMPARE(teacher.step(), first);
        VERIFY_HAS(teacher.text("Bookmark"), "<i>In</i>");
        QVERIFY(QLineF(teacher.view().seenArea().center(), teacher.box("put").frame().center())
                    .length() < 3);

        teacher.withAnswer("Run It", [&] { teacher.tap(Qt::CTRL | Qt::Key_L); });
        QVERIFY(teacher.workspace().cursor().isLive() && teacher.step() == first);
        teacher.workspace().give({.kind = OrderKind::SetVariable,
                                  .node = teacher.box("n").box().node,
                                  .values = {"50"}});
        teacher.settle();
        QCOMPARE(teacher.box("n").state().value.text(), "50");
        VERIFY_HAS(teacher.text("Bookmark"), "live detour");
        teacher.press(Qt::Key_Home);
        QCOMPARE(teacher.step(), first);
        QCOMPARE(teacher.box("n").state().value.text(), "2");
        teacher.press(Qt::Key_PageDown);
        VERIFY_HAS(teacher.sentence(), "takes 20");
        QVERIFY(teacher.scene().isAcross());
    }

    void bookmarksOutliveARestartAndAreNotDroppedUnasked() {
        WindowDriver teacher;
        teacher.openText(producer);
        teacher.stepUntil("puts 30");
        mark(teacher, "Full");
        teacher.press(Qt::CTRL | Qt::SHIFT | Qt::Key_F5);
        teacher.press(Qt::Key_Home);
        VERIFY_HAS(teacher.sentence(), "puts 30");
        VERIFY_HAS(teacher.withAnswer("Cancel", [&] { teacher.window().close(); }), "bookmarks");
        QVERIFY(teacher.window().isVisible());
    }

    void highContrastReachesSevenToOne() {
        const auto luminance = [](const QColor& color) {
            const auto linear = [](double part) {
                return part <= 0.04045 ? part / 12.92 : std::pow((part + 0.055) / 1.055, 2.4);
            };
            return 0.2126 * linear(color.redF()) + 0.7152 * linear(color.greenF()) +
                   0.0722 * linear(color.blueF()) + 0.05;
        };
        WindowDriver teacher;
        teacher.press(Qt::CTRL | Qt::SHIFT | Qt::Key_D);
        for (int round = 0; round < 2; ++round, teacher.press(Qt::CTRL | Qt::Key_D))
            for (int tone = 0; tone <= static_cast<int>(Tone::Control); ++tone) {
                const Theme& theme = teacher.workspace().theme();
                const double ratio =
                    luminance(theme.color(static_cast<Tone>(tone))) / luminance(theme.surface());
                QVERIFY2(std::max(ratio, 1 / ratio) >= 7, qPrintable(QString::number(tone)));
            }
    }

    void aStepIsExportedAsAFigure() {
        WindowDriver teacher;
        teacher.openText(producer);
        teacher.stepUntil("puts 30");
        const QString recording = teacher.pathOf("run.flowtrace");
        const QString figure = teacher.pathOf("step.svg");
        WindowDriver::outputOf({"run", teacher.pathOf("program.py"), "--record", recording});
        WindowDriver::outputOf(
            {"export", recording, "-o", figure, "--step", QString::number(teacher.step())});
        VERIFY_HAS(WindowDriver::contentsOf(figure), ">2 of 3<");
    }
};

QTEST_MAIN(TestPresenting)
#include "tst_presenting.moc"
