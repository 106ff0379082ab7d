#include "tests/ui/window_driver.h"

#include "ui/findings/outcomes_pane.h"
#include "ui/program/code_view.h"

#include <QListWidget>

using namespace flowstep;

namespace {

constexpr auto lostUpdate =
    "import threading\nimport tensorflow as tf\n"
    "balance = tf.Variable(500)\n"
    "ops = [balance.assign(tf.add(balance, n, f'add{n}'), name=f'set{n}') for n in (7, 60)]\n"
    "sess = tf.Session()\nsess.run(balance.initializer)\n"
    "threads = [threading.Thread(target=sess.run, args=(op,)) for op in ops]\n"
    "for t in threads: t.start()\nfor t in threads: t.join()\n"
    "print(sess.run(balance))\n";

void explore(WindowDriver& driver) {
    WindowDriver::waitFor(
        [&] { return driver.window().findChild<OutcomesPane*>()->action()->isEnabled(); });
    driver.press(Qt::Key_F8);
}

QListWidget& explored(WindowDriver& driver) {
    explore(driver);
    WindowDriver::waitFor([&] { return !driver.window().findChild<OutcomesPane*>()->isBusy(); });
    return static_cast<QListWidget&>(driver.pane("Outcomes"));
}

void clickOutcome(WindowDriver& driver, QListWidget& list, const QString& text) {
    const QRect row = list.visualItemRect(list.findItems(text, Qt::MatchContains).at(0));
    QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, row.center());
    driver.settle();
}

} // namespace

class TestFindings : public QObject {
    Q_OBJECT

private slots:
    void findingsComeAsTheRunGoesAndMarkLineAndNodes() {
        WindowDriver driver;
        driver.openText("import tensorflow as tf\nn = tf.Variable(0, name='n')\n"
                        "bump = tf.assign_add(n, 1, name='bump')\n"
                        "with tf.control_dependencies([bump]):\n    shown = n\n"
                        "tf.Session().run(shown)\n");
        const auto isMarked = [&](int line) {
            return static_cast<CodeView&>(driver.pane("Program")).marks().underlined.contains(line);
        };
        driver.press(Qt::Key_F11);
        QVERIFY(!driver.pane("Findings").isVisible());
        driver.press(Qt::Key_F5);
        VERIFY_HAS(driver.text("Findings"), "empty_control_block");
        VERIFY_HAS(driver.text("Findings"), "n/Assign never ran");
        QCOMPARE(driver.box("bump").state().flag, "finding");
        QVERIFY(isMarked(4) && isMarked(6) && !isMarked(3));

        driver.workspace().cursor().seek(1);
        driver.settle();
        VERIFY_HAS(driver.text("Findings"), "No mistake");
        QVERIFY(!isMarked(4));
    }

    void aHangNamesItsQueueAsTheGraphViewDoes() {
        WindowDriver driver;
        driver.openText("import tensorflow as tf\nwaiting = tf.FIFOQueue(2, tf.int32)\n"
                        "tf.Session().run(waiting.dequeue())\n");
        driver.press(Qt::Key_F5);
        VERIFY_HAS(driver.text("Findings"), "waiting");
        QVERIFY(!driver.text("Findings").contains(QRegularExpression(R"(fifo_queue\b)")));
        driver.clickButton("Close the Queue");
        QVERIFY(!driver.text("Findings").contains(QRegularExpression(R"(fifo_queue\b)")));
    }

    void anOutcomeIsLoadedWhereItsScheduleParts() {
        WindowDriver driver;
        driver.openText(lostUpdate);
        QListWidget& list = explored(driver);
        QCOMPARE(list.count(), 3);
        VERIFY_HAS(driver.text("Search for outcomes"), "There are no others");
        for (const QString balance : {"507", "560", "567"}) {
            clickOutcome(driver, list, "It prints “" + balance + "” where");
            QVERIFY(driver.step() > 0 && driver.workspace().cursor().canGoOn());
            const auto& racers = driver.workspace().viewOptions().racingOps;
            QCOMPARE(racers.size(), 2U);
            VERIFY_HAS(driver.box(qt(racers[0])).state().flag, "races: first");
            VERIFY_HAS(driver.box(qt(racers[1])).state().flag, "races: second");
            driver.press(Qt::Key_F5);
            VERIFY_HAS(driver.text("Console"), balance);
        }
        driver.clickButton("Close");
        QCOMPARE(driver.workspace().launch().schedule, "");
    }

    void anOutcomeMayBeLongAndLookLikeAReply() {
        WindowDriver driver;
        driver.openText(R"(print('{"error": "noise"}\n' * 20000))");
        QListWidget& list = explored(driver);
        QCOMPARE(driver.text("Search for outcomes"),
                 "Outcomes: 1. Schedules tried: 1. There are no others.");
        VERIFY_HAS(list.item(0)->text(), R"({"error": "noise"})");
    }

    void aSearchThatCannotBeginSaysWhy() {
        WindowDriver driver;
        driver.openText(lostUpdate);
        // The search makes its temporary folder there.
        const QByteArray usual = qgetenv("TMPDIR");
        qputenv("TMPDIR", "/proc");
        const auto restore =
            qScopeGuard([&] { usual.isNull() ? qunsetenv("TMPDIR") : qputenv("TMPDIR", usual); });
        QCOMPARE(explored(driver).count(), 0);
        VERIFY_HAS(driver.text("Search for outcomes"), "no result. ");
        VERIFY_HAS(driver.text("Search for outcomes"), "Cannot make the folder '/proc/flowstep-");
    }

    void aSearchCanBeCutShort() {
        WindowDriver driver;
        driver.openText("import threading\ndef work(n):\n    for _ in range(30): print(n)\n"
                        "for n in range(3): threading.Thread(target=work, args=(n,)).start()\n");
        explore(driver);
        const QRegularExpression several("so far. Outcomes: ([2-9]|\\d\\d)");
        WindowDriver::waitFor([&] { return driver.text("Search for outcomes").contains(several); });
        driver.clickButton("Enough");
        WindowDriver::waitFor(
            [&] { return driver.text("Search for outcomes").contains("not complete"); });
        QVERIFY(static_cast<QListWidget&>(driver.pane("Outcomes")).count() > 1);
    }
};

QTEST_MAIN(TestFindings)
#include "tst_findings.moc"
