#include "tests/programs/command.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

using namespace flowstep;

namespace {

const QString released = SOURCE_FOLDER "/tests/programs/released/";
const QString kept = released + "version-1.flowtrace";
const QByteArray keptState =
    "\"variables\":{\"v\":[0.1,3.0]},\"queues\":{\"q\":[[2,\"b\"]]},\"blocked\":[]}\n";

int stepsOf(const Terminal& terminal, const QString& path) {
    return QJsonDocument::fromJson(terminal.flowstep({"info", path, "--json"}).out.toUtf8())
        .object()["steps"]
        .toInt(-1);
}

} // namespace

/// `flowstep run --record`, and `trace` and `info` on what it writes.
class TestRecordings : public QObject {
    Q_OBJECT

private slots:
    void versionOneIsReadForGood() {
        const Terminal terminal;
        const Outcome last = terminal.flowstep({"trace", kept, "--json"});
        QCOMPARE(last.err, "");
        QVERIFY2(last.out.endsWith(keptState), qPrintable(last.out));
        QCOMPARE(terminal.flowstep({"trace", kept, "--json", "--step", "0"}).out,
                 "{\"step\":0,\"variables\":{},\"queues\":{},\"blocked\":[]}\n");
        for (const char* flag : {"--step", "--session"})
            QCOMPARE(terminal.flowstep({"trace", kept, flag, "999"}).status, 2);
    }

    void releasedRecordingsShowTheStatesThatTheyShowed() {
        const Terminal terminal;
        const QJsonObject all =
            QJsonDocument::fromJson(contentsOf(released + "states.json")).object();
        QCOMPARE(all.size(), 6);
        for (const QString& name : all.keys()) {
            QCOMPARE(stepsOf(terminal, released + name), all[name]["steps"].toInt());
            for (const QJsonValue state : all[name]["states"].toArray()) {
                const Outcome traced =
                    terminal.flowstep({"trace", released + name, "--json", "--step",
                                       QString::number(state["step"].toInt())});
                QCOMPARE(traced.err, "");
                QCOMPARE(QJsonDocument::fromJson(traced.out.toUtf8()).object(), state.toObject());
            }
        }
    }

    void theReleasedCanvasExportsAsItDid() {
        const Terminal terminal;
        const QString program = terminal.write("exported.py", "");
        QCOMPARE(terminal.flowstep({"export", released + "canvas-1.pbtxt", "-o", program}).err, "");
        QCOMPARE(contentsOf(program), contentsOf(released + "canvas-1.exported.txt"));
    }

    void aRecordingIsNotTakenForADamagedGraphOrProgram() {
        const Terminal terminal;
        terminal.write("r", contentsOf(kept));
        terminal.write("empty.py", "");
        for (const QString line : {"run r", "run r --fetch v --out out", "diff r empty.py",
                                   "diff empty.py r", "check r", "explore r"}) {
            const Outcome outcome = terminal.flowstep(line.split(' '));
            VERIFY_HAS(outcome.err,
                       "'r' is a recording, and this needs a program or a graph file.");
            QCOMPARE(outcome.status, 2);
        }
    }

    void aDeadlockIsRecorded() {
        const Terminal terminal;
        const QByteArray program = "import tensorflow as tf\n"
                                   "v = tf.Variable(tf.ones([40]), name='v')\n"
                                   "sess = tf.Session()\nsess.run(v.initializer)\n"
                                   "sess.run(tf.FIFOQueue(1, tf.int32).dequeue(name='take'))";
        QCOMPARE(terminal.run(program, {"--record", "r"}).status, 3);
        const QString state = terminal.flowstep({"trace", "r", "--json"}).out;
        VERIFY_HAS(state, "\"blocked\":[\"take\"]");
        VERIFY_HAS(state, "\"shape\":[40],\"first\":[1.0,");
    }

    void aCrashOrAFullDiskLeavesWholeSteps() {
        const Terminal terminal;
        terminal.run("import os\nprint(1)\nprint(2)\nos.kill(os.getpid(), 9)",
                     {"--record", "killed"});
        QCOMPARE(stepsOf(terminal, "killed"), 2);
        const Outcome full = terminal.run(
            "import resource\nresource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))\n"
            "for n in range(999): print(n)",
            {"--record", "full"});
        QVERIFY(full.out.endsWith("998\n") && full.status == 1);
        VERIFY_HAS(full.err, "is cut short");
        QVERIFY(stepsOf(terminal, "full") > 10);
    }

    void damageEndsARecordingEarly() {
        const Terminal terminal;
        const QByteArray whole = contentsOf(kept);
        const int steps = stepsOf(terminal, kept);
        int before = 0;
        for (qsizetype place = 20; place < whole.size(); place += whole.size() / 9) {
            QByteArray flipped = whole;
            flipped[place] = static_cast<char>(~flipped[place]);
            const int left = stepsOf(terminal, terminal.write("cut", whole.left(place)));
            QCOMPARE(stepsOf(terminal, terminal.write("flipped", flipped)), left);
            QVERIFY(left >= before && left <= steps);
            before = left;
        }
        QVERIFY(before > steps / 2);
        const Outcome newer = terminal.flowstep(
            {"trace", terminal.write("new", QByteArray(whole).replace(12, 1, "\3"))});
        VERIFY_HAS(newer.err, "version 3");
        QCOMPARE(newer.status, 2);
        VERIFY_HAS(terminal.flowstep({"trace", terminal.write("other", "text")}).err,
                   "no Flowstep recording");
    }

    void recordingChangesNoOutput() {
        const QByteArray program =
            "import random, threading, tensorflow as tf\n"
            "v = [tf.Variable(n) for n in range(3)]\n"
            "q = tf.RandomShuffleQueue(5, 1, tf.int32)\n"
            "pick = random.choice\n"
            "ops = [pick(v).assign(pick(v) + pick(v) % 7) for _ in range(5)] + [q.dequeue()]\n"
            "tf.train.add_queue_runner(tf.train.QueueRunner(q, [q.enqueue(pick(v)), "
            "q.enqueue(pick(ops[:5]))]))\n"
            "sess = tf.Session()\nsess.run(tf.global_variables_initializer())\n"
            "tf.train.start_queue_runners(sess)\n"
            "def work(name):\n"
            "    for _ in range(12): print(name, sess.run(random.sample(ops, 2)))\n"
            "for name in 'ab': threading.Thread(target=work, args=name).start()\n";
        const Terminal terminal;
        QSet<QString> outputs;
        const QStringList presets{"fair", "even", "bursty", "producers-first", "consumer-first"};
        for (int seed = 0; seed < 10; ++seed) {
            const QStringList words{"--seed", QString::number(seed), "--schedule-preset",
                                    presets[seed % presets.size()]};
            const Outcome free = terminal.run(program, words);
            QCOMPARE(free.out.count('\n'), 24);
            QCOMPARE(terminal.run(program, words + QStringList{"--record", "r"}).out, free.out);
            outputs << free.out;
        }
        QCOMPARE(outputs.size(), 10);
    }
};

QTEST_GUILESS_MAIN(TestRecordings)
#include "tst_recordings.moc"
