#include "tests/ui/window_driver.h"

#include "ui/documents/listing.h"
#include "ui/program/code_editor.h"
#include "ui/program/line_map.h"
#include "ui/program/program_pane.h"

#include <QApplication>
#include <QClipboard>
#include <QScreen>
#include <QScrollBar>
#include <QTextBrowser>

using namespace flowstep;

namespace {

constexpr QKeyCombination restart = Qt::CTRL | Qt::SHIFT | Qt::Key_F5;
constexpr QKeyCombination save = Qt::CTRL | Qt::Key_S;
constexpr QKeyCombination toEnd = Qt::CTRL | Qt::Key_End;

CodeEditor& editorOf(const WindowDriver& driver) {
    return driver.window().findChild<ProgramPane*>()->editor();
}

void beginProgramAndAwaitNames(WindowDriver& driver, const char* text) {
    driver.press(Qt::CTRL | Qt::SHIFT | Qt::Key_N);
    driver.press(Qt::Key_F2);
    driver.press(toEnd);
    driver.type(text);
    WindowDriver::waitFor([&] { return driver.pane("Names").isVisible(); });
}

void append(const WindowDriver& driver, const QString& text) {
    editorOf(driver).changeTo(editorOf(driver).text() + text);
}

void paste(WindowDriver& driver, const QString& text) {
    QApplication::clipboard()->setText(text);
    driver.press(Qt::CTRL | Qt::Key_V);
}

} // namespace

class TestEditing : public QObject {
    Q_OBJECT

private slots:
    void anEditRunsUnsavedAndItsNodesAreMarked() {
        WindowDriver driver;
        const QByteArray text =
            "import tensorflow as tf\na = tf.placeholder(tf.int32)\nb = tf.square(a, name='b')\n"
            "print(tf.Session().run(b, {a: 3}))\n";
        driver.openText(text);
        driver.press(Qt::Key_F5);
        driver.press(Qt::Key_F2);
        driver.press(toEnd);
        driver.press(Qt::Key_Up);
        driver.press(Qt::Key_F9);
        driver.view().zoomBy(0.8);
        const double zoom = driver.view().zoom();
        driver.press(Qt::Key_Up);
        driver.type("c = tf.negative(a)\n");
        driver.press(Qt::CTRL | Qt::Key_F);
        driver.type("square(a");
        QCOMPARE(driver.text("Matches"), "1 found");
        driver.press(Qt::Key_Tab);
        driver.type("identity(c\n");
        VERIFY_HAS(driver.text("About the text"), "before your edit");
        VERIFY_HAS(driver.window().windowTitle(), "program.py*");
        driver.press(restart);
        driver.press(Qt::Key_F5);
        QCOMPARE(driver.currentLine(), 5);
        QCOMPARE(driver.view().zoom(), zoom);
        QCOMPARE(driver.box("a").state().flag, "");
        QCOMPARE(driver.box("b").state().flag, "changed");
        QCOMPARE(driver.box("c").state().flag, "added");
        driver.press(Qt::Key_F5);
        QCOMPARE(driver.text("Console").trimmed(), "-3");
        QCOMPARE(WindowDriver::contentsOf(driver.pathOf("program.py")), text);
    }

    void typingIndentsAndCompletes() {
        WindowDriver driver;
        beginProgramAndAwaitNames(driver, "def queue():\nreturn tf.train.start_q");
        driver.press(Qt::Key_Tab);
        driver.type("\nprint(queue().__name__) +\n");
        VERIFY_HAS(editorOf(driver).text(),
                   "def queue():\n    return tf.train.start_queue_runners\nprint(");
        driver.press(Qt::Key_F5);
        VERIFY_HAS(editorOf(driver).marks().note, "SyntaxError");
        QCOMPARE(editorOf(driver).marks().noteLine, 5);
        QCOMPARE(driver.currentLine(), 5);
    }

    void namesAreOfferedOnTheScreenAndPickedByKeys() {
        WindowDriver driver;
        beginProgramAndAwaitNames(driver, "tf.train.st");
        const QWidget& names = driver.pane("Names");
        driver.window().move(-900, 0);
        driver.type("a");
        QVERIFY(names.isVisible() && names.screen()->geometry().contains(names.geometry()));
        driver.press(Qt::Key_Escape);
        QVERIFY(!names.isVisible() && editorOf(driver).hasFocus());
        driver.type("\ntf.reduce_m");
        driver.press(Qt::Key_Down);
        driver.type("\n");
        QVERIFY(editorOf(driver).text().endsWith("tf.train.sta\ntf.reduce_mean"));
    }

    void aLessonsCodeCannotBeJoinedToItsHiddenText() {
        WindowDriver driver;
        driver.openLesson(7);
        CodeEditor& editor = editorOf(driver);
        const QString lesson = editor.text();
        driver.press(Qt::Key_F2);
        editor.select(editor.source().rangeOfLines(47, 47));
        QVERIFY(editor.textBeforeCaret().startsWith("with tf.control_dependencies"));
        driver.press(Qt::Key_Home);
        driver.press(Qt::Key_Backspace);
        QCOMPARE(editor.text(), lesson);

        driver.press(Qt::CTRL | Qt::Key_H);
        driver.type("bump");
        QCOMPARE(driver.text("Matches"), "3 found");
        driver.press(Qt::Key_Tab);
        driver.type("raise_x");
        driver.clickButton("All");
        QCOMPARE(
            editor.text(),
            QString(lesson).replace("\nbump =", "\nraise_x =").replace("([bump])", "([raise_x])"));
    }

    void aStepScrollsBackToTheStartOfItsLineAndWrappingIsRemembered() {
        WindowDriver driver;
        const QByteArray text = "print(1)  # " + QByteArray("wide ").repeated(60) + "\nprint(2)\n";
        driver.openText(text);
        driver.press(Qt::Key_F11);
        driver.press(Qt::Key_F2);
        driver.press(Qt::Key_End);
        QVERIFY(editorOf(driver).horizontalScrollBar()->value() > 0);
        driver.press(Qt::Key_F11);
        QCOMPARE(editorOf(driver).horizontalScrollBar()->value(), 0);

        driver.choose("Wrap Long Lines");
        driver.reopenWindow();
        driver.openText(text);
        QVERIFY(editorOf(driver).blocksInSight().at(0).block.lineCount() > 1);
        QCOMPARE(editorOf(driver).horizontalScrollBar()->maximum(), 0);
    }

    void aClickInTheMarginSetsABreakpoint() {
        WindowDriver driver;
        driver.openText("print(1)\nprint(2)\nprint(3)\n");
        const CodeEditor& editor = editorOf(driver);
        const QPoint place(5, editor.rowHeight() * 3 / 2);
        QTest::mouseClick(editor.childAt(place), Qt::LeftButton, {}, place);
        driver.press(Qt::Key_F5);
        QCOMPARE(driver.currentLine(), 2);
        QCOMPARE(editor.marks().breakpoints, std::set{2});
        QCOMPARE(editor.marks().bands.at(2), LineBand::Current);
    }

    void aSaveKeepsTheEncodingAndTheLineEnds_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QByteArray>("end");
        QTest::newRow("plain") << QByteArray("print('\xE4\xB8\xAD')\n") << QByteArray("\n");
        QTest::newRow("windows") << QByteArray("\xEF\xBB\xBF#\r\nprint('\xE4\xB8\xAD')\r\n")
                                 << QByteArray("\r\n");
        QTest::newRow("mixed") << QByteArray("#\r\n#\nprint('\xE4\xB8\xAD')\n")
                               << QByteArray("\r\n");
        QTest::newRow("odd characters")
            << QByteArray("# \u00A0\u2028\u2029\t😀\n\f\n#\rprint('中')\n") << QByteArray("\n");
        QTest::newRow("gbk") << QByteArray(
                                    "#!/bin/python\n# -*- coding: gbk -*-\nprint('\xD6\xD0')\n")
                             << QByteArray("\n");
    }
    void aSaveKeepsTheEncodingAndTheLineEnds() {
        QFETCH(QByteArray, bytes);
        QFETCH(QByteArray, end);
        WindowDriver driver;
        driver.openText(bytes);
        driver.press(Qt::Key_F2);
        driver.press(toEnd);
        driver.type("print(2)\n");
        driver.press(Qt::Key_F5);
        QCOMPARE(driver.text("Console").trimmed(), "中\n2");
        driver.press(save);
        QCOMPARE(WindowDriver::contentsOf(driver.pathOf("program.py")), bytes + "print(2)" + end);
        QVERIFY(!driver.window().windowTitle().contains('*'));
    }

    void aFailedSaveSaysWhyAndLosesNothing() {
        WindowDriver driver;
        const QByteArray text = "# coding: latin-1\n";
        driver.openText(text, "folder/program.py");
        append(driver, "# 中\n");
        VERIFY_HAS(driver.withAnswer("OK", [&] { driver.tap(save); }),
                   "characters that latin-1 lacks");
        QCOMPARE(WindowDriver::contentsOf(driver.pathOf("folder/program.py")), text);
        editorOf(driver).changeTo("pass\n");
        QDir(driver.pathOf("folder")).removeRecursively();
        VERIFY_HAS(driver.withAnswer("OK", [&] { driver.tap(save); }), "No such file or directory");
        QVERIFY(driver.window().documents().document()->isModified());
    }

    void aFileChangedElsewhereIsReloadedOrAskedAbout() {
        WindowDriver driver;
        driver.openText("a = 1\nb = 2\n");
        driver.workspace().setBreakpoints(
            {{BreakKind::Line, driver.pathOf("program.py").toStdString(), 2}});
        driver.write("program.py", "# new\na = 1\nb = 2\nc = 3\n");
        WindowDriver::waitFor([&] { return editorOf(driver).text().startsWith("# new"); });
        QCOMPARE(driver.workspace().breakpoints().at(0).line, 3);
        append(driver, "mine = 1\n");
        VERIFY_HAS(
            driver.withAnswer("Keep Mine", [&] { driver.write("program.py", "theirs = 1\n"); }),
            "Another program");
        VERIFY_HAS(editorOf(driver).text(), "mine");
        driver.withAnswer("Load Its Version", [&] { driver.write("program.py", "theirs = 2\n"); });
        QCOMPARE(editorOf(driver).text(), "theirs = 2\n");
        driver.press(Qt::CTRL | Qt::Key_Z);
        VERIFY_HAS(editorOf(driver).text(), "mine");
    }

    void closingAsksAndACrashOffersTheWorkBack() {
        WindowDriver driver;
        driver.openText("a = 1\n");
        append(driver, "b = 2\n");
        driver.withAnswer("Cancel", [&] { driver.window().close(); });
        driver.withAnswer("Cancel", [&] { driver.tap(Qt::CTRL | Qt::Key_N); });
        QVERIFY(driver.window().isVisible());
        const QDir copies(driver.pathOf("unsaved"), "*.json");
        WindowDriver::waitFor([&] { return !QDir(copies.path(), "*.json").isEmpty(); });
        driver.reopenWindow(true);
        VERIFY_HAS(driver.withAnswer("Restore", [&] { driver.window().offerRecovery(); }),
                   "program.py");
        QCOMPARE(editorOf(driver).text(), "a = 1\nb = 2\n");
        QCOMPARE(WindowDriver::contentsOf(driver.pathOf("program.py")), "a = 1\n");
        driver.withAnswer("Save", [&] { driver.window().close(); });
        QCOMPARE(WindowDriver::contentsOf(driver.pathOf("program.py")), "a = 1\nb = 2\n");
        QCOMPARE(copies.entryList(), QStringList());
    }

    void listingsArePastedOneAfterAnother() {
        WindowDriver driver;
        const QString first = "with tf.variable_scope('foo'):\n    v = tf.get_variable('v', "
                              "[1])\nprint(v.name, np.pi > 3)";
        paste(driver, first);
        VERIFY_HAS(driver.text("About the text"), "np, tf with no import");
        driver.press(Qt::Key_F5);
        QCOMPARE(driver.text("Console").trimmed(), "foo/v:0 True");

        QApplication::clipboard()->setText(
            "1 with tf.variable_scope('foo'):\n2 \u00A0 \u00A0 time.sleep(1)\n3 \u00A0 \u00A0 "
            "tf.get_variable('v', [1])\n");
        driver.withAnswer("Continue It", [&] { driver.tap(Qt::CTRL | Qt::Key_V); });
        VERIFY_HAS(driver.text("About the text"),
                   "Its lines are numbered. It has no-break spaces.");
        driver.clickButton("Repair");
        driver.press(Qt::Key_F5);
        VERIFY_HAS(driver.text("Notice"), "foo/v was first made on line 6");
        VERIFY_HAS(static_cast<QTextBrowser&>(driver.pane("Notice")).toHtml(), "select:1/0/6/");

        QApplication::clipboard()->setText("print('fresh')");
        driver.withAnswer("Start Fresh", [&] { driver.tap(Qt::CTRL | Qt::Key_V); });
        driver.press(Qt::Key_F5);
        QCOMPARE(driver.text("Console").trimmed(), "fresh");
    }

    void aFreshListingIsNotComparedWithTheOneBefore() {
        WindowDriver driver;
        paste(driver, "a = tf.constant(1, name='a')");
        driver.press(Qt::Key_F5);
        QApplication::clipboard()->setText("b = tf.constant(2, name='b')");
        driver.withAnswer("Start Fresh", [&] { driver.tap(Qt::CTRL | Qt::Key_V); });
        driver.press(Qt::Key_F5);
        QCOMPARE(driver.closedBoxes(), {"b"});
        QVERIFY(driver.workspace().viewOptions().comparison == nullptr);
    }

    void aStrayLineOfProseIsCommentedOut_data() {
        QTest::addColumn<QString>("prose");
        QTest::newRow("English") << "Now we print it:";
        QTest::newRow("Chinese") << "输出结果如下：";
    }
    void aStrayLineOfProseIsCommentedOut() {
        QFETCH(QString, prose);
        WindowDriver driver;
        paste(driver, "a = 3\n" + prose + "\nprint(a)\n");
        driver.press(Qt::Key_F5);
        driver.clickButton("Comment It Out");
        driver.press(Qt::Key_F5);
        QCOMPARE(driver.text("Console").trimmed(), "3");
    }

    void threadsWithNoGraphTakeItsPlace() {
        WindowDriver driver;
        paste(driver, "coord = tf.train.Coordinator()\n"
                      "worker = threading.Thread(target=coord.wait_for_stop, name='worker')\n"
                      "worker.start()\ncoord.request_stop()\ncoord.join([worker])\n");
        driver.stepUntil("starts the thread");
        const QString stage = "The program has no graph. These are its threads.";
        QVERIFY(driver.pane(stage).isVisible() && !driver.view().isVisible());
        VERIFY_HAS(driver.text(stage), "worker");
        VERIFY_HAS(driver.text(stage), "coord");
    }

    void lineNumbersComeOff_data() {
        QTest::addColumn<QString>("pasted");
        const auto row = [](const char* name, const char* text) {
            QTest::newRow(name) << QString(text);
        };
        row("none", "if x:\n    y = [\n        1,\n        2]");
        row("one space", "1 if x:\n2     y = [\n3         1,\n4         2]");
        row("flush right", " 8 if x:\n 9     y = [\n10         1,\n11         2]");
        row("flush left", "8   if x:\n9       y = [\n10          1,\n11          2]");
        row("growing", "8 if x:\n9     y = [\n10         1,\n11         2]");
        row("dots", "01. if x:\n02.     y = [\n03.         1,\n04.         2]");
        row("tabs", "1\tif x:\n2\t    y = [\n3\t        1,\n4\t        2]");
        row("no gap", "1if x:\n2    y = [\n3        1,\n4        2]");
        row("gutter above", "1\n2\n3\n4\nif x:\n    y = [\n        1,\n        2]");
        row("gutter below", "if x:\n    y = [\n        1,\n        2]\n1\n2\n3\n4");
    }
    void lineNumbersComeOff() {
        QFETCH(QString, pasted);
        QCOMPARE(withoutLineNumbers(pasted), "if x:\n    y = [\n        1,\n        2]");
    }

    void onlyWhatIsMissingIsSupplied() {
        QCOMPARE(missingImports("x = tf.constant(np.ones(2))  # time.sleep\ns = 'threading.x'"),
                 (QStringList{"np", "tf"}));
        QCOMPARE(
            missingImports(
                "import time, numpy as np\nfrom a import tf\ntime.x, np.x, tf.x, self.threading.x"),
            QStringList());
        QCOMPARE(withImports("from __future__ import division\ntf.x", {"tf"}).section('\n', 0, 1),
                 "from __future__ import division\nimport tensorflow as tf");
        QCOMPARE(withPlainSpaces("a\u00A0=\u200B '\u00A0'"), "a = '\u00A0'");
    }

    void linesAreFollowedThroughEdits() {
        const LineMap map("a\nb\nc\nd\ne", "new\na\nB\nc\ne\nlast");
        QCOMPARE((QList{map.after(1), map.after(2), map.after(3), map.after(4), map.after(5)}),
                 (QList{2, 3, 4, 5, 5}));
        QCOMPARE((QList{map.before(1), map.before(3), map.before(5), map.before(6)}),
                 (QList{0, 2, 5, 0}));
    }
};

QTEST_MAIN(TestEditing)
#include "tst_editing.moc"
