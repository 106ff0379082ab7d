#include "ui/program/code_editor.h"
#include "ui/program/find_bar.h"
#include "ui/program/python_highlighter.h"

#include <QApplication>
#include <QClipboard>
#include <QLineEdit>
#include <QMenu>
#include <QMimeData>
#include <QRandomGenerator>
#include <QScrollBar>
#include <QTest>
#include <QToolButton>

using namespace flowstep;

namespace {

/// An editor on its own. In its texts, "|" is the caret and "^" the other end of a selection.
class Typist {
public:
    explicit Typist(QString text, const Theme& theme = {}) {
        editor.applyTheme(theme);
        editor.resize(400, 300);
        editor.show();
        editor.setFocus();
        const auto caret = static_cast<int>(QString(text).remove('^').indexOf('|'));
        const auto anchor = static_cast<int>(QString(text).remove('|').indexOf('^'));
        editor.startOn(text.remove('|').remove('^'));
        if (caret >= 0)
            editor.select({anchor < 0 ? caret : anchor, caret});
    }

    /// Such as "Home, Shift+Down".
    void press(const QString& keys) {
        for (const QString& name : keys.split(", "))
            press(QKeySequence(name)[0]);
    }
    void press(QKeyCombination key) {
        QTest::keyClick(&editor, key.key(), key.keyboardModifiers());
    }
    void paste(const QString& text) {
        QApplication::clipboard()->setText(text);
        press("Ctrl+V");
    }
    void compose(const QString& text) {
        QInputMethodEvent begun("zhong", {});
        QApplication::sendEvent(&editor, &begun);
        QInputMethodEvent done;
        done.setCommitString(text);
        QApplication::sendEvent(&editor, &done);
    }
    void chooseInContextMenu(const QString& name) {
        QContextMenuEvent click(QContextMenuEvent::Mouse, {}, {});
        QApplication::sendEvent(editor.viewport(), &click);
        QWidget* menu = QApplication::activePopupWidget();
        menu->findChild<QAction*>(name)->trigger();
        menu->close();
    }
    void drop(const QString& text, QPoint place) {
        QMimeData data;
        data.setText(text);
        QDragEnterEvent enter(place, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(editor.viewport(), &enter);
        QDropEvent drop(place, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(editor.viewport(), &drop);
    }
    void replaceAll(const QString& wanted, const QString& replacement) {
        FindBar bar;
        bar.beginOn(editor);
        bar.findChildren<QLineEdit*>().at(0)->setText(wanted);
        bar.findChildren<QLineEdit*>().at(1)->setText(replacement);
        bar.findChildren<QToolButton*>().last()->click();
    }

    QString textWithCaret() const {
        const int caret = editor.textCursor().position();
        return editor.source().textOf({0, caret}) + '|' +
               editor.source().textOf({caret, editor.source().all().to});
    }
    QString hiddenText() const {
        QString text;
        for (QTextBlock block = editor.document()->begin(); block.isValid(); block = block.next())
            text += block.isVisible() ? QString() : block.text() + '\n';
        return text;
    }
    QStringList rowsOfFirstLine() const {
        QStringList rows;
        const QTextBlock block = editor.blocksInSight().at(0).block;
        for (int row = 0; row < block.layout()->lineCount(); ++row) {
            const QTextLine line = block.layout()->lineAt(row);
            rows << block.text().mid(line.textStart(), line.textLength());
        }
        return rows;
    }

    CodeEditor editor;
};

void addKeyColumns() {
    QTest::addColumn<QString>("before");
    QTest::addColumn<QString>("keys");
    QTest::addColumn<QString>("after");
}

void addKeyRow(const char* name, const QString& before, const QString& keys, const QString& after) {
    QTest::newRow(name) << before << keys << after;
}

QString longLine() {
    return "data = [" + QString("0.25, '中😀', ").repeated(900) + QString(5000, '7') + "]";
}

} // namespace

class TestCodeEditor : public QObject {
    Q_OBJECT

private slots:
    void keysEdit_data() {
        addKeyColumns();
        const auto row = addKeyRow;
        row("after a colon", "if x:  # why|", "Return", "if x:  # why\n    |");
        row("colon in a comment", "x  # so:|", "Return", "x  # so:\n|");
        row("hash in a string", "if '#' in x:|", "Return", "if '#' in x:\n    |");
        row("out of a block", "def f():\n  return 1|", "Return", "def f():\n  return 1\n|");
        row("with tabs", "if x:\n\tif y:|", "Return", "if x:\n\tif y:\n\t\t|");
        row("within a line", "f(|  a)", "Shift+Return", "f(\n    |a)");
        row("one undo", "if x:|", "Return, Ctrl+Z", "if x:|");
        row("redo", "a|", "Return, Ctrl+Z, Ctrl+Y", "a\n|");
        row("tab", "a|b", "Tab", "a   |b");
        row("tab on lines", "a^a\n\nb\n|c", "Tab, Tab", "        aa\n\n        b\n|c");
        row("back tab on lines", "^      a\n\tb\n c|", "Shift+Tab", "  a\nb\nc|");
        row("back tab", "    a|b", "Shift+Tab", "a|b");
        row("unindent", "      |a", "Backspace", "    |a");
        row("backspace", "a   |", "Backspace", "a  |");
        row("astral", "😀|😀", "Backspace, Del", "|");
        row("home", "  ab|", "Home", "  |ab");
        row("home twice", "  ab|", "Home, Home", "|  ab");
        row("select to home", "  ab|", "Shift+Home, Del", "  |");
        row("word", "a bc|", "Ctrl+Backspace", "a |");
        row("rest of line", "a| b c\nd", "Ctrl+Shift+Del", "a|\nd");
        row("cut line", "a|\nb\n", "Ctrl+L, Down, Ctrl+V", "b\na\n|");
        row("copy line", "a|\n", "Ctrl+Shift+T, Down, Ctrl+V", "a\na\n|");
        row("delete line", "a\nb|\nc", "Ctrl+Shift+L", "a\n|c");
        row("swap lines", "a\nb|\nc", "Ctrl+T", "b\na|\nc");
        row("upper case", "^ab|c", "Ctrl+Shift+U", "AB|c");
        row("overtype", "|ab", "Ins, 1", "1|b");
    }
    void keysEdit() {
        QFETCH(QString, before);
        QFETCH(QString, keys);
        Typist typist(before);
        typist.press(keys);
        QTEST(typist.textWithCaret(), "after");
    }

    void allOtherTextStaysAsItWas_data() {
        QTest::addColumn<QString>("text");
        QTest::newRow("spaces") << "a\u00A0b\u3000\t\uFEFF \n";
        QTest::newRow("separators") << "'\u2028 \u2029 \uFDD0 \uFDD1 \uFFFC \uFFFD\u2029\uFFFD'\n";
        QTest::newRow("controls") << "\f\n\x1B\v\u0085\x7F\n\x1A";
        QTest::newRow("line ends") << "a\r\nb\nc\rd\r\r\n\n\re";
        QTest::newRow("old Mac") << "a\rb\r";
        QTest::newRow("astral") << "😀𠀀e\u0301";
        QTest::newRow("long line") << longLine() + "\r\nb\n";
    }
    void allOtherTextStaysAsItWas() {
        QFETCH(QString, text);
        Typist typist(text);
        QCOMPARE(typist.editor.text(), text);
        typist.press("1, Ctrl+End, 2");
        QCOMPARE(typist.editor.text(), "1" + text + "2");
        typist.press("Ctrl+A, Ctrl+X");
        QCOMPARE(QApplication::clipboard()->text(), "1" + text + "2");
        QCOMPARE(typist.editor.text(), "");
        typist.press("Ctrl+Z, Ctrl+Z, Ctrl+Z");
        QCOMPARE(typist.editor.text(), text);
    }

    void anyChangeGivesExactlyTheWantedTextAndCanBeUndone() {
        QRandomGenerator random(1);
        const QStringList pieces{
            "a", " ", "\n", "\r", "\r\n", "\u2029", "\uFFFD", "😀", "😁", "\f", QString(1500, 'x')};
        Typist typist("");
        QStringList chosen;
        QStringList history{""};
        for (int turn = 0; turn < 400; ++turn) {
            const auto place = random.bounded(chosen.size() + 1);
            if (place < chosen.size() && random.bounded(5) < 2)
                chosen.removeAt(place);
            else
                chosen.insert(place, pieces[random.bounded(pieces.size())]);
            history << chosen.join("");
            typist.editor.changeTo(history.last());
            QCOMPARE(typist.editor.text(), history.last());
        }
        while (typist.editor.document()->isUndoAvailable()) {
            typist.editor.undo();
            QVERIFY(history.contains(typist.editor.text()));
        }
        QCOMPARE(typist.editor.text(), "");
    }

    void aLongTextIsWholeWhileItLoads() {
        const QString text = QString("😀\r\n#").repeated(70'000) + "\n" + longLine();
        CodeEditor editor;
        editor.startOn(text);
        QVERIFY(editor.source().lastLine() < 70'000);
        QCOMPARE(editor.text(), text);
        QTRY_COMPARE_WITH_TIMEOUT(editor.source().textOf(editor.source().all()).size(), text.size(),
                                  60'000);
        QCOMPARE(editor.source().lastLine(), 70'002);
        editor.startOn(text);
        editor.changeTo(text + "1");
        editor.undo();
        QCOMPARE(editor.text(), text);
        QVERIFY(!editor.document()->isUndoAvailable());
    }

    void newLinesGetTheFilesLineEnd() {
        Typist typist("a\r\nb\n");
        typist.press("Ctrl+End, Return");
        typist.paste("c\nd\r");
        typist.compose("中");
        QCOMPARE(typist.editor.text(), "a\r\nb\n\r\nc\r\nd\r\n中");
    }

    void aVeryLongLineIsStillOneLine() {
        Typist typist("a\n" + longLine() + "\nb");
        const SourceDocument& source = typist.editor.source();
        QVERIFY(source.blockCount() > 3);
        QCOMPARE(source.lastLine(), 3);
        QCOMPARE(source.textOf(source.rangeOfLines(2, 2)), longLine());
        const std::vector<TextRange> found = source.findAll(QString(5000, '7'), Qt::CaseSensitive);
        QCOMPARE(found.size(), 1);
        QCOMPARE(source.textOf(found[0]), QString(5000, '7'));
        typist.editor.select({found[0].to, found[0].to});
        QCOMPARE(typist.editor.caretLine(), 2);
        typist.press("Ctrl+Shift+L");
        QCOMPARE(typist.editor.text(), "a\nb");
    }

    void editsGoRoundHiddenLines_data() {
        addKeyColumns();
        const auto row = addKeyRow;
        row("backspace", "ab\n#1\n#2\n|cd", "Backspace", "ab\n#1\n#2\n|cd");
        row("delete", "ab|\n#1\n#2\ncd", "Del", "ab|\n#1\n#2\ncd");
        row("word back", "ab\n#1\n#2\n|cd", "Ctrl+Backspace", "ab\n#1\n#2\n|cd");
        row("word on", "ab|\n#1\n#2\ncd", "Ctrl+Del", "ab|\n#1\n#2\ncd");
        row("empty line", "|\n#1\n#2\ncd", "Del", "#1\n#2\n|cd");
        row("whole line", "a|b\n#1\n#2\ncd", "Ctrl+L", "#1\n#2\n|cd");
        row("undone", "a|b\n#1\n#2\ncd", "Ctrl+L, Ctrl+Z, Ctrl+Home", "|ab\n#1\n#2\ncd");
        row("selection", "a^b\n#1\n#2\nc|d", "Del", "a|\n#1\n#2\nd");
        row("typed over", "^ab\n#1\n#2\ncd|", "7", "7|\n#1\n#2\n");
        row("cut and paste", "a^b\n#1\n#2\nc|d", "Ctrl+X, Ctrl+V", "ab\nc|\n#1\n#2\nd");
        row("enter", "a^b\n#1\n#2\nc|d", "Return", "a\n|\n#1\n#2\nd");
        row("indent", "^ab\n#1\n#2\ncd|", "Tab", "    ab\n#1\n#2\n    cd|");
        row("swap", "ab\n#1\n#2\ncd|", "Ctrl+T", "ab\n#1\n#2\ncd|");
        row("left", "ab\n#1\n#2\n|cd", "Left", "ab|\n#1\n#2\ncd");
        row("word left", "ab\n#1\n#2\n|cd", "Ctrl+Left", "ab|\n#1\n#2\ncd");
        row("right", "ab|\n#1\n#2\ncd", "Right", "ab\n#1\n#2\n|cd");
        row("up", "ab\n#1\n#2\nc|d", "Up", "a|b\n#1\n#2\ncd");
        row("down", "a|b\n#1\n#2\ncd", "Down", "ab\n#1\n#2\nc|d");
    }
    void editsGoRoundHiddenLines() {
        QFETCH(QString, before);
        QFETCH(QString, keys);
        Typist typist(before);
        typist.editor.hideLines({{2, 3}});
        typist.press(keys);
        QTEST(typist.textWithCaret(), "after");
        QCOMPARE(typist.hiddenText(), "#1\n#2\n");
    }

    void noSeriesOfEditsChangesHiddenLines() {
        const QStringList keys =
            QString("Left Right Up Down Home End Ctrl+Home Ctrl+End PgUp PgDown Ctrl+Left Ctrl+A "
                    "Shift+Left Shift+Right Shift+Up Shift+Down Shift+Down Shift+PgDown Return "
                    "Return Backspace Del Tab Shift+Tab Ctrl+Backspace Ctrl+Del Ctrl+K Ctrl+X "
                    "Shift+Del Ctrl+V Ctrl+L Ctrl+T Ctrl+Shift+U Ctrl+Z Ctrl+Z Ctrl+Y Ins 1 Space")
                .split(' ');
        const QString hidden = "# a\n# b\n\n# c\n# d\n";
        for (int seed = 0; seed < 30; ++seed) {
            QRandomGenerator random(seed);
            Typist typist("# a\nab\n\n# b\n\n# c\n  cd\nab\n# d\nef\n");
            typist.editor.hideLines({{1, 1}, {4, 5}, {6, 6}, {9, 9}});
            const auto anywhere = [&] { return QPoint(random.bounded(60), random.bounded(120)); };
            const std::vector<std::function<void()>> others{
                [&] { typist.paste("x\ny"); },
                [&] { typist.compose("中"); },
                [&] { typist.drop("z\n", anywhere()); },
                [&] { typist.replaceAll("b", "a"); },
                [&] { typist.chooseInContextMenu("edit-cut"); },
                [&] { typist.chooseInContextMenu("edit-delete"); },
                [&] {
                    QTest::mouseDClick(typist.editor.viewport(), Qt::LeftButton, {}, anywhere());
                }};
            for (int turn = 0; turn < 100; ++turn) {
                const auto choice = random.bounded(keys.size() + std::ssize(others));
                if (choice < keys.size())
                    typist.press(keys[choice]);
                else
                    others[choice - keys.size()]();
                QVERIFY2(
                    typist.hiddenText() == hidden && typist.editor.textCursor().block().isVisible(),
                    qPrintable(QString("Seed %1, turn %2, %3:\n%4")
                                   .arg(seed)
                                   .arg(turn)
                                   .arg(keys.value(choice, QString::number(choice - keys.size())),
                                        typist.textWithCaret())));
            }
        }
    }

    void aSelectionWithHiddenLinesIsNotDraggedAway() {
        Typist typist("^ab\n#1\ncd|");
        typist.editor.hideLines({{2, 2}});
        QTest::mousePress(typist.editor.viewport(), Qt::LeftButton, {}, {8, 8});
        QCOMPARE(typist.editor.selection(), (TextRange{1, 1}));
    }

    void hiddenLinesDoNotWidenTheView() {
        Typist typist("a\n" + QString(200, '#') + "\nb");
        typist.editor.grab();
        QVERIFY(typist.editor.horizontalScrollBar()->maximum() > 0);
        typist.editor.hideLines({{2, 2}});
        typist.editor.grab();
        QCOMPARE(typist.editor.horizontalScrollBar()->maximum(), 0);
    }

    void hiddenLinesThatChangeComeIntoSight() {
        Typist typist("a\n#1\nb\n#2\nc");
        typist.editor.changeTo("a\n#one\nb\n#2\nc");
        typist.editor.hideLines({{2, 2}, {4, 4}});
        typist.press("Ctrl+Z");
        QCOMPARE(typist.hiddenText(), "#2\n");
        typist.editor.changeTo("a\n#1\nb\n#2c");
        QCOMPARE(typist.hiddenText(), "");
    }

    void pythonIsRead_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("kinds");
        const auto row = [](const char* name, const char* text, const char* kinds) {
            QTest::newRow(name) << QString(text) << QString(kinds);
        };
        row("definitions", "def f(x): pass", "kkk.db.b..kkkk");
        row("class", "class 猫: x.print", "kkkkk.d.........");
        row("python 2", "print ur'a', 0L", "kkkkk.sssss..nn");
        row("numbers", "1e-3-.5j+0xE-x1", "nnnn.nnn.nnn...");
        row("decorator", " @a.b(c @d)", ".@@@@b....b");
        row("prefixes", R"(Rb'\'#' if"")", "sssssss.kkss");
        row("comment", "x # 'if'", "..cccccc");
        row("long string", "'''a\n\"\"\"'\n''' or", "llll\nllll\nlll.kk");
        row("continued string", "'a\\\nb' in", "sss\nss.kk");
        row("open string", "'a\nin", "ss\nkk");
    }
    void pythonIsRead() {
        QFETCH(QString, text);
        const Typist typist(text);
        QString kinds = QString(text).replace(QRegularExpression("[^\n]"), ".");
        for (QTextBlock block = typist.editor.source().begin(); block.isValid();
             block = block.next())
            for (const auto& [kind, start, length] : typist.editor.highlighter().lex(block).tokens)
                kinds.replace(block.position() + start, length,
                              QString(length, QChar("kd@nslcb"[static_cast<int>(kind)])));
        QTEST(kinds, "kinds");
    }

    void coloursFollowEditsAndTheTheme() {
        Typist typist("|\nif");
        const auto colorOfIf = [&] {
            typist.editor.grab();
            return typist.editor.source()
                .lastBlock()
                .layout()
                ->formats()
                .value(0)
                .format.foreground()
                .color();
        };
        QCOMPARE(colorOfIf(), Theme().color(Tone::Accent));
        const Theme dark{.isDark = true};
        typist.editor.applyTheme(dark);
        QCOMPARE(colorOfIf(), dark.color(Tone::Accent));
        typist.paste("'''");
        QCOMPARE(colorOfIf(), dark.color(Tone::Muted));
    }

    void bracketsAreMatchedPastStringsAndComments() {
        const auto marked = [](const QString& text) {
            Typist typist(text);
            QList<int> positions;
            for (const QTextEdit::ExtraSelection& each : typist.editor.extraSelections())
                positions << each.cursor.selectionStart();
            return positions;
        };
        QCOMPARE(marked("f(|')', # )\n[1])"), (QList{1, 14}));
        QCOMPARE(marked("f(')', # )\n[1])|"), (QList{14, 1}));
        QCOMPARE(marked("f(|1]"), QList{1});
        QCOMPARE(marked("'(|)'"), QList<int>());
    }

    void codeWrapsOnlyOnRequestAndThenBetweenTokens() {
        const QString code =
            "batch = tensorflow.train.shuffle_batch_join.with_a_long_name.and_more("
            "tensors,capacity=0.125,minimum=1e-3)";
        Typist typist(code);
        QCOMPARE(typist.rowsOfFirstLine(), QStringList{code});
        typist.press("End");
        QVERIFY(typist.editor.horizontalScrollBar()->value() > 0);
        typist.editor.scrollToLines(1, 1);
        QCOMPARE(typist.editor.horizontalScrollBar()->value(), 0);

        typist.editor.applyTheme({.wrapsCode = true});
        QCOMPARE(
            typist.rowsOfFirstLine(),
            (QStringList{"batch = ", "tensorflow.train.shuffle_batch_join",
                         ".with_a_long_name.and_more(tensors,", "capacity=0.125,minimum=1e-3)"}));
    }

    void aClickBetweenTwoRowsKeepsItsColumn() {
        Typist typist("abcd\nabcd\nabcd");
        const int x = typist.editor.fontMetrics().horizontalAdvance("ab");
        for (int y = 1; y < 3 * typist.editor.rowHeight(); ++y) {
            typist.editor.select({});
            QTest::mouseClick(typist.editor.viewport(), Qt::LeftButton, {}, {x, y});
            QCOMPARE(typist.editor.textCursor().position(), y / typist.editor.rowHeight() * 5 + 2);
        }
    }

    void onlyWhatIsInSightIsLaidOut() {
        Typist typist(QString("x = [1, 'a']\n").repeated(20'000));
        typist.editor.source().finishLoading();
        typist.editor.scrollToLines(10'000, 10'000, 3);
        typist.editor.grab();
        const std::vector<CodeView::BlockInSight> seen = typist.editor.blocksInSight();
        QVERIFY(seen.front().line < 10'000 && seen.back().line >= 10'003);
        int laidOut = 0;
        for (QTextBlock block = typist.editor.source().begin(); block.isValid();
             block = block.next())
            laidOut +=
                block.layout()->lineCount() > 0 || !block.layout()->formats().isEmpty() ? 1 : 0;
        QVERIFY2(laidOut < 200, qPrintable(QString::number(laidOut)));
    }

    void theFirstPaintInNewColoursHasAllMarks() {
        Typist typist("import os\n^x = 'one|'\nassert x == 2\n");
        LineMarks marks;
        marks.underlined = {1};
        marks.noteLine = 3;
        marks.note = "AssertionError";
        typist.editor.setMarks(marks);
        for (const bool wraps : {true, false}) {
            Theme theme;
            theme.wrapsCode = wraps;
            typist.editor.applyTheme(theme);
            const QImage first = typist.editor.grab().toImage();
            QCOMPARE(first, typist.editor.grab().toImage());
        }
    }
};

QTEST_MAIN(TestCodeEditor)
#include "tst_code_editor.moc"
