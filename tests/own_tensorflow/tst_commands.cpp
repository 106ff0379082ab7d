#include "tests/own_tensorflow/environment.h"
#include "tests/programs/command.h"
#include "tests/programs/recorded_case.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace flowstep;

namespace {

QByteArray program(const QByteArray& lines) {
    return "import os, signal, time\nimport tensorflow.compat.v1 as tf\n"
           "tf.disable_v2_behavior()\n" +
           lines;
}

QStringList ownPython() {
    return {"--python", tensorFlowEnvironment()};
}

} // namespace

/// The command line with --python, on a real TensorFlow.
class TestCommands : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { skipWithoutTensorFlow(); }

    void recorded_data() {
        QTest::addColumn<QString>("stem");
        const QDir folder(SOURCE_FOLDER "/tests/own_tensorflow/programs");
        for (const QString& name : folder.entryList({"*.py"}))
            QTest::newRow(qPrintable(name)) << folder.filePath(name).chopped(3);
    }
    void recorded() {
        QFETCH(QString, stem);
        const QString fault = faultOfCase(stem, ownPython());
        QVERIFY2(fault.isEmpty(), qPrintable(fault));
    }

    void checkNamesAMistakeAndItsLine() {
        const Terminal terminal;
        terminal.write("nan.py", program("x = tf.placeholder(tf.float32)\ny = tf.log(x)\n"
                                         "tf.Session().run(y * 2, {x: -1})\n"));
        const Outcome outcome =
            terminal.flowstep(QStringList{"check", "--json", "nan.py"} + ownPython());
        const QJsonArray findings =
            QJsonDocument::fromJson(outcome.out.toUtf8())["findings"].toArray();
        QVERIFY2(findings.size() == 1, qPrintable(outcome.out + outcome.err));
        QCOMPARE(findings[0]["code"], "first_nan");
        QCOMPARE(findings[0]["line"], 5);
    }

    void aRecordingKeepsWholeValues() {
        const Terminal terminal;
        const Outcome run =
            terminal.run(program("y = tf.linalg.expm(tf.eye(2))\nz = tf.add(y, 1, name='z')\n"
                                 "tf.Session().run(tf.reduce_sum(z))\n"),
                         ownPython() + QStringList{"--record", "r.flowtrace"});
        QVERIFY2(run.status == 0, qPrintable(run.err));
        QCOMPARE(
            terminal.flowstep({"trace", "r.flowtrace", "--run", "1", "--value", "z", "-o", "z.npy"})
                .status,
            0);
        QCOMPARE(terminal
                     .run("import numpy\nprint(numpy.load('z.npy').round(2).tolist()[0][1],"
                          " int(numpy.load('z.npy')[0, 0] * 100))")
                     .out,
                 "1.0 371\n");
    }

    void aModelsNameIsNoTensors() {
        const Terminal terminal;
        terminal.write("nan.py",
                       program("m = tf.keras.Sequential([tf.keras.layers.Dense(\n"
                               "    1, kernel_initializer='ones', input_shape=[1], name='last')])\n"
                               "m.compile('sgd', lambda wanted, got: tf.log(got))\n"
                               "m.fit([-1.0], [1.0], verbose=0)\n"));
        VERIFY_HAS(terminal.flowstep(QStringList{"check", "nan.py"} + ownPython()).out,
                   "its input last/BiasAdd is -1.0");
    }

    void aGeneratorThatWaitsForEverIsNotAtWork() {
        const Outcome outcome = Terminal().run(
            program("import queue\n"
                    "data = tf.data.Dataset.from_generator(lambda: iter(queue.Queue().get, 0), "
                    "tf.int32)\n"
                    "tf.Session().run(data.make_one_shot_iterator().get_next())\n"),
            ownPython());
        QCOMPARE(outcome.status, 3);
        VERIFY_HAS(outcome.err, "Deadlock (threads_deadlocked)");
    }

    void aStatefulOpThatWeLackIsRefusedByName() {
        const Outcome outcome = Terminal().run(
            program("tf.Session().run(tf.raw_ops.MapSize(dtypes=[tf.int32], name='count'))\n"),
            ownPython());
        QCOMPARE(outcome.status, 1);
        VERIFY_HAS(outcome.err, "UnimplementedError");
        VERIFY_HAS(outcome.err, "MapSize");
    }

    void theProgramsDeathIsTold() {
        const Outcome outcome = Terminal().run(
            program("tf.Session().run(tf.py_func(lambda: os.kill(os.getpid(), 9), [], []))\n"),
            ownPython());
        QCOMPARE(outcome.status, 128 + 9);
        VERIFY_HAS(outcome.err, "ended by SIGKILL");
    }

    void theProgramsDeathEndsWhatItHasAskedFor_data() {
        QTest::addColumn<QByteArray>("request");
        const QByteArray run = "sess.run(loop)";
        QTest::newRow("a run") << run;
        QTest::newRow("a sleep") << QByteArray("time.sleep(1000)");
        QTest::newRow("another thread's run")
            << "threading.Thread(target=lambda: " + run + ").start()";
    }
    void theProgramsDeathEndsWhatItHasAskedFor() {
        QFETCH(QByteArray, request);
        const Outcome outcome =
            Terminal().run(program("import threading\n"
                                   "loop = tf.while_loop(lambda i: i < 1, lambda i: i * 2, [0])\n"
                                   "sess = tf.Session()\nsess.run(tf.no_op())\nsignal.alarm(2)\n" +
                                   request),
                           ownPython());
        QCOMPARE(outcome.status, 128 + 14);
        VERIFY_HAS(outcome.err, "ended by SIGALRM");
    }

    void theProgramEndsWithFlowstep() {
        Terminal terminal;
        // The pipe stays open until the program has ended too.
        terminal.wrapper = {"sh", "-c", "\"$0\" \"$@\" 2>&1 | cat"};
        const Outcome outcome = terminal.run(
            program(
                "os.kill(os.getppid(), 9)\nsignal.sigtimedwait([], 60)\nopen(1, 'w').write('on')"),
            ownPython());
        QVERIFY2(outcome.out.endsWith("Flowstep has ended, so the program cannot go on.\n"),
                 qPrintable(outcome.out));
    }

    void theChannelIsPrivate() {
        const Outcome outcome =
            Terminal().run(program("tf.Session().run(tf.constant(1))\n"
                                   "os.system('ls -l /proc/self/fd | grep -c socket')\n"),
                           ownPython());
        QCOMPARE(outcome.out, "0\n");
    }

    void whatNeedsOurPythonSaysSo() {
        const Terminal terminal;
        terminal.write("program.py", "");
        const Outcome explored =
            terminal.flowstep(QStringList{"explore", "program.py"} + ownPython());
        QCOMPARE(explored.status, 2);
        VERIFY_HAS(explored.err, "Leave out --python");
        VERIFY_HAS(terminal.run("", {"--python", PYTHON}).err, "has no TensorFlow");
        VERIFY_HAS(terminal.run("", {"--python", "nowhere"}).err, "nowhere is neither");
        VERIFY_HAS(terminal.run("import tensorflow as tf\ntf.keras").err,
                   "flowstep run --python PATH/TO/python program.py");
    }
};

QTEST_GUILESS_MAIN(TestCommands)
#include "tst_commands.moc"
