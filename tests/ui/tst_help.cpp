#include "tests/ui/window_driver.h"

#include "ui/help/manual.h"

#include "ui/window/settings_dialog.h"
#include <QCheckBox>
#include <QDir>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QSpinBox>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTreeWidget>

using namespace flowstep;

class TestHelp : public QObject {
    Q_OBJECT

private slots:
    void theManualHasEveryPageAndNoBrokenLink() {
        QMap<QString, QStringList> anchors;
        const QRegularExpression heading("^#+ (.*)$", QRegularExpression::MultilineOption);
        for (const ManualPage& page : manualPages())
            for (const QRegularExpressionMatch& found : heading.globalMatch(page.text))
                anchors[page.name] << anchorOf(found.captured(1));
        QCOMPARE(anchors.keys(), QDir(SOURCES "/docs").entryList({"*.md"}));
        QStringList broken;
        const QRegularExpression link(R"(\]\(([\w-]+\.md|images/[\w.-]+|(?=#))(?:#([\w-]+))?\))");
        for (const ManualPage& page : manualPages())
            for (const QRegularExpressionMatch& found : link.globalMatch(page.text)) {
                const QString file = found.captured(1).isEmpty() ? page.name : found.captured(1);
                if (!QFile::exists(":/manual/docs/" + file) ||
                    (found.hasCaptured(2) && !anchors[file].contains(found.captured(2))))
                    broken << page.name + found.captured();
            }
        QVERIFY2(broken.isEmpty(), qPrintable(broken.join(' ')));
    }

    void theManualIsSearchedAndItsLinksFollowed() {
        WindowDriver user;
        user.press(Qt::SHIFT | Qt::Key_F1);
        VERIFY_HAS(user.text("Manual"), "Getting started");
        auto& text = static_cast<QTextBrowser&>(user.pane("Manual"));
        QTest::keyClicks(&user.pane("Search the manual"), "clicker");
        VERIFY_HAS(user.text("Manual"), "Teaching a class");
        QCOMPARE(text.textCursor().selectedText(), "clicker");
        QVERIFY(static_cast<QListWidget&>(user.pane("Pages of the manual")).item(0)->isHidden());
        QTest::keyClicks(&user.pane("Search the manual"), "zzz");
        QCOMPARE(user.text("Manual"), "No page has those words.");
        emit text.anchorClicked(QUrl("command-line.md#export"));
        user.settle();
        QCOMPARE(text.cursorForPosition({30, 8}).block().text(), "export");
    }

    void theKeysTheLegendAndTheGlossaryAreInTheMenu() {
        WindowDriver user;
        user.choose("Keys");
        VERIFY_HAS(user.text("Manual"), "Ctrl+Shift+P\nFind a Command");
        user.choose("Legend");
        VERIFY_HAS(user.text("Manual"), "ontrol");
        user.choose("Glossary");
        VERIFY_HAS(user.text("Manual"), "A stop flag that threads share");
    }

    void aCommandIsFoundByItsWords() {
        WindowDriver user;
        user.openText("print('ran')");
        user.press(Qt::CTRL | Qt::SHIFT | Qt::Key_P);
        QTest::keyClicks(&user.pane("Words of the command"), "contin");
        QTest::keyClick(&user.pane("Words of the command"), Qt::Key_Return);
        QTRY_COMPARE(user.text("Console"), "ran");
    }

    void theCommandOfJustThatNameComesFirst() {
        WindowDriver user;
        user.openText("print('ran')");
        user.press(Qt::CTRL | Qt::SHIFT | Qt::Key_P);
        QTest::keyClicks(&user.pane("Words of the command"), "legend");
        QCOMPARE(static_cast<QTreeWidget&>(user.pane("Commands")).currentItem()->text(0), "Legend");
    }

    void theSettingsApplyAtOnceAndAreKept() {
        WindowDriver user;
        user.choose("Settings…");
        const auto* dialog = user.window().findChild<SettingsDialog*>();
        dialog->findChild<QSpinBox*>()->setValue(19);
        dialog->findChildren<QCheckBox*>().at(0)->click();
        user.settle();
        for (int round = 0; round < 2; ++round, user.reopenWindow())
            QVERIFY(user.workspace().theme().isDark && user.workspace().theme().textSize == 19);
    }

    void theTourComesOnceAndStaysInTheWindow() {
        WindowDriver user;
        user.window().offerTour();
        user.openLesson(1);
        for (int stop = 1; stop <= 5; ++stop) {
            const auto* tour = user.window().findChild<QWidget*>("tour");
            const auto* outline = user.window().findChild<QWidget*>("tourOutline");
            QTRY_VERIFY(tour->isVisible() && outline->isVisible());
            QVERIFY(user.window().rect().contains(tour->geometry()));
            QVERIFY(!tour->geometry().intersects(outline->geometry()));
            user.clickButton(stop < 5 ? QStringLiteral("Go On (%1 of 5)").arg(stop) : "Done");
        }
        user.openLesson(2);
        QVERIFY(user.window().findChild<QWidget*>("tour") == nullptr);

        user.choose("Take the Tour");
        QVERIFY(user.window().findChild<QWidget*>("tour") != nullptr);
        user.press(Qt::Key_Escape);
        QVERIFY(user.window().findChild<QWidget*>("tour") == nullptr);
    }
};

QTEST_MAIN(TestHelp)
#include "tst_help.moc"
