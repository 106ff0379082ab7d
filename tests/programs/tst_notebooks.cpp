#include "tests/programs/command.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

using namespace flowstep;

namespace {

Outcome runCells(const Terminal& terminal, const QStringList& sources, const QString& kernel = {}) {
    QJsonArray cells{QJsonObject{{"cell_type", "markdown"}, {"source", "print(0)"}}};
    for (const QString& source : sources)
        cells << QJsonObject{{"cell_type", "code"}, {"source", source}};
    const QJsonObject metadata{{"kernelspec", QJsonObject{{"name", kernel}}}};
    terminal.write("n.ipynb", QJsonDocument({{"cells", cells}, {"metadata", metadata}}).toJson());
    return terminal.flowstep({"run", "n.ipynb"});
}

} // namespace

/// Notebooks, which run as in Jupyter.
class TestNotebooks : public QObject {
    Q_OBJECT

private slots:
    void cellsPrint_data() {
        QTest::addColumn<QStringList>("cells");
        QTest::addColumn<QString>("kernel");
        QTest::addColumn<QString>("lines");
        const auto row = [](const char* name, const QStringList& cells, const QString& lines,
                            const QString& kernel = {}) {
            QTest::newRow(name) << cells << kernel << lines;
        };
        row("indented", {"x = 2", "    # Why not.\n    if x:\n        print(x + 1)\n    x"}, "3|2");
        row("prompts", {">>> x = 1\n>>> if x:\n...     print(x)", "In [3]: x + 1"}, "1|2");
        row("shell lines",
            {"%matplotlib inline\n!echo a \\\n  b\nprint?", "if 1:\n    !echo c\n    print(1)",
             "%%bash\necho d", "unused = !echo e", "ls"},
            "1");
        row("timing",
            {"x = %time 3 + 4\nx", "a, b = %time 1, 2\nb", "%%time\nif x:\n    %time print(9)"},
            "7|2|9");
        row("no magics",
            {"n = (7\n% 4)\n%config a.b = 1\nn", "7 \\\n% 5", "'''\n%a\n!b'''", "(1\n!= 2)",
             "print('a = %d' % 4)", "time = 3", "time - 2"},
            R"(3|2|'\n%a\n!b'|True|a = 4|1)");
        row("values", {"1 + 1", "_ + 1", "4;", "5 # ;", "None", "if 1:\n    6", "7\n'eight'"},
            "2|3|5|'eight'");
        row("get_ipython",
            {"get_ipython().magic('matplotlib inline')\nget_ipython().system('echo a')",
             "get_ipython().run_cell_magic('time', '', 'x = 8')\nx"},
            "8");
        row("magics that later cells need",
            {"import os\nos.mkdir('d')\nplace = 'd'\n%cd $place\n%env N=3",
             "%%writefile m.py\nimport os\nn = os.environ['N']", "import m\nm.n", "%run m\nn",
             "os.path.exists('../d/m.py')", "%reset -f\n'place' in globals()"},
            "'3'|'3'|True|False");
        row("capture", {"%%capture kept\nprint('a')", "kept.stdout"}, R"('a\n')");
        row("a future lasts",
            {"x = 1\nfrom __future__ import annotations", "def f(a: Later): pass\nx"}, "1");

        row("one cell shows Python 2", {"n = 7 / 2", "print n, round(.5)"}, "3 1.0");
        row("the metadata says Python 2", {"7 / 2", "print(1, 2)"}, "3|(1, 2)", "python2");
        row("the metadata is out of date", {"7 / 2", "f'{1}'"}, "3.5|'1'", "python2");
        row("futures last in Python 2",
            {"print 3 / 4", "from __future__ import division", "print 3 / 4",
             "from __future__ import print_function", "print(1, 2, sep='-')"},
            "0|0.75|1-2", "python2");
        row("a module follows the notebook", {"import half\nhalf.value"}, "4", "python2");
        row("a module shows Python 2", {"import old\n7 / 2"}, "old|3");
        row("the metadata outweighs a module", {"import old\n7 / 2"}, "old|3.5", "python3");
    }
    void cellsPrint() {
        QFETCH(QStringList, cells);
        QFETCH(QString, kernel);
        const Terminal terminal;
        terminal.write("half.py", "value = 9 / 2");
        terminal.write("old.py", "print 'old'");
        const Outcome outcome = runCells(terminal, cells, kernel);
        QVERIFY2(outcome.status == 0, qPrintable(outcome.err));
        QTEST(outcome.out.trimmed().replace('\n', '|'), "lines");
    }

    void errorsQuoteTheCell_data() {
        QTest::addColumn<QString>("cell");
        QTest::addColumn<QString>("words");
        QTest::newRow("exception") << "x / 0"
                                   << "in <cell 2>\n    x / 0";
        QTest::newRow("syntax") << "y = (1 +* 2)"
                                << "\n    y = (1 +* 2)\n            ^";
        QTest::newRow("misplaced") << "return x"
                                   << "\n    return x\n";
        QTest::newRow("other version") << "print x"
                                       << "says that it is Python 3";
        QTest::newRow("skipped") << "names = !ls\nlen(names)"
                                 << "the result of '!ls'";
    }
    void errorsQuoteTheCell() {
        QFETCH(QString, cell);
        QFETCH(QString, words);
        const Outcome outcome = runCells(Terminal(), {"x = 7 / 2\nx", cell, "9"}, "python3");
        QCOMPARE(outcome.status, 1);
        QCOMPARE(outcome.out, "3.5\n");
        VERIFY_HAS(outcome.err, words);
    }
};

QTEST_GUILESS_MAIN(TestNotebooks)
#include "tst_notebooks.moc"
