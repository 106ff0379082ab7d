#include "tests/programs/recorded_case.h"

#include <QDirIterator>
#include <QTest>

using namespace flowstep;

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
        const QString fault = faultOfCase(stem, {"--seed", QString::number(m_seed)});
        QVERIFY2(fault.isEmpty(), qPrintable(fault));
    }

private:
    int m_seed = qEnvironmentVariableIntValue("SEED");
};

QTEST_GUILESS_MAIN(TestRecorded)
#include "tst_recorded.moc"
