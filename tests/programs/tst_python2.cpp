#include "tests/programs/command.h"

#include <QTest>

using namespace flowstep;

using Files = QMap<QString, QByteArray>;

/// Programs that were written for Python 2.
class TestPython2 : public QObject {
    Q_OBJECT

private slots:
    /// Each output is what Python 2.7 prints, with NumPy 1.16.
    void meaningsArePython2s_data() {
        QTest::addColumn<QByteArray>("program");
        QTest::addColumn<QString>("out");
        const auto row = [](const char* name, const QByteArray& text, const QString& out) {
            QTest::newRow(name) << text << out;
        };
        row("division",
            "n = 7\n"
            "n /= 2\n"
            "print n, -7 / 2, 7 / 2., 7L / 2, True / 2, eval('7 / 2')",
            "3 -4 3.5 3 0 3\n");
        row("items and attributes",
            "class Box:\n"
            "    def halve(self):\n"
            "        self.__n = 9\n"
            "        self.__n /= 2\n"
            "        return self.__n\n"
            "items, places = [7, 7.], iter([0, 1])\n"
            "items[next(places)] /= 2\n"
            "items[next(places)] /= 2\n"
            "print items, Box().halve()",
            "[3, 3.5] 4\n");
        row("arrays",
            "import numpy as np\n"
            "a = alias = np.array([7, 9])\n"
            "a /= 2\n"
            "print alias, 9 / a, a / 2., [7, 8] / a, np.int32(7) / 2, np.uint64(7) / 2\n"
            "a[1:] /= 3\n"
            "print a, np.sum(a == 3) / 2, np.divide(7, 2), np.divide([7.], 2), a.mean()",
            "[3 4] [3 2] [1.5 2. ] [2 2] 3 3.5\n"
            "[3 1] 0 3 [3.5] 2.0\n");
        row("rounding",
            "import math\n"
            "from math import ceil\n"
            "print round(2.5), round(-.5), round(2.675, 2), round(1250, -2), round(7) / 2\n"
            "print math.floor(7.5) / 2, ceil(6.5) / 2",
            "3.0 -1.0 2.67 1300.0 3.5\n"
            "3.5 3.5\n");
        row("future division",
            "from __future__ import division\n"
            "n = 7\n"
            "n /= 2\n"
            "print n, round(2.5)",
            "3.5 3.0\n");
        row("special methods",
            "class Tagged(type):\n"
            "    tag = 1\n"
            "class Old(object):\n"
            "    __metaclass__ = Tagged\n"
            "    __div__ = __rdiv__ = lambda self, other: 'div'\n"
            "    __nonzero__ = lambda self: False\n"
            "    __cmp__ = lambda self, other: 0\n"
            "print Old.tag, Old() / 1, 1 / Old(), bool(Old()), Old() == 3",
            "1 div div False True\n");
        row("print",
            "import sys\n"
            "print('a', 1)\n"
            "print('a'), 'b'\n"
            "print\n"
            "print 'c',\n"
            "print 'd\\n',\n"
            "print 'e',\n"
            "sys.stdout.write('f\\n')\n"
            "print >>sys.stdout, 1, 2\n"
            "print 'g',",
            "('a', 1)\n"
            "a b\n"
            "\n"
            "c d\n"
            "ef\n"
            "1 2\n"
            "g\n");
        row("floats as text",
            "x = 1 / 3.\n"
            "print x, [x], 1e11, 100., str(x), '%s %r' % (x, x), '{} {:>16}'.format(x, x)",
            "0.333333333333 [0.3333333333333333] 1e+11 100.0 0.333333333333 0.333333333333 "
            "0.3333333333333333 0.333333333333   0.333333333333\n");
        row("bytes are text",
            "word = b'tea'\n"
            "print word, [word], '%s!' % word, word == 'tea', word in ['tea'], {'tea': "
            "1}.get(word)",
            "tea ['tea'] tea! True True 1\n");
        row("types",
            "import numpy as np\nprint isinstance(np.argmax([1]), int), isinstance(b'', str), "
            "bytes(3), str(b'\\xff') == b'\\xff'",
            "True True 3 True\n");
        row("lists",
            "d = {1: 2}\n"
            "keys, sizes = d.keys(), map(abs, [-1])\n"
            "d[3] = 4\n"
            "print keys, list(sizes), list(sizes), range(2) * 2, map(None, [1], [2, 3])\n"
            "print d.has_key(1), list(d.iteritems()), filter(str.isdigit, 'a1'), None < 0",
            "[1] [1] [1] [0, 1, 0, 1] [(1, 2), (None, 3)]\n"
            "True [(1, 2), (3, 4)] 1 True\n");
        row("comprehension variables",
            "i = 9\n"
            "[i for i in range(3)]\n"
            "def f(file=0):\n"
            "    return [__file__[-2:] for file in 'ab'], file\n"
            "print i, f()",
            "2 (['py', 'py'], 'b')\n");
        row("seeded numbers",
            "import random\n"
            "random.seed(3)\n"
            "items = range(6)\n"
            "random.shuffle(items)\n"
            "print items, random.randint(0, 99), random.choice(items), random.sample(items, 2)",
            "[0, 4, 3, 5, 2, 1] 6 0 [1, 4]\n");
        row("syntax",
            "def add(a, (b, c)):\n"
            "\tif a <> 010:\n"
            "                return `a + b + c`\n"
            "try:\n"
            "    raise ValueError, add(1, (2, 3))\n"
            "except ValueError, error:\n"
            "    exec 'print error, 7 / 2'\n"
            "print (lambda (x, y): x * y)((2, 3)), ur'\\d'",
            "6 3\n"
            "6 \\d\n");
        row("old modules",
            "import cPickle, sys, urllib\n"
            "reload(sys)\n"
            "sys.setdefaultencoding('utf8')\n"
            "print cPickle.loads(cPickle.dumps([1])), urllib.quote('a b'), sys.maxint",
            "[1] a%20b 9223372036854775807\n");
    }
    void meaningsArePython2s() {
        QFETCH(QByteArray, program);
        const Outcome outcome = Terminal().run(program);
        QVERIFY2(outcome.status == 0, qPrintable(outcome.err));
        QTEST(outcome.out, "out");
        QCOMPARE(outcome.err.count("Python 2"), 1);
    }

    void tensorsDivideAsUnderPython2() {
        QCOMPARE(Terminal()
                     .run("import numpy as np, tensorflow as tf\n"
                          "n = tf.constant(7)\n"
                          "results = [n / 2, 15 / n, np.int32([15]) / n, tf.constant('tea')]\n"
                          "n /= 2\n"
                          "print tf.Session().run(results + [n]), n.op.name")
                     .out,
                 "[3, 2, array([2], dtype=int32), 'tea', 3] div_3\n");
    }

    void theWholeProgramHasOneVersion_data() {
        QTest::addColumn<QByteArray>("program");
        QTest::addColumn<Files>("files");
        QTest::addColumn<QString>("out");
        const auto row =
            [](const char* name, const QByteArray& start, const Files& files, const QString& out) {
                QTest::newRow(name)
                    << start + "\nimport half\nprint(str(7 / 2) + ' ' + str(half.value))" << files
                    << out + '\n';
            };
        const QByteArray old = "if 0: print 'old'\n";
        row("nothing tells", "", {}, "3.5 4.5");
        row("the program tells", old, {}, "3 4");
        row("the first line tells", "#!/usr/bin/env python2.7", {}, "3 4");
        row("xrange tells", "xrange(1)", {}, "3 4");
        row("xrange was ported", "xrange = range\nxrange(1)", {}, "3.5 4.5");
        row("a module tells", "import tool", {{"tool.py", old}}, "3 4");
        row("a module of a package tells", "def later():\n    from box import a",
            {{"box/__init__.py", ""}, {"box/a.py", "import b"}, {"box/b.py", old}}, "3 4");
        row("a module on an added path tells", "import sys\nsys.path.append('lib')\nimport tool",
            {{"lib/tool.py", old}}, "3 4");
        row("a module for another version does not",
            "import sys\nif sys.version_info[0] == 2:\n    import tool", {{"tool.py", old}},
            "3.5 4.5");
        row("new syntax outweighs a module", "import tool\nf'{tool}'", {{"tool.py", old}},
            "3.5 4.5");
        row("a library does not tell", "import tool",
            {{"env/lib/python3.11/site-packages/tool.py", old}}, "3.5 4.5");
        row("a library stays as it is", "import tool\nprint tool.value,",
            {{"env/lib/python3.11/site-packages/tool.py", "value = round(2.5) + 1 / 2"}},
            "2.5 3 4");
        row("a module's future is its own", old,
            {{"half.py", "from __future__ import division\nvalue = 9 / 2"}}, "3 4.5");
    }
    void theWholeProgramHasOneVersion() {
        QFETCH(QByteArray, program);
        QFETCH(Files, files);
        Terminal terminal;
        terminal.environment.insert("VIRTUAL_ENV", "env");
        terminal.write("half.py", "value = 9 / 2");
        for (const QString& name : files.keys())
            terminal.write(name, files[name]);
        const Outcome outcome = terminal.run(program);
        QVERIFY2(outcome.status == 0, qPrintable(outcome.err));
        QTEST(outcome.out, "out");
    }

    void pythonsCacheNeverMixesTheVersions() {
        Terminal terminal;
        terminal.environment.remove("PYTHONDONTWRITEBYTECODE");
        terminal.write("half.py", "value = 9 / 2");
        for (int round = 0; round < 2; ++round) {
            QCOMPARE(terminal.run("import half\nprint half.value").out, "4\n");
            QCOMPARE(terminal.run("import half\nprint(half.value)").out, "4.5\n");
        }
    }

    void aVersionThatShowsTooLateIsRefused() {
        const Terminal terminal;
        terminal.write("tool.py", "print 9 / 2");
        const QByteArray import = "__import__('TOOL'.lower())\n";
        QCOMPARE(terminal.run(import).out, "4\n");
        const Outcome late = terminal.run("n = 7 / 2\n" + import);
        QCOMPARE(late.status, 1);
        VERIFY_HAS(late.err, "#!/usr/bin/env python2");
    }

    void errorsNameTheirOwnLines() {
        const Terminal terminal;
        VERIFY_HAS(terminal.run("print 1\nprint 2\nx = (1 +* 2)").err, "line 3");
        VERIFY_HAS(terminal.run("def f((a, b)):\n    print a,\\\n b\n    a / b\nf((1, 0))").err,
                   "line 4, in f\n    a / b\nZeroDivisionError");
        VERIFY_HAS(terminal.run("f'{1 / 2}'\nprint 'slip'").err, "Missing parentheses");
    }
};

QTEST_GUILESS_MAIN(TestPython2)
#include "tst_python2.moc"
