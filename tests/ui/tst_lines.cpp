#include "tests/ui/window_driver.h"
#include "ui/program/code_editor.h"
#include "ui/program/program_pane.h"
#include "ui/source/live_run.h"

#include <QApplication>
#include <QHelpEvent>
#include <QLineEdit>
#include <QTabBar>
#include <QTextDocumentFragment>
#include <QToolTip>
#include <QTreeWidget>

using namespace flowstep;

namespace {

constexpr auto training = R"(import numpy as np, tensorflow as tf
def normalise(batch):
    mean = batch.mean(0)
    parts = {'rows': [row for row in batch]}
    return batch - mean
x = tf.placeholder(tf.float32, [None, 20], name='x')
w = tf.Variable(3., name='w')
total = tf.reduce_sum(x * w, name='total')
sess = tf.Session()
sess.run(w.initializer)
for i in range(3):
    batch = normalise(np.arange(80.).reshape(4, 20) * (i + 1))
    print(i, sess.run(total, {x: abs(batch)}))
)";

void breakAt(WindowDriver& user, int line, const QString& condition = {}) {
    const auto editors = user.window().findChild<ProgramPane*>()->findChildren<CodeEditor*>();
    emit(*std::ranges::find_if(editors, &QWidget::isVisible))->breakpointWanted(line);
    user.settle();
    user.text("Breakpoints");
    auto& list = static_cast<QTreeWidget&>(user.pane("Breakpoints"));
    if (!condition.isEmpty())
        list.topLevelItem(list.topLevelItemCount() - 1)->setText(1, condition);
    user.settle();
}

QList<int> linesAfter(WindowDriver& user, const QList<QKeyCombination>& keys) {
    QList<int> lines;
    for (const QKeyCombination key : keys) {
        user.press(key);
        lines << user.currentLine();
    }
    return lines;
}

void enter(WindowDriver& user, const QString& field, const QString& text) {
    user.text(field);
    auto& line = static_cast<QLineEdit&>(user.pane(field));
    line.setText(text);
    QTest::keyClick(&line, Qt::Key_Return);
    user.settle();
}

QString evaluate(WindowDriver& user, const QString& code) {
    enter(user, "Python prompt", code);
    return user.text("Console").section(">>> " + code, -1).trimmed();
}

QTreeWidgetItem* stackRow(WindowDriver& user, const QString& name) {
    user.text("Stack");
    return static_cast<QTreeWidget&>(user.pane("Stack")).findItems(name, Qt::MatchRecursive).at(0);
}

QString hover(WindowDriver& user, const QString& line, const QString& name) {
    CodeEditor& editor = user.window().findChild<ProgramPane*>()->editor();
    QTextCursor place(editor.document());
    place.setPosition(editor.text().indexOf(line) + line.indexOf(name));
    const QPoint point = editor.cursorRect(place).center() + QPoint(3, 0);
    QToolTip::hideText();
    user.waitFor([] { return !QToolTip::isVisible(); });
    QHelpEvent help(QEvent::ToolTip, point, editor.viewport()->mapToGlobal(point));
    QApplication::sendEvent(editor.viewport(), &help);
    user.settle();
    return QToolTip::isVisible() ? QTextDocumentFragment::fromHtml(QToolTip::text()).toPlainText()
                                 : QString();
}

constexpr QKeyCombination over = Qt::Key_F10;
constexpr QKeyCombination into = Qt::CTRL | Qt::Key_F11;
constexpr QKeyCombination out = Qt::CTRL | Qt::SHIFT | Qt::Key_F11;

} // namespace

/// Debugging the program's own Python, as in an IDE.
class TestLines : public QObject {
    Q_OBJECT

private slots:
    void plainLinesAreSteppedOverIntoAndOutOf() {
        WindowDriver user;
        user.openText(training);
        QCOMPARE(linesAfter(user, QList<QKeyCombination>(9, over)),
                 QList({1, 2, 6, 7, 8, 9, 10, 11, 12}));
        const StepNumber step = user.step();
        QCOMPARE(linesAfter(user, {into, over, into, out}), QList({3, 4, 5, 13}));
        QCOMPARE(user.step(), step);
        QCOMPARE(user.sentence(), "Next is line 13.");
        QCOMPARE(linesAfter(user, {over, over, over}), QList({11, 12, 13}));
        QCOMPARE(user.text("Console"), "0 4800.0");
    }

    void aStepOverStopsAtABreakpointAndNotInTheNextCall() {
        WindowDriver user;
        user.openText("def inner():\n    return 1\ndef outer(n):\n    return n\n"
                      "outer(inner())\nouter(inner())\nprint('end')\n");
        breakAt(user, 2);
        QCOMPARE(linesAfter(user, QList<QKeyCombination>(7, over)), QList({1, 3, 5, 2, 6, 2, 7}));
    }

    void recordedLinesAreSteppedOverToo() {
        WindowDriver user;
        user.openText("def speak():\n    print(1)\nprint(0)\nprint(speak())\nprint(2)\n");
        user.press(Qt::Key_F5);
        user.workspace().cursor().seek(1);
        QCOMPARE(linesAfter(user, {over, Qt::SHIFT | Qt::Key_F10, into, out}), QList({4, 3, 2, 4}));
    }

    void theLineOfAStopStaysInSightWhenTheStackOpens() {
        WindowDriver user;
        user.openText(QByteArray("n = 0\n").repeated(60));
        breakAt(user, 40);
        user.press(Qt::Key_F5);
        QTest::qWait(50); // The docks are laid out in an event of their own.
        const auto lines = user.window().findChild<ProgramPane*>()->editor().blocksInSight();
        QVERIFY(lines.front().line < 40 && lines.back().line > 40);
    }

    void aPauseInPlainPythonStopsAtALine() {
        WindowDriver user;
        user.openText("print('start')\nn = 0\nwhile n >= 0:\n    n += 1\nprint('end')\n");
        user.tap(Qt::Key_F5);
        user.waitFor([&] { return user.text("Console") == "start"; });
        user.press(Qt::Key_F6);
        evaluate(user, "n = -5");
        user.press(Qt::Key_F5);
        QVERIFY(user.text("Console").endsWith("end"));
    }

    void hoveringShowsTensorsAndArrays() {
        WindowDriver user;
        user.openText(training);
        breakAt(user, 4, "i == 1");
        user.press(Qt::Key_F5);
        const QString tensor = hover(user, "total = tf", "total");
        VERIFY_HAS(tensor, "total:0 float32[]");
        VERIFY_HAS(tensor, "4800");
        VERIFY_HAS(hover(user, "x = tf.placeholder", "x"), "[?, 20]");
        // The function's own batch, and not the global of that name.
        VERIFY_HAS(hover(user, "mean = batch", "batch"), "[[0.0, 2.0, 4.0");
        VERIFY_HAS(hover(user, "batch = normalise", "batch"), "[[-30.0, -30.0");
        QCOMPARE(hover(user, "parts = {", "parts"), "");
        user.press(Qt::Key_Left);
        VERIFY_HAS(hover(user, "w = tf.Variable", "w"), "w:0 float32");
    }

    void localsOpenAndAnArrayGoesToTheValuePane() {
        WindowDriver user;
        user.openText(training);
        breakAt(user, 5);
        user.press(Qt::Key_F5);
        stackRow(user, "parts")->setExpanded(true);
        stackRow(user, "['rows']")->setExpanded(true);
        VERIFY_HAS(user.text("Stack"), "[3] = <float64 (20,): 60, 61, 62, …>");
        auto& tree = static_cast<QTreeWidget&>(user.pane("Stack"));
        emit tree.itemDoubleClicked(stackRow(user, "batch"), 0);
        user.settle();
        user.waitFor([&] { return user.text("Statistics").contains("79"); });
        QCOMPARE(user.pane("Which value").property("currentText").toString(), "batch");
        // What was open stays open.
        user.press(Qt::Key_F5);
        VERIFY_HAS(user.text("Stack"), "[3] = <float64 (20,): 120, 122, 124, …>");
    }

    void watchesFollowAndChangeNothing() {
        WindowDriver user;
        user.openText(training);
        breakAt(user, 13);
        for (const char* watch :
             {"batch.max() + i", "x.shape[1].value", "x + 1", "sess.run(w)", "nothing"})
            enter(user, "New watch", watch);
        user.press(Qt::Key_F5);
        const int nodes = user.workspace().moment().nodeCount(0);
        QString rows = user.text("Stack");
        VERIFY_HAS(rows,
                   "batch.max() + i 30.0\nx.shape[1].value 20\nx + 1 This would build or run ops");
        VERIFY_HAS(rows, "sess.run(w) This would build or run ops");
        VERIFY_HAS(rows, "nothing NameError");
        user.press(Qt::Key_F5);
        VERIFY_HAS(user.text("Stack"), "batch.max() + i 61.0");
        QCOMPARE(user.workspace().moment().nodeCount(0), nodes);
        QCOMPARE(user.workspace().moment().state().mainRunCount, 2);

        user.reopenWindow();
        user.openText(training);
        user.press(Qt::Key_F5);
        VERIFY_HAS(user.text("Stack"), "batch.max() + i 30.0");
    }

    void aConditionChoosesTheHitAndOneThatFailsSaysSo() {
        WindowDriver user;
        user.openText(training);
        breakAt(user, 13, "batch.max() > 70 and all(row.size for row in batch)");
        user.press(Qt::Key_F5);
        VERIFY_HAS(user.text("Stack"), "i = 2");
        const StepNumber hit = user.step();
        user.press(Qt::Key_F5);
        user.press(Qt::CTRL | Qt::Key_F5);
        QCOMPARE(user.step(), hit + 1);

        breakAt(user, 3, "meen > 0");
        user.press(Qt::CTRL | Qt::SHIFT | Qt::Key_F5);
        user.press(Qt::Key_F5);
        VERIFY_HAS(user.sentence(), "has failed: NameError: name 'meen' is not defined");
    }

    void theConsoleEvaluatesInThePausedCallAndIsReplayed() {
        WindowDriver user;
        user.openText(training);
        breakAt(user, 5, "i == 0");
        user.press(Qt::Key_F5);
        QCOMPARE(evaluate(user, "mean[:2].tolist()"), "[30.0, 31.0]");
        QCOMPARE(evaluate(user, "sess.run(w.assign(1))"), "1.0");
        VERIFY_HAS(evaluate(user, "1 / 0"), "ZeroDivisionError");
        evaluate(user, "mean = batch - 1");
        QCOMPARE(user.currentLine(), 5);
        emit static_cast<QTreeWidget&>(user.pane("Stack"))
            .itemClicked(stackRow(user, "<module>"), 0);
        user.settle();
        VERIFY_HAS(evaluate(user, "mean"), "NameError");
        user.press(Qt::Key_F5);
        const QString output = user.text("Console");
        VERIFY_HAS(output, "0 80.0\n1 3200.0");

        user.press(Qt::Key_Left);
        user.choose("Replay to Here");
        user.answer();
        QVERIFY(user.workspace().source().origin.has_value());
        user.press(Qt::Key_F5);
        QCOMPARE(user.text("Console"), output);
    }

    void theConsoleCannotRunASessionWithinARun() {
        WindowDriver user;
        user.openText(training);
        user.stepUntil("mul computes");
        VERIFY_HAS(evaluate(user, "sess.run(w)"), "Go to the next line with F10 first.");
        QCOMPARE(evaluate(user, "i"), "0");
        user.press(Qt::Key_F5);
        VERIFY_HAS(user.text("Console"), "0 4800.0\n1 9600.0");
    }

    void anUncaughtExceptionStopsWithItsLocals_data() {
        QTest::addColumn<QByteArray>("call");
        QTest::newRow("main") << QByteArray("work(3)\n");
        QTest::newRow("thread") << QByteArray(
            "t = threading.Thread(target=work, args=[3]); t.start(); t.join()\n");
    }
    void anUncaughtExceptionStopsWithItsLocals() {
        QFETCH(QByteArray, call);
        WindowDriver user;
        user.openText(
            "import threading\nlog = open('log', 'w')\ndef work(n):\n    seen = [n, n + 1]\n"
            "    log.write('kept')\n    return seen[n]\ntry: work(2)\nexcept IndexError: pass\n" +
            call);
        user.press(Qt::Key_F5);
        VERIFY_HAS(user.sentence(), "Stopped at an uncaught IndexError");
        VERIFY_HAS(user.text("Notice"), "list index out of range");
        QCOMPARE(user.currentLine(), 6);
        VERIFY_HAS(user.text("Stack"), "n = 3\nseen = [3, 4]");
        QCOMPARE(evaluate(user, "sum(seen)"), "7");
        user.press(Qt::Key_F5);
        QCOMPARE(user.workspace().source().status(), RunSource::Status::Ended);
        QCOMPARE(user.contentsOf(user.workspace().launch().workingFolder.isEmpty()
                                     ? user.pathOf("log")
                                     : user.workspace().launch().workingFolder + "/log"),
                 "keptkept");

        user.choose("Break at an Uncaught Exception");
        user.press(Qt::CTRL | Qt::SHIFT | Qt::Key_F5);
        user.press(Qt::Key_F5);
        QCOMPARE(user.workspace().source().status(), RunSource::Status::Ended);
    }

    void aBreakpointHoldsInAnyModule() {
        WindowDriver user;
        const QByteArray program =
            "import sys, os, model\nsys.path.append(os.path.dirname(__file__) + '/lib/../lib')\n"
            "import far\nfar.work(model.work(1))\n";
        user.openText("def work(n):\n    return n + 1\n", "lib/far.py");
        breakAt(user, 2);
        user.write("model.py", "def work(n):\n    n *= 2\n    return n\n");
        user.openText(program);
        auto& tabs = static_cast<QTabBar&>(user.pane("Files"));
        QCOMPARE(tabs.count(), 2);
        QTest::mouseClick(&tabs, Qt::LeftButton, {}, tabs.tabRect(1).center());
        breakAt(user, 3);
        for (int round = 0; round < 2; ++round) {
            user.press(Qt::Key_F5);
            VERIFY_HAS(user.sentence(), "line 3 of model.py is next");
            user.press(Qt::Key_F5);
            VERIFY_HAS(user.sentence(), "line 2 of far.py is next");
            QCOMPARE(tabs.tabText(tabs.currentIndex()), "far.py");
            QCOMPARE(user.workspace().breakpoints().size(), 2);
            user.press(Qt::CTRL | Qt::SHIFT | Qt::Key_F5);
        }
        user.openText("def work(n):\n    n *= 2\n    return n\n", "model.py");
        QCOMPARE(user.workspace().breakpoints().size(), 1);
        user.choose("Remove All");
        user.openText(program);
        user.press(Qt::Key_F5);
        VERIFY_HAS(user.sentence(), "line 2 of far.py is next");
    }
};

QTEST_MAIN(TestLines)
#include "tst_lines.moc"
