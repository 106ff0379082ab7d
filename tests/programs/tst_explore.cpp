#include "tests/programs/command.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

using namespace flowstep;

namespace {

QJsonObject explore(const Terminal& terminal, const QString& path, const QStringList& words = {}) {
    return QJsonDocument::fromJson(
               terminal.flowstep(QStringList{"explore", "--json", path} + words).out.toUtf8())
        .object();
}

QStringList valuesOf(const QJsonObject& report, const char* key = "stdout") {
    QStringList values;
    for (const auto& outcome : report["outcomes"].toArray())
        values << outcome.toObject()[key].toVariant().toString().simplified();
    values.sort();
    return values;
}

constexpr auto inTwoThreads =
    "threads = [threading.Thread(target=work, args=(n,)) for n in (1, 2)]\n"
    "for t in threads: t.start()\n"
    "for t in threads: t.join()\n";

} // namespace

class TestExplore : public QObject {
    Q_OBJECT

    QJsonObject exploreText(const QByteArray& text, const QStringList& words = {}) {
        return explore(m_terminal,
                       m_terminal.write(
                           "program.py",
                           "import os, shutil, threading, time\nimport tensorflow as tf\n" + text),
                       words);
    }

    Terminal m_terminal;

private slots:
    void race_data() {
        QTest::addColumn<QString>("stem");
        const auto files =
            QDir(SOURCE_FOLDER "/tests/programs/conformance/races").entryInfoList({"*.py"});
        QVERIFY(!files.isEmpty());
        for (const QFileInfo& file : files)
            QTest::newRow(qPrintable(file.baseName())) << file.filePath().chopped(3);
    }
    void race() {
        QFETCH(QString, stem);
        QStringList possible;
        for (const auto& output :
             QJsonDocument::fromJson(contentsOf(stem + ".outcomes.json"))["possible"].toArray())
            possible << output.toString().simplified();
        possible.sort();
        // The usual budget would make this a test of the machine's speed.
        const QJsonObject report = explore(m_terminal, stem + ".py", {"--time-budget", "3600"});
        QCOMPARE(report["complete"], true);
        QCOMPARE(valuesOf(report), possible);
        for (const auto& entry : report["outcomes"].toArray()) {
            const QJsonObject outcome = entry.toObject();
            QCOMPARE(
                m_terminal
                    .flowstep({"run", stem + ".py", "--schedule", outcome["schedule"].toString()})
                    .out,
                outcome["stdout"].toString());
        }
    }

    void pureOpsCostNoSchedules() {
        const QJsonObject report =
            exploreText("v = tf.Variable(1)\n"
                        "pure = [tf.constant(n) + 1 for n in range(1000)]\n"
                        "sess = tf.Session()\nsess.run(v.initializer)\n"
                        "print(sess.run([v + 0, v.assign(5).op, pure])[0])\n");
        QCOMPARE(valuesOf(report), QStringList({"1", "5"}));
        QCOMPARE(report["schedules"], 2);
        QCOMPARE(report["complete"], true);
    }

    void deadlocksAndErrorsAreOutcomes() {
        const QJsonObject report =
            exploreText(QByteArray("locks = [threading.Lock(), threading.Lock()]\norder = []\n"
                                   "def work(n):\n"
                                   "    with locks[n - 1], locks[2 - n]: order.append(n)\n") +
                        inTwoThreads + "assert order == [1, 2]\n");
        QCOMPARE(valuesOf(report, "status"), QStringList({"0", "1", "3"}));
        for (const auto& entry : report["outcomes"].toArray())
            QCOMPARE(m_terminal
                         .flowstep({"run", "program.py", "--schedule",
                                    entry.toObject()["schedule"].toString()})
                         .status,
                     entry.toObject()["status"].toInt());
    }

    void timersFireOnlyWhenNobodyCanMove() {
        const QJsonObject report = exploreText(
            QByteArray("def work(n):\n    time.sleep(n / 1000)\n    print(n)\n") + inTwoThreads);
        QCOMPARE(valuesOf(report), QStringList("1 2"));
        QCOMPARE(report["complete"], true);
    }

    void anEndlessSpaceIsSampledAndNotClaimed() {
        const QJsonObject report =
            exploreText("n = tf.Variable(0)\nq = tf.FIFOQueue(1, tf.int32)\n"
                        "runner = tf.train.QueueRunner(q, [n.assign_add(1), q.enqueue(n + 0)])\n"
                        "sess = tf.Session()\nsess.run(n.initializer)\n"
                        "runner.create_threads(sess, daemon=True, start=True)\n"
                        "print(sess.run(q.dequeue()))\n",
                        {"--time-budget", "10"});
        QCOMPARE(report["complete"], false);
        QVERIFY(valuesOf(report).size() > 1);
    }

    void filesReachNeitherTheNextScheduleNorTheFolder() {
        const QDir folder = QFileInfo(m_terminal.write("notes.txt", "a")).dir();
        m_terminal.write("old/data.txt", "kept");
        const QJsonObject report = exploreText(
            QByteArray("def work(n):\n    with open('notes.txt', 'a') as f: f.write(str(n))\n") +
            inTwoThreads +
            "v = tf.Variable(3)\nsess = tf.Session()\nsess.run(v.initializer)\n"
            "print(os.path.exists('out'), open('old/data.txt').read())\n"
            "os.makedirs('out')\nshutil.rmtree('old')\nos.system('echo x > shell.txt')\n"
            "saver = tf.train.Saver()\nsaver.save(sess, 'out/model')\n"
            "saver.restore(sess, tf.train.latest_checkpoint('out'))\n"
            "tf.summary.FileWriter('logs', sess.graph).close()\n"
            "print(open('notes.txt').read(), sorted(os.listdir('.')))\n");
        const QString files = " ['logs', 'notes.txt', 'out', 'program.py', 'shell.txt']";
        QCOMPARE(valuesOf(report),
                 QStringList({"False kept a12" + files, "False kept a21" + files}));
        QCOMPARE(folder.entryList(QDir::AllEntries | QDir::NoDotAndDotDot),
                 QStringList({"notes.txt", "old", "program.py"}));
        QCOMPARE(contentsOf(folder.filePath("notes.txt")), "a");
        QCOMPARE(contentsOf(folder.filePath("old/data.txt")), "kept");
    }

    void badUsageIsRefused() {
        QCOMPARE(m_terminal.flowstep({"explore", "missing.py"}).status, 2);
        const Outcome outcome = m_terminal.run("", {"--schedule", "3:x"});
        QCOMPARE(outcome.status, 2);
        VERIFY_HAS(outcome.err, "3:x");
    }
};

QTEST_GUILESS_MAIN(TestExplore)
#include "tst_explore.moc"
