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

/// `flowstep info`, `run`, `diff` and `export` on graph files.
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

    void anUnreadableCheckpointIsNotPassedOver() {
        const Terminal terminal;
        QCOMPARE(terminal
                     .run("import tensorflow as tf\ntf.Variable(1.0, name='w')\n"
                          "tf.train.export_meta_graph('model.meta')")
                     .status,
                 0);
        terminal.write("model", "weights in one file");
        const Outcome outcome =
            terminal.flowstep({"run", "model.meta", "--fetch", "w", "--out", "out"});
        QCOMPARE(outcome.status, 2);
        VERIFY_HAS(outcome.err, "'model' is cut off, or no checkpoint");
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

    void oldQueuesRunAroundAStandIn() {
        const Terminal terminal;
        const QByteArray types = "value { list { type: DT_INT32 } } }";
        terminal.write(
            "g.pbtxt",
            node("odd", "Mystery") +
                node("q", "FIFOQueue",
                     "attr { key: 'component_types' " + types +
                         " attr { key: 'shapes' value { list { shape { dim { size: 2 } } } } }") +
                node("put", "QueueEnqueue",
                     "input: 'q' input: 'odd' attr { key: 'Tcomponents' " + types) +
                node("take", "QueueDequeue", "input: 'q' attr { key: 'component_types' " + types));
        const QStringList words{"run",     "g.pbtxt", "--fetch", "take",
                                "--fetch", "put",     "--out",   "out"};
        QCOMPARE(terminal.flowstep(words).status, 2);
        QCOMPARE(terminal.flowstep(words + QStringList("--stand-ins")).err, "");
        QCOMPARE(resultsOf(terminal), "[0, 0]");
    }

    void recordedRunnersStartOnRequest() {
        const Terminal terminal;
        terminal.run("import tensorflow as tf\n"
                     "q = tf.train.range_input_producer(5, num_epochs=1, shuffle=False)\n"
                     "q.dequeue_many(3, name='take')\n"
                     "tf.train.export_meta_graph('g.meta')");
        QCOMPARE(
            terminal
                .flowstep({"run", "g.meta", "--fetch", "take", "--out", "out", "--start-runners"})
                .status,
            0);
        QCOMPARE(resultsOf(terminal), "[0, 1, 2]");
    }

    void diffNamesWhatDiffers() {
        const Terminal terminal;
        const QByteArray start = "import tensorflow as tf\nprint('noise')\nx = tf.constant(1., "
                                 "shape=[99, 99], name='x')\n";
        terminal.write(
            "a.py", start + "tf.matmul(x, x, name='y'); tf.no_op('old'); tf.constant(1, name='c')");
        terminal.write(
            "b.py",
            start + "tf.matmul(x, x, True, name='y'); tf.no_op('new'); tf.constant(2, name='c')");
        const Outcome outcome = terminal.flowstep({"diff", "a.py", "b.py", "--json"});
        QCOMPARE(outcome.out,
                 "{\"added\":[\"new\"],\"removed\":[\"old\"],\"changed\":[\"c\",\"y\"],"
                 "\"details\":{\"c\":[\"value: 1 → 2\"],\"y\":[\"transpose_a: False → True\"]}}"
                 "\n");
        QCOMPARE(outcome.status, 1);

        // The same graph, with a constant spelt briefly and the defaults left out.
        terminal.write(
            "a.pbtxt",
            node("old", "NoOp") + node("y", "MatMul", "input: 'x:0' input: 'x'") +
                node("c", "Const",
                     "attr { key: 'dtype' value { type: DT_INT32 } } "
                     "attr { key: 'value' value { tensor { dtype: DT_INT32 int_val: 1 } } }") +
                node("x", "Const",
                     "attr { key: 'value' value { tensor { dtype: DT_FLOAT float_val: 1 "
                     "tensor_shape { dim { size: 99 } dim { size: 99 } } } } }"));
        const Outcome same = terminal.flowstep({"diff", "a.pbtxt", "a.py"});
        QCOMPARE(same.out, "");
        QCOMPARE(same.status, 0);
        QCOMPARE(terminal.flowstep({"diff", "a.py", terminal.write("bad.py", "1 / 0")}).status, 2);
    }

    void exportNeedsNoDisplayAndKeepsNamesAsText() {
        Terminal terminal;
        for (const char* name : {"DISPLAY", "QT_QPA_PLATFORM"})
            terminal.environment.remove(name);
        terminal.write("g.pbtxt", input + node("s/<b>\\\"]&lt;\\\\N\\001", "Neg", "input: 'x'") +
                                      node("s/other", "NoOp"));
        for (const QString format : {"svg", "png", "pdf", "dot"})
            QCOMPARE(terminal
                         .flowstep({"export", "g.pbtxt", "-o", "out." + format, "--unfold", "s",
                                    "--colour-by", "family"})
                         .status,
                     0);
        QCOMPARE(terminal.flowstep({"export", "g.pbtxt", "-o", "out.pbtxt"}).status, 0);
        const Outcome read = terminal.run(
            "import subprocess, xml.etree.ElementTree as xml\n"
            "for svg in open('out.svg', 'rb').read(), subprocess.check_output(['dot', '-Tsvg', "
            "'out.dot']):\n"
            "    print(*[text[:11] for text in xml.fromstring(svg).itertext() if '<' in text])\n"
            "print(open('out.png', 'rb').read(4), open('out.pdf', 'rb').read(4))");
        QCOMPARE(read.out + read.err,
                 QString("<b>\"]&lt;\\N\n").repeated(2) + "b'\\x89PNG' b'%PDF'\n");
        QCOMPARE(terminal.flowstep({"diff", "g.pbtxt", "out.pbtxt"}).status, 0);

        terminal.write("p.py", "import tensorflow as tf\ntotal = tf.constant(1) + 2");
        QCOMPARE(terminal.flowstep({"export", "p.py", "-o", "p.dot"}).status, 0);
        VERIFY_HAS(terminal.run("print(open('p.dot').read())").out, "total");
        QCOMPARE(terminal.flowstep({"export", "g.pbtxt", "-o", "out.bmp"}).status, 2);
        QCOMPARE(terminal.flowstep({"export", "gone.pb", "-o", "out.svg"}).status, 2);
        VERIFY_HAS(terminal.flowstep({"export", "g.pbtxt", "-o", "no/out.svg"}).err,
                   "could not be written");
    }

    void aGraphThatTheProgramDroppedIsExported() {
        const Terminal terminal;
        terminal.write("p.py", "import gc, tensorflow as tf\n"
                               "tf.constant(1, name='kept')\n"
                               "tf.reset_default_graph()\n"
                               "gc.collect()");
        QCOMPARE(terminal.flowstep({"export", "p.py", "-o", "g.pbtxt"}).status, 0);
        VERIFY_HAS(terminal.run("print(open('g.pbtxt').read())").out, "kept");
    }

    void chineseNamesRunOrAreExplained() {
        const Terminal terminal;
        const auto write = [&](const QByteArray& name) {
            return terminal.write("我的 图/图 一.pbtxt",
                                  "\xEF\xBB\xBF# " + name + "\r\n" + input + "\r\n" +
                                      node(name, "Neg", "input: 'x' " + floats));
        };
        const QString path = write("输出");
        QCOMPARE(
            terminal.flowstep({"run", path, "--feed", "x=2", "--fetch", "输出", "--out", "out"})
                .err,
            "");
        QCOMPARE(resultsOf(terminal).trimmed(), "-2.0");
        VERIFY_HAS(terminal.flowstep({"export", path, "-o", "out.py"}).err,
                   "'输出' cannot be written as Python");
        const QString inGbk = write("\xCA\xE4\xB3\xF6");
        VERIFY_HAS(terminal.flowstep({"info", inGbk}).out, "Save it as UTF-8");
    }
};

QTEST_GUILESS_MAIN(TestGraphFiles)
#include "tst_graph_files.moc"
