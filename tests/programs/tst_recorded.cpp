#include "tests/programs/command.h"

#include <QDirIterator>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>
#include <QTest>

using namespace flowstep;

namespace {

QStringList matchesOf(const char* pattern, const QString& text) {
    QStringList found;
    for (const QRegularExpressionMatch& match : QRegularExpression(pattern).globalMatch(text))
        found << match.captured();
    return found;
}

bool areAlike(const QString& wanted, const QString& got) {
    const auto isReal = [](const QString& word) {
        return word.contains(QRegularExpression(R"(^-?\d+[.eE])"));
    };
    if (!isReal(wanted) || !isReal(got))
        return wanted == got;
    const double larger = std::max(std::abs(wanted.toDouble()), std::abs(got.toDouble()));
    return std::abs(wanted.toDouble() - got.toDouble()) <= std::max(1e-3 * larger, 1e-4);
}

/// Empty if words and integers are the same, and reals nearly so. NumPy's padding does not count.
QString difference(const QString& wanted, const QString& got) {
    constexpr const char* token = R"([A-Za-z_][\w/:]*|-?\d+\.?\d*(?:[eE][-+]?\d+)?|\S)";
    const QStringList tokens = matchesOf(token, got);
    qsizetype next = 0;
    for (const QString& line : wanted.split('\n'))
        for (const QString& word : matchesOf(token, line))
            if (const QString other = tokens.value(next++, "the end"); !areAlike(word, other))
                return QString("In '%1': expected %2, got %3").arg(line, word, other);
    return next < tokens.size() ? "More output follows: " + tokens[next] : QString();
}

} // namespace

/// Holds each program below this folder against what TensorFlow 1.14 printed; see docs/testing.md.
class TestRecorded : public QObject {
    Q_OBJECT

private slots:
    void differencesAreFound() {
        QCOMPARE(difference("loss [ 1.0 -2.5] 3", "loss [1.0001 -2.5 ] 3"), "");
        for (const char* wrong : {"loss 1.01 3", "loss 1.0 3.0", "loss 1.0", "loss 1.0 3 4"})
            QVERIFY2(!difference("loss 1.0 3", wrong).isEmpty(), wrong);
    }

    void program_data() {
        QTest::addColumn<QString>("stem");
        // Only the conformance cases are about threads and schedules.
        const QDir root(SOURCE_FOLDER "/tests/programs");
        QStringList paths;
        for (QDirIterator each(root.filePath(m_seed > 1 ? "conformance" : "."), {"*.py"},
                               QDir::Files, QDirIterator::Subdirectories);
             each.hasNext();)
            paths << each.next().chopped(3);
        paths.removeIf([&](const QString& path) {
            const QString folder = root.relativeFilePath(path).section('/', 0, 0);
#ifdef __SANITIZE_ADDRESS__
            if (folder == "memory") // The sanitizer holds freed memory back.
                return true;
            if (path.endsWith("_timeout") && folder == "time") // It is too slow for their limits.
                return true;
#endif
            return folder == "mistakes";
        });
        QVERIFY(!paths.isEmpty());
        paths.sort();
        for (const QString& path : paths)
            QTest::newRow(qPrintable(root.relativeFilePath(path))) << path;
    }
    void program() {
        QFETCH(QString, stem);
        const QJsonObject hang = QJsonDocument::fromJson(contentsOf(stem + ".hang.json")).object();
        QJsonArray outputs =
            QJsonDocument::fromJson(contentsOf(stem + ".outcomes.json"))["possible"].toArray();
        if (outputs.isEmpty()) {
            QVERIFY(QFile::exists(stem + ".out"));
            outputs << QString(contentsOf(stem + ".out"));
        }

        const Outcome outcome =
            Terminal().flowstep({"run", "--seed", QString::number(m_seed), stem + ".py"});
        QVERIFY2(outcome.status == (hang.isEmpty() ? 0 : 3), qPrintable(outcome.err));
        QStringList differences;
        for (const auto& output : outputs)
            differences << difference(output.toString(), outcome.out);
        QVERIFY2(differences.contains(""), qPrintable(differences.first()));
        if (hang.isEmpty())
            return;
        const QStringList words = matchesOf(R"([\w/]+)", outcome.err);
        for (const auto& name : hang["names"].toArray() + hang["cause"])
            QVERIFY2(words.contains(name.toString()), qPrintable(outcome.err));
    }

private:
    int m_seed = qEnvironmentVariableIntValue("SEED");
};

QTEST_GUILESS_MAIN(TestRecorded)
#include "tst_recorded.moc"
