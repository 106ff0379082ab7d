#include "tests/programs/command.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>
#include <QTest>

using namespace flowstep;

namespace {

QJsonArray findingsOf(const Outcome& outcome) {
    const QJsonValue findings = QJsonDocument::fromJson(outcome.out.toUtf8())["findings"];
    if (!findings.isArray() || outcome.status != (findings.toArray().isEmpty() ? 0 : 1))
        throw std::runtime_error((outcome.out + outcome.err).toStdString());
    return findings.toArray();
}

QJsonArray check(const QByteArray& program) {
    const Terminal terminal;
    return findingsOf(
        terminal.flowstep({"check", "--json", terminal.write("program.py", program)}));
}

QString codesOf(const QJsonArray& findings) {
    QStringList codes;
    for (const auto& finding : findings)
        codes << finding.toObject()["code"].toString();
    return codes.join(' ');
}

void addRows(const QString& folder) {
    const auto files = QDir(SOURCE_FOLDER "/tests/programs/" + folder).entryInfoList({"*.py"});
    QVERIFY(!files.isEmpty());
    for (const QFileInfo& file : files)
        QTest::newRow(qPrintable(file.fileName())) << file.filePath();
}

} // namespace

class TestCheck : public QObject {
    Q_OBJECT

private slots:
    void mistake_data() {
        QTest::addColumn<QString>("path");
        addRows("mistakes");
    }
    void mistake() {
        QFETCH(QString, path);
        const QString code = QFileInfo(path).baseName();
        const QJsonArray findings = check(contentsOf(path));
        QCOMPARE(codesOf(findings), path.endsWith(".fixed.py") ? "" : code);
        if (findings.isEmpty())
            return;
        const QJsonObject finding = findings[0].toObject();
        QVERIFY(!finding["nodes"].toArray().isEmpty() && !finding["fix"].toString().isEmpty());
        QByteArrayList lines = contentsOf(path).split('\n');
        lines[finding["line"].toInt() - 1] += "  # flowstep: ignore " + code.toUtf8();
        const Terminal terminal;
        VERIFY_HAS(terminal.flowstep({"check", terminal.write("a.py", lines.join('\n'))}).out,
                   "No findings");
    }

    void ordinaryProgramsGetNoFalseAlarm_data() {
        QTest::addColumn<QString>("path");
        for (const char* folder : {"textbook", "conformance/training", "conformance/pipelines"})
            addRows(folder);
    }
    void ordinaryProgramsGetNoFalseAlarm() {
        QFETCH(QString, path);
        const QMap<QString, QString> faulty{
            {"slim_net", "update_ops_never_run"},
            {"batch_norm_update_ops", "update_ops_never_run"},
            {"forgotten_local_initializer", "uninitialized_variable"}};
        QCOMPARE(codesOf(findingsOf(Terminal().flowstep({"check", "--json", path}))),
                 faulty[QFileInfo(path).baseName()]);
    }

    void aMissingValueIsExplained_data() {
        QTest::addColumn<QByteArray>("program");
        QTest::addColumn<QString>("reason");
        QTest::newRow("missed") << QByteArray("v = tf.Variable(1, name='v')\n")
                                << "v/Assign never ran";
        QTest::newRow("early")
            << QByteArray("u = tf.Variable(1)\ninit = tf.global_variables_initializer()\n"
                          "v = tf.Variable(1, name='v')\nsess.run(init)\n")
            << "init was built before it";
        QTest::newRow("elsewhere")
            << QByteArray("v = tf.Variable(1, name='v')\ntf.Session().run(v.initializer)\n")
            << "another session";
        QTest::newRow("local")
            << QByteArray("v = tf.Variable(1, collections=[tf.GraphKeys.LOCAL_VARIABLES])\n"
                          "sess.run(tf.global_variables_initializer())\n")
            << "local variable";
    }
    void aMissingValueIsExplained() {
        QFETCH(QByteArray, program);
        QFETCH(QString, reason);
        const QJsonArray findings =
            check("import tensorflow as tf\nsess = tf.Session()\n" + program + "sess.run(v + 1)\n");
        QCOMPARE(codesOf(findings), "uninitialized_variable");
        VERIFY_HAS(findings[0]["message"].toString(), reason);
    }

    void aHangIsAFinding() {
        const QJsonArray findings =
            check("import tensorflow as tf\nq = tf.FIFOQueue(1, tf.int32)\nprint('out')\n"
                  "tf.Session().run(q.dequeue())\n");
        QCOMPARE(codesOf(findings), "no_producer");
        QCOMPARE(findings[0]["line"], 4);
    }

    void aGraphFileIsReadAndNotRun() {
        const Terminal terminal;
        for (const auto& [both, code] :
             {std::pair("tf.group(v + 1, v.assign(2))", "unordered_read_write"),
              {"w = v.assign(2); tf.cond(tf.placeholder(tf.bool), lambda: w + 1, lambda: 0)",
               "effect_outside_cond"},
              {"v + 1, v.assign(2)", ""}}) {
            terminal.write("a.py",
                           QByteArray("import tensorflow as tf\nv = tf.Variable(1)\n") + both);
            QCOMPARE(terminal.flowstep({"export", "a.py", "-o", "graph.pbtxt"}).status, 0);
            QCOMPARE(codesOf(findingsOf(terminal.flowstep({"check", "--json", "graph.pbtxt"}))),
                     code);
        }
    }

    void theManualIsRight() {
        const QString manual = contentsOf(SOURCE_FOLDER "/docs/findings.md");
        const QRegularExpression entry("### `(\\w+)`\n.*?```python\n(.*?)```.*?```python\n(.*?)```",
                                       QRegularExpression::DotMatchesEverythingOption);
        const QString start = "import tensorflow as tf\nsess = tf.Session()\n";
        qsizetype count = 0;
        for (const QRegularExpressionMatch& found : entry.globalMatch(manual)) {
            QCOMPARE(codesOf(check((start + found.captured(2)).toUtf8())), found.captured(1));
            QCOMPARE(codesOf(check((start + found.captured(3)).toUtf8())), "");
            ++count;
        }
        QCOMPARE(count, manual.count("\n### "));
        QVERIFY(count >= 9);
    }
};

QTEST_GUILESS_MAIN(TestCheck)
#include "tst_check.moc"
