#include "tests/programs/command.h"

#include <QTest>

using namespace flowstep;

/// The types of the native module. `.ci/lint` has mypy check the package against them.
class TestTypes : public QObject {
    Q_OBJECT

private slots:
    void wrongCallsAreRefused() {
        const Outcome outcome =
            Terminal().flowstep({"run", SOURCE_FOLDER "/tests/binding/wrong_calls.py"});
        QVERIFY2(outcome.status == 0, qPrintable(outcome.err));
        QCOMPARE(outcome.out, "All were refused.\n");
    }
    void stubIsComplete() {
        const Outcome outcome =
            Terminal().flowstep({"run", SOURCE_FOLDER "/tests/binding/check_stub.py"});
        QVERIFY2(outcome.status == 0, qPrintable(outcome.err));
        QCOMPARE(outcome.out, "");
        VERIFY_HAS(outcome.err, " compared");
    }
};

QTEST_GUILESS_MAIN(TestTypes)
#include "tst_types.moc"
