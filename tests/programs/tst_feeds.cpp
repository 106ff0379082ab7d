#include "tests/programs/command.h"

#include <QTest>

using namespace flowstep;

namespace {

/// A result that starts with a bracket is what NumPy reads back, and any other is part of a
/// refusal.
void checkFeed(const Terminal& terminal, const QByteArray& type, const QString& value,
               const QString& result) {
    terminal.write("g.pbtxt",
                   "node { name: 'x' op: 'Placeholder' attr { key: 'dtype' value { type: DT_" +
                       type + " } } }");
    const Outcome outcome = terminal.flowstep(
        {"run", "g.pbtxt", "--fetch", "x", "--out", "out", "--feed", "x=" + value});
    QVERIFY2(outcome.status == (result.startsWith('[') ? 0 : 2), qPrintable(outcome.err));
    if (outcome.status == 0)
        QCOMPARE(terminal.run("import numpy\nprint(numpy.load('out/0.npy').tolist())").out,
                 result + '\n');
    else
        VERIFY_HAS(outcome.err, result);
}

void addColumns() {
    QTest::addColumn<QByteArray>("type");
    QTest::addColumn<QByteArray>("text");
    QTest::addColumn<QString>("result");
}

void row(const QByteArray& type, const QByteArray& text, const QString& result) {
    QTest::addRow("%s %s", type.constData(), text.toPercentEncoding(" ,[]").constData())
        << type << text << result;
}

} // namespace

/// A feed is read as it was written, or refused.
class TestFeeds : public QObject {
    Q_OBJECT

private slots:
    void literals_data() {
        addColumns();
        row("FLOAT", "[[1 2.5] [-inf, 1e2]]", "[[1.0, 2.5], [-inf, 100.0]]");
        row("INT64", "9007199254740993, 9007199254740995.0",
            "[9007199254740993, 9007199254740995]");
        row("BOOL", "(True, 0,)", "[True, False]");
        row("STRING", "[' a, ]', \"it's\\n\"]", "[b' a, ]', b\"it's\\n\"]");
        row("FLOAT", "[[], []]", "[[], []]");
        row("INT32", "zeros [1, 2]", "[[0, 0]]");
        row("INT32", "1.5", "'1.5' is no int32 value");
        row("UINT8", "256", "256 does not fit into uint8");
        row("UINT64", "-1", "-1 does not fit into uint64");
        row("FLOAT", "1e39", "does not fit into float32");
        row("DOUBLE", "1e999", "does not fit into float64");
        row("BOOL", "2", "does not fit into bool");
        row("FLOAT", "[1, , 2]", "a comma with no value");
        row("FLOAT", "[1, [2]]", "not all nested alike");
        row("FLOAT", "[1", "leaves a bracket open");
        row("STRING", "tea", "must stand in quotes");
    }
    void literals() {
        QFETCH(QByteArray, type);
        QFETCH(QByteArray, text);
        QFETCH(QString, result);
        checkFeed(Terminal(), type, text, result);
    }

    void tables_data() {
        addColumns();
        for (const char* start :
             {"", "\xEF\xBB\xBFx,y\r\n", "# made by \"NumPy!\n#x,y\n", "Na,Mg\n", "\n重量,高\n",
              "Results,\n\nx1,x2\n", "weight; kg,height\n", "\xD6\xD8,\xB8\xDF\n"})
            row("FLOAT", start + QByteArray("\"1\", 2\r\n\r\n3,4\n\n"), "[[1.0, 2.0], [3.0, 4.0]]");
        row("FLOAT", "sep=;\n1,5;2;\n", "[[1.5, 2.0]]");
        row("FLOAT", "a\tb\t\n1\t2\t\n", "[[1.0, 2.0]]");
        row("BOOL", "T\nF\n", "[[True], [False]]");
        row("BOOL", "y\n1\n0\n", "[[True], [False]]");
        for (const char* first :
             {"NA", "N/A", "null", "None", "?", "-", "#N/A", "####", "#DIV/0!", "$5", "USD 5", "−5",
              "5%", "5 kg", "(5)", "５", "ca. 1.5", "True"})
            row("FLOAT", first + QByteArray("\n6\n"), "line 1. '" + QString(first) + "' is no");
        row("FLOAT", "x,$5\n1,2\n", "line 1. 'x' is no float32 value");
        row("FLOAT", "1,2\n3,x\n", "line 2. 'x' is no float32 value");
        row("FLOAT", "1,2\n3\n", "line 2. It has 1 field");
        row("FLOAT", "a,b,c\n1,2\n", "line 2. It has 2 field");
        row("FLOAT", "a,b,c\n1,2,\n3,4,\n", "line 2. Its cell 3 is empty");
        row("FLOAT", "1,2\n,\n3,4\n", "line 2. Its cell 1 is empty");
        row("FLOAT", "1\t2\n\t\n3\t4\n", "line 2. Its cell 1 is empty");
        row("FLOAT", "x\n1\n\n3\n", "line 3. Its cell 1 is empty");
        row("FLOAT", ",a,b\n0,5,6\n", "leaves a column without a name");
        row("FLOAT", "1.234;2,5\n", "separators of thousands");
        row("STRING", " a , b \r\n,\r\n\"c\nd\",e\t\r\n",
            R"([[b' a ', b' b '], [b'', b''], [b'c\nd', b'e\t']])");
        row("STRING", "a\n\n \nb\n", "[[b'a'], [b''], [b' '], [b'b']]");
        row("STRING", "a\tb, c\nd\te\n", "[[b'a', b'b, c'], [b'd', b'e']]");
        row("STRING", "a;b\nc;d\n", "Add a first line sep=;");
        row("STRING", "sep=;\na;b,c\n", "[[b'a', b'b,c']]");
    }
    void tables() {
        QFETCH(QByteArray, type);
        QFETCH(QByteArray, text);
        QFETCH(QString, result);
        const Terminal terminal;
        checkFeed(terminal, type, terminal.write("t.csv", text), result);
    }

    void aTsvOfStringsKeepsItsCommas() {
        const Terminal terminal;
        checkFeed(terminal, "STRING", terminal.write("t.tsv", "a, b\nc\n"), "[[b'a, b'], [b'c']]");
    }

    void arrays_data() {
        addColumns();
        row("INT32", "[2., -3.]", "[2, -3]");
        row("FLOAT", "[.5, float('nan'), 1e-60]", "[0.5, nan, 0.0]");
        row("BOOL", "[0, 1]", "[False, True]");
        row("FLOAT", "[1 + 0j]", "[1.0]");
        row("INT32", "[1, 2.7]", "2.7 does not fit into int32");
        row("INT32", "[0] * 70000 + [2 ** 40 + 5]", "1099511627781 does not fit into int32");
        row("INT64", "[float('nan')]", "does not fit into int64");
        row("INT64", "numpy.uint64([2 ** 63])", "does not fit into int64");
        row("UINT8", "[-1]", "-1 does not fit into uint8");
        row("HALF", "[70000]", "does not fit into float16");
        row("FLOAT", "[1j]", "does not fit into float32");
        row("BOOL", "[.5]", "does not fit into bool");
        row("FLOAT", "[b'1']", "of type string, not float32");
        row("INT64", "[1]); numpy.save(file, [2]", "More follows its first array");
    }
    void arrays() {
        QFETCH(QByteArray, type);
        QFETCH(QByteArray, text);
        QFETCH(QString, result);
        const Terminal terminal;
        terminal.run("import numpy\nwith open('a.npy', 'wb') as file: numpy.save(file, " + text +
                     ")");
        checkFeed(terminal, type, "a.npy", result);
    }
};

QTEST_GUILESS_MAIN(TestFeeds)
#include "tst_feeds.moc"
