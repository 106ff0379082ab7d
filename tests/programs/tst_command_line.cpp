#include "tests/programs/command.h"

#include <QTest>

using namespace flowstep;

/// `flowstep run`: arguments, exit statuses, reports, and what it does round a program.
class TestCommandLine : public QObject {
    Q_OBJECT

private slots:
    void wordsReachTheProgram() {
        const Terminal terminal;
        terminal.write("p.py", "import sys, random\nprint(sys.argv, random.randrange(1000))");
        const QString first =
            terminal.flowstep({"run", "--seed", "4", "p.py", "a", "--rate=2", "--", "--seed"}).out;
        VERIFY_HAS(first, "['p.py', 'a', '--rate=2', '--seed']");
        QCOMPARE(
            terminal.flowstep({"run", "p.py", "a", "--seed=4", "--rate=2", "--", "--seed"}).out,
            first);
        QVERIFY(terminal.flowstep({"run", "p.py", "a", "--rate=2", "--", "--seed"}).out != first);
    }

    void aWordThatNamesACommandIsTheProgramsToo() {
        const Terminal terminal;
        terminal.write("p.py", "import sys\nprint(sys.argv[1:])");
        QCOMPARE(terminal.flowstep({"run", "p.py", "export", "check", "run"}).out,
                 "['export', 'check', 'run']\n");
    }

    void flagsAreParsed() {
        const QByteArray program = "import tensorflow as tf\n"
                                   "tf.flags.DEFINE_integer('n', 1, '')\n"
                                   "tf.flags.DEFINE_boolean('on', True, '')\n"
                                   "tf.app.run(lambda rest: print(tf.flags.FLAGS.n, "
                                   "tf.flags.FLAGS.on, rest[1:]))\n";
        QCOMPARE(Terminal().run(program, {"--n", "3", "--noon", "x"}).out, "3 False ['x']\n");
        VERIFY_HAS(Terminal().run(program, {"--n=many"}).err, "--n cannot be 'many'");
    }

    void failuresAreExplained_data() {
        QTest::addColumn<QByteArray>("program");
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("words");
        const auto row = [](const char* name, const QByteArray& text, int status,
                            const char* words) {
            QTest::newRow(name) << "import tensorflow as tf\n" + text << status << words;
        };
        row("own status", "raise SystemExit(7)", 7, "");
        row("syntax", "x = (1 +* 2)", 1, "line 2");
        row("zero byte", QByteArray("x = 1\0", 6), 2, "zero bytes");
        row("encoding", "x = '\xd6\xd0'", 2, "Save it as UTF-8");
        row("missing symbol", "tf.nn.no_such_op", 1, "does not provide tf.nn.no_such_op");
        row("missing module", "import tensorflow.contrib.ffmpeg", 1, "tensorflow.contrib.ffmpeg");
        row("eager", "tf.enable_eager_execution()", 1, "eager mode, which Flowstep leaves out");
        row("keras", "from tensorflow import keras", 1, "Keras, which Flowstep leaves out");
        row("estimator", "tf.estimator.Estimator", 1, "Estimators, which Flowstep leaves out");
        row("server", "tf.train.Server", 1, "distributed sessions, which Flowstep leaves out");
        row("target", "tf.Session('grpc://x')", 1, "distributed sessions");
        row("op's line", "x = tf.placeholder('float')\ntf.Session().run(x)", 1, "program.py:2");
        row("no data",
            "from tensorflow.examples.tutorials.mnist import input_data\n"
            "input_data.read_data_sets('digits')",
            1, "t10k-labels-idx1-ubyte.gz into");
        row("locks", "import threading\nlock = threading.Lock()\nlock.acquire()\nlock.acquire()", 3,
            "threads_deadlocked");
    }
    void failuresAreExplained() {
        QFETCH(QByteArray, program);
        QFETCH(int, status);
        QFETCH(QString, words);
        const Outcome outcome = Terminal().run(program);
        QCOMPARE(outcome.status, status);
        VERIFY_HAS(outcome.err, words);
        QVERIFY2(!outcome.err.contains("_api") && !outcome.err.contains("flowstep_host"),
                 qPrintable(outcome.err));
    }

    void badUsageExitsWithTwo() {
        const Terminal terminal;
        terminal.write("p.py", "");
        terminal.write("odd.ipynb", R"({"cells": [{"cell_type": "Code", "source": "1"}]})");
        terminal.write("cut.ipynb", "{\"cells\": [");
        for (const auto& [words, message] : QList<std::pair<QStringList, QString>>{
                 {{"run"}, "PROGRAM"},
                 {{"run", "gone.py"}, "gone.py: No such file"},
                 {{"run", "."}, "Is a directory"},
                 {{"run", "cut.ipynb"}, "a notebook is JSON"},
                 {{"run", "odd.ipynb"}, "a cell has the type 'Code'"},
                 {{"run", "p.py", "--seed", "-1"}, "--seed"},
                 {{"chek", "p.py"}, "'chek' is neither a command nor a file"},
                 {{"run", "p.py", "--history-mib", "5"}, "needs --record"},
                 {{"export", "p.py", "-o", "p.pbtxt", "--step", "2"}, "--step is for a picture"},
                 {{"export", "a.pb", "-o", "a.svg", "--venv", "v"}, "--venv is for a program"},
                 {{"check", "a.pb", "b.pb"}, "'b.pb' would be an argument"},
                 {{"run", "p.py", "--venv", "nowhere"}, "nowhere is no virtualenv"}}) {
            const Outcome outcome = terminal.flowstep(words);
            QCOMPARE(outcome.status, 2);
            VERIFY_HAS(outcome.err, message);
        }
    }

    void withNoDisplayTheWindowSaysSoAndAnExportIsQuiet() {
        Terminal terminal;
        for (const char* name :
             {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM", "XDG_RUNTIME_DIR"})
            terminal.environment.remove(name);
        terminal.write("g.pbtxt", "node { name: 'n' op: 'NoOp' }");
        const Outcome window = terminal.flowstep({"g.pbtxt"});
        QCOMPARE(window.status, 2);
        VERIFY_HAS(window.err, "needs a display");
        const Outcome picture = terminal.flowstep({"export", "g.pbtxt", "-o", "g.svg"});
        QCOMPARE(picture.status, 0);
        QCOMPARE(picture.err, "");
    }

    void aDeadlockQuotesItsLines() {
        const Outcome outcome = Terminal().run("import tensorflow as tf\n"
                                               "q = tf.FIFOQueue(2, tf.int32, name='q')\n"
                                               "take = q.dequeue()\n"
                                               "tf.Session().run(take)\n");
        QCOMPARE(outcome.status, 3);
        for (const char* part : {"Deadlock (no_producer)", "program.py:4: tf.Session().run(take)",
                                 "program.py:3: take =", "program.py:2: q =", "Fix: "})
            VERIFY_HAS(outcome.err, part);
    }

    void programsPrint_data() {
        QTest::addColumn<QByteArray>("program");
        QTest::addColumn<QString>("out");
        const auto row = [](const char* name, const QByteArray& text, const QString& out) {
            QTest::newRow(name) << text << out + '\n';
        };
        row("BOM and CRLF", "\xef\xbb\xbfx = '''a\r\n'''\r\nprint(repr(x))\r\n", "'a\\n'");
        row("coding line", "# coding: gbk\nprint('\xd6\xd0')\n", "中");
        row("submodules that TensorFlow imports",
            "import importlib, sys, urllib, xml, tensorflow\n"
            "print('urllib.request' in sys.modules, urllib.request.pathname2url('a b'),\n"
            "      xml.dom.minidom.parseString('<c/>').firstChild.tagName, hasattr(xml, 'other'))",
            "False a%20b c False");
        row("old aliases", "import numpy as np\nprint(np.float(1), np.int(2.5), np.bool(3))",
            "1.0 2 True");
        row("compat",
            "import tensorflow.compat.v1 as tf, tensorflow\n"
            "from tensorflow.compat.v1.nn import relu\n"
            "tf.disable_v2_behavior()\n"
            "print(tf is tensorflow, relu is tf.nn.relu)",
            "True True");
        row("names from before 1.0",
            "import tensorflow as tf\n"
            "x = tf.pack([tf.mul(2., 3), tf.sub(5., 1), tf.neg(1.), 0.])\n"
            "y = tf.concat(0, tf.split(0, 2, x)[::-1])\n"
            "loss = tf.nn.softmax_cross_entropy_with_logits([[0., 0.]], [[1., 0.]])\n"
            "tf.scalar_summary('loss', loss[0])\n"
            "print(*tf.Session().run([y, tf.exp(loss), tf.merge_all_summaries()])[:2])",
            "[-1.  0.  6.  4.] [2.]");
        row("argument orders from before 1.0",
            "import numpy as np, tensorflow as tf\n"
            "x = tf.reshape([0., 2.], [1, 2, 1])\n"
            "wide = tf.image.resize_images(x, 1, 3, align_corners=True)\n"
            "left = tf.split(1, 2, np.array([[5, 6]]))[0]\n"
            "print(*(value.ravel() for value in tf.Session().run([wide, left])))",
            "[0. 1. 2.] [5]");
        row("plots never block",
            "import matplotlib\nmatplotlib.use('TkAgg')\nimport matplotlib.pyplot as plt\n"
            "plt.plot([1])\nplt.pause(0.01)\nplt.show()\nprint(plt.get_fignums())",
            "[]");
        row("a real wait holds nobody up",
            "import os, threading\nread, write = os.pipe()\n"
            "threading.Thread(target=lambda: print(os.read(read, 2))).start()\n"
            "threading.Timer(0.05, os.write, (write, b'ok')).start()",
            "b'ok'");
        row("a forked child",
            "import multiprocessing\nwith multiprocessing.Pool(2) as pool:\n"
            "    print(pool.map(abs, [-1, -2]))",
            "[1, 2]");
        row("a py_func may run the session",
            "import tensorflow as tf\nsess = tf.Session()\none = tf.constant(1)\n"
            "print(sess.run(tf.py_func(lambda: sess.run(one), [], tf.int32)))",
            "1");
    }
    void programsPrint() {
        QFETCH(QByteArray, program);
        const Outcome outcome = Terminal().run(program);
        QVERIFY2(outcome.status == 0, qPrintable(outcome.err));
        QTEST(outcome.out, "out");
    }

    void importsComeFromBesideAndFromAVirtualenv() {
        Terminal terminal;
        terminal.write("course/helper.py", "print 'old helper'");
        terminal.write("course/p.py", "import helper, extra, tensorflow as tf\n"
                                      "print(tf.__version__)\nimport compiled");
        terminal.write("env/lib/python3.6/site-packages/extra.py", "print('extra')");
        terminal.write("env/lib/python3.6/site-packages/tensorflow/__init__.py", "1 / 0");
        terminal.write("env/lib/python3.6/site-packages/compiled.cpython-36m-x86_64-linux-gnu.so",
                       "");
        const Outcome named = terminal.flowstep({"run", "course/p.py", "--venv", "env"});
        QCOMPARE(named.out, "old helper\nextra\n1.14.0\n");
        VERIFY_HAS(named.err, "The package compiled in");
        VERIFY_HAS(named.err, "-m venv DIR");
        terminal.environment.insert("VIRTUAL_ENV", "env");
        QCOMPARE(terminal.flowstep({"run", "course/p.py"}).out, named.out);
    }

    void daemonsThatHaveJustStartedDoNotCrashTheExit() {
        const QByteArray program =
            "import sys, threading, time\n"
            "sys.setswitchinterval(0.05)\n"
            "for _ in range(40):\n"
            "    threading.Thread(target=time.sleep, args=[99], daemon=True).start()\n";
        for (int seed = 0; seed < 6; ++seed)
            QCOMPARE(Terminal().run(program, {"--seed", QString::number(seed)}).status, 0);
    }

    void theSeedDecidesEverything() {
        const QByteArray program =
            "import threading, numpy as np, tensorflow as tf\n"
            "def count(name):\n"
            "    for i in range(30): print(name, end='')\n"
            "for name in 'abc': threading.Thread(target=count, args=name).start()\n"
            "print(tf.Session().run(tf.random_uniform([])), np.random.rand(), hash('x'))\n";
        const QString first = Terminal().run(program, {"--seed", "1"}).out;
        QCOMPARE(first.count('a') + first.count('b') + first.count('c'), 90);
        QCOMPARE(Terminal().run(program, {"--seed", "1"}).out, first);
        QVERIFY(Terminal().run(program, {"--seed", "2"}).out != first);
    }

    void theListOfWhatIsSupportedIsCurrent() {
        QCOMPARE(Terminal().flowstep({"run", SOURCE_FOLDER "/scripts/list_supported.py"}).out,
                 QString(contentsOf(SOURCE_FOLDER "/docs/supported.md")));
    }
};

QTEST_GUILESS_MAIN(TestCommandLine)
#include "tst_command_line.moc"
