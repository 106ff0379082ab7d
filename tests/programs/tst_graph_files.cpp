#include "tests/programs/command.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

using namespace flowstep;

namespace {

const QString saved = SOURCE_FOLDER "/tests/programs/api/written_by_tensorflow";

QByteArray node(const QByteArray& name, const QByteArray& op, const QByteArray& rest = {}) {
    return "node { name: '" + name + "' op: '" + op + "' " + rest + " }\n";
}

const QByteArray floats = "attr { key: 'T' value { type: DT_FLOAT } }";
const QByteArray input = node("x", "Placeholder", "attr { key: 'dtype' value { type: DT_FLOAT } }");

QByteArray function(const QByteArray& name, const QByteArray& body, const QByteArray& result) {
    return "library { function { signature { name: '" + name +
           "' input_arg { name: 'a' } output_arg { name: 'out' type: DT_FLOAT } } " + body +
           " ret { key: 'out' value: '" + result + "' } } }\n";
}

/// What NumPy makes of a run's results.
QString resultsOf(const Terminal& terminal) {
    return terminal
        .run("import glob, numpy as np\n"
             "print(*[np.load(name).tolist() for name in sorted(glob.glob('out/*'))])")
        .out.trimmed();
}

} // namespace

/// `flowstep info`, and `flowstep run` on a graph.
class TestGraphFiles : public QObject {
    Q_OBJECT

private slots:
    void everyFormGivesTheSameCounts() {
        const Terminal terminal;
        const Outcome counted = terminal.run(
            "import gzip, sys, tensorflow as tf\n"
            "meta = open(sys.argv[1] + '/model-3.meta', 'rb').read()\n"
            "graph = tf.MetaGraphDef.FromString(meta).graph_def\n"
            "open('binary', 'wb').write(graph.SerializeToString())\n"
            "open('text', 'w', encoding='utf-8-sig', newline='\\r\\n').write(str(graph))\n"
            "open('zipped', 'wb').write(gzip.compress(meta))\n"
            "open('model', 'w').write('meta_graphs { graph_def { %s } }' % graph)\n"
            "inputs = [name[0] == '^' for node in graph.node for name in node.input]\n"
            "print(len(graph.node), inputs.count(False), inputs.count(True), 3, 1, end='')\n",
            {saved});
        for (const auto& [path, format] :
             QList<std::pair<QString, QString>>{{"binary", "GraphDef"},
                                                {"text", "text GraphDef"},
                                                {"zipped", "MetaGraphDef"},
                                                {"model", "text SavedModel"},
                                                {saved, "MetaGraphDef"},
                                                {saved + "/model-3", "MetaGraphDef"},
                                                {saved + "/model-3.index", "MetaGraphDef"},
                                                {saved + "/events.out.tfevents", "events file"}}) {
            const Outcome outcome = terminal.flowstep({"info", path, "--json"});
            const QJsonObject facts = QJsonDocument::fromJson(outcome.out.toUtf8()).object();
            QStringList counts;
            for (const char* key : {"nodes", "data_edges", "control_edges", "variables", "queues"})
                counts << QString::number(facts[key].toInt(-1));
            QCOMPARE(facts["format"].toString() + outcome.err, format);
            QCOMPARE(counts.join(' '), counted.out);
        }
    }

    void aCutEventsFileKeepsItsGraph() {
        const Terminal terminal;
        terminal.write("logs/run/x.tfevents",
                       contentsOf(saved + "/events.out.tfevents").chopped(9));
        const Outcome outcome = terminal.flowstep({"info", "logs"});
        QCOMPARE(outcome.status, 0);
        VERIFY_HAS(outcome.out, "is truncated");
    }

    void badFilesAreExplained_data() {
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<QString>("words");
        QTest::newRow("empty") << QByteArray() << "holds no nodes";
        QTest::newRow("cut") << contentsOf(saved + "/model-3.meta").left(3000) << "cut off";
        QTest::newRow("syntax") << input + "node { name: }"
                                << "line 2";
        QTest::newRow("duplicate") << input + input << "'x'";
        QTest::newRow("missing") << node("y", "Neg", "input: 'gone'") << "gone";
        QTest::newRow("cycle") << node("a", "Neg", "input: 'b'") + node("b", "Neg", "input: 'a'")
                               << "cycle";
    }
    void badFilesAreExplained() {
        QFETCH(QByteArray, content);
        QFETCH(QString, words);
        const Terminal terminal;
        const Outcome outcome = terminal.flowstep({"info", terminal.write("graph", content)});
        QCOMPARE(outcome.status, 2);
        VERIFY_HAS(outcome.err, words);
    }

    void aSavedGraphRuns() {
        const Terminal terminal;
        terminal.run("import numpy as np\n"
                     "np.save('x', np.asfortranarray([[1, 2], [3, 1]], '>f8'))\n"
                     "np.save('wide', np.ones([1, 3]))");
        const QStringList words{"run", saved, "--out", "out", "--fetch", "y:0", "--fetch", "words"};
        const Outcome outcome = terminal.flowstep(words + QStringList{"--feed", "x:0=x.npy"});
        QVERIFY2(outcome.status == 0, qPrintable(outcome.err));
        QCOMPARE(resultsOf(terminal), "[[10.0], [10.0]] [b'tea', b'\\xe4\\xb8\\xad']");

        for (const auto& [more, status, message] : QList<std::tuple<QStringList, int, QString>>{
                 {{}, 1, "must feed"},
                 {{"--feed", "x=wide.npy"}, 1, "shape [1, 3]"},
                 {{"--feed", "x=" + saved + "/checkpoint"}, 2, "no .npy file"},
                 {{"--feed", "z=x.npy"}, 2, "'z'"},
                 {{"--feed", "x=x.npy", "--checkpoint", "gone"}, 2, "gone"},
                 {{"--feed", "x=x.npy", "--fetch", "item"}, 3, "--start-runners"}}) {
            const Outcome failed = terminal.flowstep(words + more);
            VERIFY_HAS(failed.err, message);
            QCOMPARE(failed.status, status);
        }
    }

    void callsRunAndUnknownOpsCanBeFedPast() {
        const Terminal terminal;
        terminal.run("import numpy as np\nnp.save('v', np.float32([2, 3]))");
        const QByteArray body = "node_def { name: 'parts' op: 'Unique' input: 'a' " + floats +
                                " } node_def { name: 'square' op: 'Square' input: 'parts:y:0' " +
                                floats + " }";
        terminal.write("g.pbtxt",
                       input + node("odd", "Mystery", "input: 'x'") +
                           node("y", "StatefulPartitionedCall",
                                "input: 'odd' attr { key: 'f' value { func { name: 'f' } } }") +
                           function("f", body, "square:y:0"));
        const QStringList words{"run", "g.pbtxt", "--fetch", "y", "--out", "out", "--feed"};
        VERIFY_HAS(terminal.flowstep({"info", "g.pbtxt", "--json"}).out, "_ops\":[\"Mystery\"]");
        VERIFY_HAS(terminal.flowstep(words + QStringList{"x=v.npy"}).err, "'odd' is a Mystery op");
        QCOMPARE(terminal.flowstep(words + QStringList{"odd=v.npy"}).err, "");
        QCOMPARE(resultsOf(terminal), "[4.0, 9.0]");

        terminal.write("g.pbtxt", input + node("y", "f", "input: 'x'") +
                                      function("f", "node_def { name: 'again' op: 'f' input: 'a' }",
                                               "again:out:0"));
        VERIFY_HAS(terminal.flowstep(words + QStringList{"x=v.npy"}).err, "may call itself");
    }
};

QTEST_GUILESS_MAIN(TestGraphFiles)
#include "tst_graph_files.moc"
