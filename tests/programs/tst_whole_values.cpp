#include "tests/programs/command.h"

#include <QDir>
#include <QFileInfo>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QTest>

using namespace flowstep;

namespace {

/// It saves what it fetches in runs 2 to 31, with runners, dropout, a loop and unseeded noise.
constexpr auto training = R"(import numpy as np, tensorflow as tf
queue = tf.RandomShuffleQueue(20, 4, tf.float32, [40], name='rows')
tf.train.add_queue_runner(tf.train.QueueRunner(queue, [queue.enqueue(tf.random_normal([40]))] * 2))
batch = queue.dequeue_many(8, name='batch')
scale = tf.placeholder(tf.float32, [8, 40], name='scale')
weights = tf.get_variable('w', [40, 40])
dropped = tf.nn.dropout(batch * scale, rate=0.5)
_, state = tf.while_loop(lambda i, x: i < 3, lambda i, x: (i + 1, tf.tanh(x @ weights, name='inner')),
                         (0, dropped))
train = tf.train.AdamOptimizer(0.01).minimize(tf.reduce_sum(state * state))
with tf.control_dependencies([train]):
    after = weights.read_value() + 0
sess = tf.Session()
sess.run(tf.global_variables_initializer())
tf.train.start_queue_runners(sess)
for run in range(2, 32):
    fed = np.random.rand(8, 40).astype(np.float32)
    seen = sess.run({'batch': batch, 'dropped': dropped, 'state': state, 'w': after}, {scale: fed})
    np.savez('seen%d' % run, scale=fed, **seen)
    open('log', 'a').write('x')
import os
if 'CRASH' in os.environ:
    os.kill(os.getpid(), 9)
)";

/// Feeds 200 KB that never repeat in each of 120 runs.
constexpr auto hungry = R"(import numpy as np, tensorflow as tf
x = tf.placeholder(tf.float32, [50000], name='x')
total = tf.Variable(np.zeros(50000, np.float32), name='total')
add = total.assign_add(x).op
sess = tf.Session()
sess.run(total.initializer)
for run in range(120):
    sess.run(add, {x: np.random.rand(50000)})
np.save('last', sess.run(total))
print('done')
)";

Outcome traced(const Terminal& terminal, const QStringList& place, const QString& name) {
    return terminal.flowstep(QStringList{"trace", "a.flowtrace", "--value", name, "-o", "got.npy"} +
                             place);
}

/// What Python makes of an expression over `got`, the array that was traced last.
QString evaluated(const Terminal& terminal, const QByteArray& expression) {
    const Outcome outcome =
        terminal.run("import numpy as np\ngot = np.load('got.npy')\nprint(" + expression + ")");
    return outcome.out.trimmed() + outcome.err;
}

QString folderOf(const Terminal& terminal) {
    return QFileInfo(terminal.write("marker", {})).path();
}

} // namespace

class TestWholeValues : public QObject {
    Q_OBJECT

private slots:
    void aTensorIsBitForBitWhatTheProgramSaw_data() {
        QTest::addColumn<bool>("crashes");
        QTest::newRow("after its end") << false;
        QTest::newRow("after it was killed") << true;
    }
    void aTensorIsBitForBitWhatTheProgramSaw() {
        QFETCH(bool, crashes);
        Terminal terminal;
        if (crashes)
            terminal.environment.insert("CRASH", "1");
        QCOMPARE(terminal.run(training, {"--record", "a.flowtrace"}).status != 0, crashes);
        for (const auto& [run, name, key] : {std::tuple("2", "w", "w"),
                                             {"17", "weights", "w"},
                                             {"31", "w:0", "w"},
                                             {"9", "batch", "batch"},
                                             {"20", "dropped", "dropped"},
                                             {"31", "scale", "scale"},
                                             {"12", "while/inner", "state"}}) {
            const Outcome outcome = traced(terminal, {"--run", run}, name);
            QCOMPARE(outcome.err + outcome.out, "");
            QCOMPARE(evaluated(terminal,
                               QString("got.shape == (wanted := np.load('seen%1.npz')['%2']).shape "
                                       "and got.tobytes() == wanted.tobytes()")
                                   .arg(run, key)
                                   .toUtf8()),
                     "True");
        }
        QCOMPARE(contentsOf(folderOf(terminal) + "/log"), QByteArray(30, 'x'));
    }

    void aStepAQueueAndAnItemCanBeAskedFor() {
        const Terminal terminal;
        terminal.run("import numpy as np, tensorflow as tf\n"
                     "v = tf.Variable(np.arange(50), name='v')\n"
                     "q = tf.FIFOQueue(5, [tf.int64, tf.string], name='q')\n"
                     "sess = tf.Session()\nsess.run(v.initializer)\n"
                     "sess.run(q.enqueue([v * 2, 'a' * 300]))\nsess.run(q.enqueue([v, 'b']))\n"
                     "sess.run(v.assign_add(np.ones(50, int)))\n",
                     {"--record", "a.flowtrace"});
        // The second item is the variable itself, and has changed with it.
        traced(terminal, {}, "q");
        QCOMPARE(evaluated(terminal, "got.shape, got[:, -1]"), "(2, 50) [98 50]");
        traced(terminal, {"--run", "3"}, "q[1]");
        QCOMPARE(evaluated(terminal, "got[-1]"), "49");
        traced(terminal, {}, "q[0]:1");
        QCOMPARE(evaluated(terminal, "got.item() == b'a' * 300"), "True");
        const QByteArray state =
            terminal.flowstep({"trace", "a.flowtrace", "--run", "2", "--json"}).out.toUtf8();
        traced(terminal,
               {"--step", QString::number(QJsonDocument::fromJson(state)["step"].toInt())}, "mul");
        QCOMPARE(evaluated(terminal, "got[-1]"), "98");

        for (const auto& [place, name, cause] :
             std::vector<std::tuple<QStringList, QString, QString>>{
                 {{"--run", "5"}, "v", "makes only 4 run(s)"},
                 {{"--run", "0"}, "v", "--run"},
                 {{"--run", "1", "--step", "1"}, "v", "excludes"},
                 {{"--run", "4"}, "mul", "no value in that run"},
                 {{"--step", "3"}, "v", "has no value"},
                 {{}, "nothing", "is called 'nothing'"},
                 {{}, "q[2]", "holds 2 item(s)"},
                 {{}, "v[0]", "is no queue"},
                 {{}, "mul:1", "has 1 output(s)"}}) {
            const Outcome refusal = traced(terminal, place, name);
            VERIFY_HAS(refusal.err, cause);
            QCOMPARE(refusal.status, 2);
        }
        const QByteArray before = contentsOf(folderOf(terminal) + "/a.flowtrace");
        QCOMPARE(
            terminal.flowstep({"trace", "a.flowtrace", "--value", "v", "-o", "a.flowtrace"}).status,
            2);
        QCOMPARE(contentsOf(folderOf(terminal) + "/a.flowtrace"), before);
    }

    void whatFollowsFromAHiddenPathIsStillWhole() {
        const Terminal terminal;
        terminal.run(
            "import os, numpy as np, tensorflow as tf\n"
            "line = os.path.abspath('secret/a.jpg') + ',' + ' '.join(map(str, range(60)))\n"
            "path, numbers = tf.decode_csv(line, [[''], ['']], name='parts')\n"
            "size = tf.fill([40], tf.strings.length(path)) + tf.range(40)\n"
            "np.save('seen', tf.Session().run(tf.identity(size, name='size')))\n"
            "tf.Session().run(tf.decode_raw(line, tf.uint8, name='raw'))\n",
            {"--record", "a.flowtrace"});
        traced(terminal, {"--run", "1"}, "parts");
        QCOMPARE(evaluated(terminal, "got"), "b'secret/a.jpg'");
        traced(terminal, {"--run", "1"}, "parts/records");
        QCOMPARE(evaluated(terminal, "got.item()[:16], got.item()[-5:]"),
                 "b'secret/a.jpg,0 1' b'58 59'");
        traced(terminal, {"--run", "1"}, "size");
        QCOMPARE(evaluated(terminal, "(got == np.load('seen.npy')).all()"), "True");
        QCOMPARE(traced(terminal, {"--run", "2"}, "raw").status, 0);
        terminal.flowstep({"export", "a.flowtrace", "-o", "graph.pbtxt"});
        const QByteArray graph = contentsOf(folderOf(terminal) + "/graph.pbtxt");
        QVERIFY(graph.contains("secret/a.jpg") && !graph.contains(folderOf(terminal).toUtf8()));
    }

    void pastItsBudgetARecordingKeepsTheNewestValuesAndSaysSo() {
        const Terminal terminal;
        const Outcome outcome =
            terminal.run(hungry, {"--record", "a.flowtrace", "--history-mib", "12"});
        QCOMPARE(std::pair(outcome.status, outcome.out), std::pair(0, QString("done\n")));
        VERIFY_HAS(outcome.err, "has every step, but lacks most whole values before step");
        QVERIFY(QFileInfo(folderOf(terminal) + "/a.flowtrace").size() < 7 << 20);
        VERIFY_HAS(traced(terminal, {"--run", "5"}, "x").err, "is gone");
        traced(terminal, {"--run", "121"}, "total");
        QCOMPARE(evaluated(terminal, "got.tobytes() == np.load('last.npy').tobytes()"), "True");
    }

    void aFullDiskThinsTheValuesAndNeverStopsTheProgram() {
        if (QProcess::execute("unshare", {"--map-root-user", "--mount", "true"}) != 0)
            QSKIP("A small file system needs user namespaces.");
        Terminal terminal;
        QDir(folderOf(terminal)).mkdir("small");
        terminal.wrapper = {
            "unshare", "--map-root-user",
            "--mount", "sh",
            "-c",      R"(mount -t tmpfs -o size=6m none small && "$@" && cp small/a.flowtrace .)",
            "sh"};
        const Outcome outcome = terminal.run(hungry, {"--record", "small/a.flowtrace"});
        terminal.wrapper.clear();
        QCOMPARE(std::pair(outcome.status, outcome.out), std::pair(0, QString("done\n")));
        VERIFY_HAS(outcome.err, "No space left on device");
        traced(terminal, {"--run", "121"}, "total");
        QCOMPARE(evaluated(terminal, "got.tobytes() == np.load('last.npy').tobytes()"), "True");
    }

    void aDamagedValueIsRefusedAndTheStepsStillOpen() {
        const Terminal terminal;
        terminal.run(hungry, {"--record", "a.flowtrace"});
        QByteArray bytes = contentsOf(folderOf(terminal) + "/a.flowtrace");
        bytes[100'000] = static_cast<char>(~bytes[100'000]); // Within the first feed.
        terminal.write("a.flowtrace", bytes);
        VERIFY_HAS(traced(terminal, {"--run", "2"}, "x").err, "checksum does not match");
        QCOMPARE(traced(terminal, {"--run", "121"}, "x").status, 0);
    }

    void aRecordingExportsTheGraphOfItsProgram() {
        const Terminal terminal;
        terminal.run(training + QByteArray("tf.constant(np.arange(99.), name='table')\n"),
                     {"--record", "a.flowtrace"});
        const QString folder = folderOf(terminal);
        for (const QString suffix : {".pbtxt", ".py"}) {
            QCOMPARE(terminal.flowstep({"export", "a.flowtrace", "-o", "recorded" + suffix}).err,
                     "");
            terminal.flowstep({"export", "program.py", "-o", "built" + suffix});
            VERIFY_HAS(contentsOf(folder + "/recorded" + suffix), "table");
        }
        // The nodes of a loop are listed in another order.
        const auto nodesOf = [&](const QString& name) {
            QStringList nodes = QString(contentsOf(folder + name)).split("\n}\n");
            nodes.sort();
            return nodes;
        };
        QCOMPARE(nodesOf("/recorded.pbtxt"), nodesOf("/built.pbtxt"));
        QCOMPARE(terminal.flowstep({"run", "recorded.py"}).status, 0);

        const Outcome old = terminal.flowstep(
            {"export", SOURCE_FOLDER "/tests/programs/released/rehearsal.flowtrace", "-o",
             "old.pbtxt"});
        VERIFY_HAS(old.err, "version 1");
        QCOMPARE(old.status, 2);
    }

    /// Its steps take more memory than an export has for them.
    void anEarlyStepOfALongRecordingIsExported() {
        const Terminal terminal;
        terminal.run("import tensorflow as tf\nn = tf.Variable(0, name='n')\nsess = tf.Session()\n"
                     "sess.run(n.initializer)\n"
                     "sess.run(tf.while_loop(lambda i: i < 600000, lambda i: i + 1, [0]))\n",
                     {"--record", "a.flowtrace"});
        for (const char* step : {"500", "5000000"})
            QCOMPARE(
                terminal.flowstep({"export", "a.flowtrace", "--step", step, "-o", "a.svg"}).err,
                "");
    }
};

QTEST_GUILESS_MAIN(TestWholeValues)
#include "tst_whole_values.moc"
