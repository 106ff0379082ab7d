#include "tests/programs/command.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

using namespace flowstep;

namespace {

const QString models = SOURCE_FOLDER "/tests/models/";

QJsonObject factsOf(const Terminal& terminal, const QString& path) {
    return QJsonDocument::fromJson(terminal.flowstep({"info", path, "--json"}).out.toUtf8())
        .object();
}

/// Copies a model into the folder `model`, with each file's bytes as `change` leaves them.
void copyModel(const Terminal& terminal, const QString& folder,
               const std::function<QByteArray(const QString&, QByteArray)>& change) {
    for (const QFileInfo& file : QDir(models + folder).entryInfoList(QDir::Files))
        if (const QByteArray bytes = change(file.fileName(), contentsOf(file.filePath()));
            !bytes.isNull())
            terminal.write("model/" + file.fileName(), bytes);
}

} // namespace

/// Files that TensorFlow 1.14 and 2.19 wrote, held against what they computed from them.
class TestFiles : public QObject {
    Q_OBJECT

private slots:
    void theResultsAreTensorFlows_data() {
        QTest::addColumn<QString>("folder");
        QTest::addColumn<QString>("file");
        QTest::addColumn<QJsonObject>("facts");
        for (const QString version : {"tf1/", "tf2/"}) {
            const QJsonObject cases =
                QJsonDocument::fromJson(contentsOf(models + version + "cases.json")).object();
            QVERIFY(!cases.isEmpty());
            for (const QString& file : cases.keys())
                QTest::newRow(qPrintable(version + file))
                    << models + version << file << cases[file].toObject();
        }
    }
    void theResultsAreTensorFlows() {
        QFETCH(QString, folder);
        QFETCH(QString, file);
        QFETCH(QJsonObject, facts);
        const Terminal terminal;
        const QString values = folder + facts["values"].toString();
        const QJsonObject info = factsOf(terminal, folder + file);
        QCOMPARE(info["unknown_ops"], QJsonArray());
        QStringList words{"run", folder + file, "--out", "out"};
        words << facts["words"].toString().split(' ');
        if (!facts["parameters"].isNull()) {
            QCOMPARE(info["parameters"], facts["parameters"]);
            terminal.run("import sys, numpy as np\nnp.save('x', np.load(sys.argv[1])['x'])",
                         {values});
            words << "--feed"
                  << "x=x.npy";
        }
        const Outcome outcome = terminal.flowstep(words);
        QVERIFY2(outcome.status == 0, qPrintable(outcome.err));
        const Outcome compared = terminal.flowstep({"run", models + "compare.py", values});
        QVERIFY2((compared.out + compared.err).isEmpty(), qPrintable(compared.out + compared.err));
    }

    void signaturesAreListedAndCheckedByName() {
        const Terminal terminal;
        const QString flow = models + "tf2/flow";
        const QJsonObject serving =
            factsOf(terminal, flow)["signatures"].toObject()["serving_default"].toObject();
        QCOMPARE(serving["inputs"].toObject().keys(), QStringList{"x"});
        QCOMPARE(serving["outputs"].toObject().keys(),
                 (QStringList{"joined", "scanned", "stacked"}));
        const Outcome outcome =
            terminal.flowstep({"run", flow, "--signature", "serve", "--out", "out"});
        QCOMPARE(outcome.status, 2);
        VERIFY_HAS(outcome.err, "'serving_default'");
    }

    void aTraceLogHasAGraph() {
        const Terminal terminal;
        const Outcome outcome =
            terminal.flowstep({"export", models + "tf2/trace_log", "-o", "g.pbtxt"});
        QVERIFY2(outcome.status == 0, qPrintable(outcome.err));
        VERIFY_HAS(terminal.run("print(open('g.pbtxt').read())").out, "op: \"Relu\"");
    }

    void unknownOpsInFunctionsAreCounted() {
        const Terminal terminal;
        terminal.write("g.pbtxt", "node { name: 'y' op: 'f' } library { function { signature { "
                                  "name: 'f' } node_def { name: 'n' op: 'Teleport' } } }");
        QCOMPARE(factsOf(terminal, "g.pbtxt")["unknown_ops"].toArray(), QJsonArray{"Teleport"});
    }

    void aProgramRestoresEveryKindOfCheckpoint_data() {
        QTest::addColumn<QString>("name");
        for (const char* name : {"v1", "v1_sharded", "v2_sliced"})
            QTest::newRow(name) << models + "tf1/" + name;
    }
    void aProgramRestoresEveryKindOfCheckpoint() {
        QFETCH(QString, name);
        const Outcome outcome = Terminal().run(
            "import sys, numpy as np, tensorflow as tf\n"
            "values, path = np.load(sys.argv[1] + '.npz'), "
            "tf.train.latest_checkpoint(sys.argv[1])\n"
            "print(sorted(tf.train.list_variables(path)))\n"
            "y = values['x'] @ tf.get_variable('weights', [5, 4]) + tf.get_variable('bias', [4])\n"
            "session = tf.Session()\n"
            "tf.train.Saver().restore(session, path)\n"
            "print(np.allclose(session.run(y), values['arr_0'], atol=1e-5))\n"
            "with tf.Graph().as_default(), tf.Session() as session:\n"
            "    tf.train.import_meta_graph(sys.argv[1] + '/model.ckpt.meta', "
            "True).restore(session, path)\n"
            "    y, words = session.run(['y:0', 'words:0'], {'x:0': values['x']})\n"
            "    print(np.allclose(y, values['arr_0'], atol=1e-5), words.tolist())\n",
            {name});
        QCOMPARE(
            outcome.out + outcome.err,
            "[('bias', [4]), ('weights', [5, 4]), ('words', [2])]\nTrue\nTrue [b'a', b'bc']\n");
    }

    void anUnreadableCheckpointIsNoFreshStart_data() {
        QTest::addColumn<QString>("folder");
        QTest::addColumn<QString>("ending");
        QTest::addColumn<QString>("harm");
        for (const auto& [folder, ending] : {std::pair("v1", ".ckpt"),
                                             {"v1_sharded", "00001-of-00002"},
                                             {"v2_sliced", ".index"},
                                             {"v2_sliced", "00001-of-00002"}})
            for (const char* harm : {"cut", "changed", "emptied", "removed"})
                QTest::addRow("%s%s %s", folder, ending, harm) << folder << ending << harm;
    }
    void anUnreadableCheckpointIsNoFreshStart() {
        QFETCH(QString, folder);
        QFETCH(QString, ending);
        QFETCH(QString, harm);
        const Terminal terminal;
        copyModel(terminal, "tf1/" + folder, [&](const QString& name, QByteArray bytes) {
            if (!name.endsWith(ending))
                return bytes;
            if (harm == "changed")
                return bytes.replace(10, 1, "?");
            return harm == "cut"       ? bytes.chopped(5)
                   : harm == "emptied" ? QByteArray("")
                                       : QByteArray();
        });
        const Outcome outcome = terminal.flowstep(
            {"run", "model/model.ckpt.meta", "--feed", "x=zeros", "--fetch", "y", "--out", "out"});
        QVERIFY2(outcome.status > 0, qPrintable(outcome.err));
        VERIFY_HAS(outcome.err, "model.ckpt");
    }
};

QTEST_GUILESS_MAIN(TestFiles)
#include "tst_files.moc"
