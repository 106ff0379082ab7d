#include "tests/programs/command.h"

#include <QDir>
#include <QRegularExpression>
#include <QTest>

using namespace flowstep;

/// No value that Python passes may crash the engine. BINDING_SEED picks other values than usual.
class TestBadValues : public QObject {
    Q_OBJECT

private slots:
    void callsSurvive_data() {
        QTest::addColumn<QString>("program");
        const QDir folder(SOURCE_FOLDER "/tests/programs/api");
        for (const QString& name : folder.entryList({"*.py"}))
            QTest::newRow(qPrintable(name)) << folder.filePath(name);
        QTest::newRow("other calls") << SOURCE_FOLDER "/tests/binding/other_calls.py";
    }
    void callsSurvive() {
        QFETCH(QString, program);
        const Outcome outcome =
            Terminal().flowstep({"run", SOURCE_FOLDER "/tests/binding/mutate_calls.py", program,
                                 QString::number(qEnvironmentVariableIntValue("BINDING_SEED"))});
        QVERIFY2(outcome.status == 0, qPrintable(outcome.err.right(600)));
        const auto count = QRegularExpression(R"((\d+) bad calls)").match(outcome.out);
        QVERIFY2(count.hasMatch(), qPrintable(outcome.out));
        m_callCount += count.captured(1).toInt();
    }
    void cleanupTestCase() { QCOMPARE_GT(m_callCount, 0); }

private:
    int m_callCount = 0;
};

QTEST_GUILESS_MAIN(TestBadValues)
#include "tst_bad_values.moc"
