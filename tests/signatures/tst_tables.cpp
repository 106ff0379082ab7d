#include "tests/programs/command.h"

#include <QTest>

using namespace flowstep;

/// Holds the functions' parameters and the ops' declarations against TensorFlow 1.14's.
class TestTables : public QObject {
    Q_OBJECT

private slots:
    void agree_data() {
        QTest::addColumn<QString>("script");
        QTest::addColumn<int>("leastCompared");
        QTest::newRow("functions") << "check_functions.py" << 2000;
        QTest::newRow("ops") << "check_ops.py" << 500;
    }
    void agree() {
        QFETCH(QString, script);
        QFETCH(int, leastCompared);
        const Outcome outcome =
            Terminal().flowstep({"run", SOURCE_FOLDER "/tests/signatures/" + script});
        QVERIFY2(outcome.status == 0, qPrintable(outcome.err));
        QVERIFY2(outcome.out.isEmpty(), qPrintable(outcome.out));
        QCOMPARE_GE(outcome.err.section(' ', 0, 0).toInt(), leastCompared);
    }
};

QTEST_GUILESS_MAIN(TestTables)
#include "tst_tables.moc"
