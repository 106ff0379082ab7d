// Follows the manual's transcripts, on the files that it tells its reader to save.
#include "tests/programs/command.h"
#include "tests/programs/manual_listings.h"

#include <QProcess>
#include <QTest>

using namespace flowstep;

namespace {

QStringList commandsIn(const QString& page) {
    const QRegularExpression transcript("^```console\n(.*?)^```",
                                        QRegularExpression::DotMatchesEverythingOption |
                                            QRegularExpression::MultilineOption);
    QStringList commands;
    for (const QRegularExpressionMatch& found : transcript.globalMatch(page))
        commands << found.captured(1).split("$ flowstep ", Qt::SkipEmptyParts);
    return commands;
}

} // namespace

class TestManual : public QObject {
    Q_OBJECT

private slots:
    void eachTranscriptIsTrue_data() {
        QTest::addColumn<QString>("page");
        const QMap<QString, QString> pages = pagesIn(SOURCE_FOLDER "/docs");
        QVERIFY(!commandsIn(pages.value("why-it-hangs.md")).isEmpty());
        for (const auto& [name, page] : pages.asKeyValueRange())
            if (!commandsIn(page).isEmpty())
                QTest::newRow(qPrintable(name)) << page;
    }
    void eachTranscriptIsTrue() {
        QFETCH(QString, page);
        const Terminal terminal;
        const QMap<QString, QByteArray> listings = listingsIn(page);
        for (const auto& [name, text] : listings.asKeyValueRange())
            terminal.write(name, text);
        for (const QString& command : commandsIn(page)) {
            QStringList lines = command.split('\n', Qt::SkipEmptyParts);
            const Outcome outcome = terminal.flowstep(QProcess::splitCommand(lines.takeFirst()));
            const QString printed = outcome.out + outcome.err;
            QVERIFY2(!lines.isEmpty() || (outcome.status == 0 && printed.isEmpty()),
                     qPrintable(printed));
            for (const QString& line : lines) {
                QStringList parts = line.split(u'…');
                for (QString& part : parts)
                    part = QRegularExpression::escape(part);
                const QRegularExpression wanted('^' + parts.join(".*") + '$',
                                                QRegularExpression::MultilineOption);
                QVERIFY2(printed.contains(wanted), qPrintable(line + " is not in:\n" + printed));
            }
        }
    }
};

QTEST_GUILESS_MAIN(TestManual)
#include "tst_manual.moc"
