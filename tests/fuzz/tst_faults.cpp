// Each input in faults/PARSER once made that parser crash, hang or run out of memory.
#include "tests/fuzz/parsers.h"

#include <QDirIterator>
#include <QTemporaryDir>
#include <QTest>

class TestFaults : public QObject {
    Q_OBJECT

private slots:
    void anInputIsReadOrRefused_data() {
        QTest::addColumn<QString>("path");
        for (QDirIterator files(FAULTS, QDir::Files, QDirIterator::Subdirectories);
             files.hasNext();) {
            const QString path = files.next();
            QTest::newRow(qPrintable(path.section('/', -2))) << path;
        }
    }
    void anInputIsReadOrRefused() {
        QFETCH(QString, path);
        QFile input(path);
        QVERIFY(input.open(QIODevice::ReadOnly));
        const QTemporaryDir folder;
        QVERIFY_THROWS_NO_EXCEPTION(flowstep::feedParser(path.section('/', -2, -2).toStdString(),
                                                         input.readAll().toStdString(),
                                                         folder.path().toStdString()));
    }
};

QTEST_GUILESS_MAIN(TestFaults)
#include "tst_faults.moc"
