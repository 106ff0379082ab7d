#include "tests/ui/browser.h"
#include "tests/ui/window_driver.h"

#include "ui/lessons/lesson.h"

#include <QDir>
#include <QStandardPaths>

using namespace flowstep;

namespace {

constexpr QSize phone(390, 844);

const QByteArray producer = "import tensorflow as tf\n"
                            "q = tf.FIFOQueue(3, tf.int32)\n"
                            "n = tf.Variable(1, name='n')\n"
                            "put = q.enqueue(n.assign_add(1) * 10)\n"
                            "take = q.dequeue()\n"
                            "sess = tf.Session()\n"
                            "sess.run(n.initializer)\n"
                            "sess.run(put); sess.run(put)\n"
                            "print(sess.run(take))\n"
                            "print('</script><img src=x onerror=alert(1)> @data')\n";

bool fitsTheWidth(Browser& browser) {
    return browser.evaluate("document.documentElement.scrollWidth").toInt() == phone.width();
}

} // namespace

class TestSite : public QObject {
    Q_OBJECT

    QTemporaryDir m_site;

private slots:
    void initTestCase() {
        if (QStandardPaths::findExecutable("chromium").isEmpty())
            QSKIP("There is no Chromium to try. scripts/test installs it where apt serves.");
        WindowDriver::outputOf({"site", "-o", m_site.path()});
    }

    void eachLanguageHasItsOwnPictures() {
        const auto bytesOf = [&](const char* name) {
            return WindowDriver::contentsOf(m_site.filePath(name));
        };
        QVERIFY(bytesOf("index.html").contains("10_blocking.png"));
        QVERIFY(bytesOf("index.zh.html").contains("10_blocking.zh.png"));
        QVERIFY(bytesOf("10_blocking.png") != bytesOf("10_blocking.zh.png"));
    }

    void everyPageOfEveryLessonFitsAPhone() {
        Browser browser(phone);
        for (const QString& name : builtInLessons())
            for (const QString language : {"en", "zh"}) {
                const Lesson lesson(builtInLesson(name).toStdString(), language);
                const QString page = name.chopped(2) + (language == "zh" ? "zh.html" : "html");
                browser.open(m_site.filePath(page));
                QCOMPARE(browser.text("#title"), lesson.title());
                for (std::size_t number = 1; number <= lesson.pages.size(); ++number) {
                    browser.evaluate(QStringLiteral("showPage(%1)").arg(number - 1));
                    VERIFY_HAS(browser.text("#page"), QString::number(number) + ' ');
                    QVERIFY2(fitsTheWidth(browser), qPrintable(page));
                    QVERIFY2(
                        browser.evaluate("!!document.querySelector('#picture .box rect')").toBool(),
                        qPrintable(page));
                }
            }
        QCOMPARE(browser.complaints(), QStringList());
    }

    void aLessonIsTakenOnAPhone() {
        Browser browser(phone);
        browser.open(m_site.filePath("index.html"));
        QVERIFY(fitsTheWidth(browser));
        QVERIFY(browser.evaluate("document.querySelector('.card img').naturalWidth").toInt() > 0);
        browser.click("A FIFO queue");
        browser.click("Next");
        QCOMPARE(browser.text("#picture .queue .slot.full"), "10\n20\n30");
        for (int turn = 0; turn < 3; ++turn)
            browser.click("Next");
        QVERIFY(!browser.text("#text").contains("only once"));
        browser.click("each fetch has dequeued");
        VERIFY_HAS(browser.text(".verdict"), "✗ You said: 2: each fetch has dequeued\n✓ 3");
        VERIFY_HAS(browser.text("#text"), "only once");
        QCOMPARE(browser.text("#console"), "20\n");
        browser.click("Legend");
        VERIFY_HAS(browser.text("#legend[open]"), "ontrol");
        browser.click("Lessons");
        QTRY_VERIFY(!browser.text(".card").isEmpty());
        // On a busy machine, what one page has stored may reach the next one late.
        for (int reloads = 0; reloads < 20 && browser.text(".progress").isEmpty(); ++reloads)
            browser.open(m_site.filePath("index.html"));
        QCOMPARE(browser.text(".progress"), "Page 5 of 6");
        browser.click("简体中文");
        browser.click("先进先出队列");
        VERIFY_HAS(browser.text("#text"), "两个取值");
        QCOMPARE(browser.complaints(), QStringList());
    }

    void theReaderPicksTheThreadsOfARace() {
        Browser browser(phone);
        QStringList outcomes;
        // Each bit of the plan is one choice between the two threads.
        for (int plan = 0; plan < 4; ++plan) {
            browser.open(m_site.filePath("15_races.html"), "#page=3");
            for (int choices = plan;
                 browser.text("#console").isEmpty() ||
                 !browser.text(".verdict").contains(QRegularExpression("✓|✗"));) {
                const QStringList ways = browser.text("#threads button").split('\n');
                if (ways.size() < 2) {
                    browser.click("Step");
                    QVERIFY(
                        !browser.text("#sentence").contains(QRegularExpression("asks.*returns")));
                } else {
                    browser.click(ways[choices % 2]);
                    choices /= 2;
                }
            }
            const QString printed = browser.text("#console").trimmed();
            VERIFY_HAS(browser.text(".verdict"),
                       printed == "507" ? "Solved" : "should be 507, but is " + printed);
            outcomes << printed;
        }
        outcomes.removeDuplicates();
        outcomes.sort();
        QCOMPARE(outcomes, (QStringList{"507", "530", "537"}));
    }

    void aRaceWithNoGraphMakesAHandOut() {
        const WindowDriver teacher;
        const QString race = teacher.write(
            "race.py", "import threading\nthread = threading.Thread(target=print, args='a')\n"
                       "thread.start()\nprint('b')\n");
        const QString page = teacher.pathOf("race.html");
        WindowDriver::outputOf({"export", race, "-o", page, "--schedules"});
        Browser browser({1366, 768});
        browser.open(page, "#step=9999");
        QCOMPARE(browser.text("#console").size(), 4);
        QCOMPARE(browser.complaints(), QStringList());
    }

    void aSiteReplacesNoOtherFiles() {
        const WindowDriver teacher;
        const QString own = teacher.write("web/index.html", "mine");
        QCOMPARE(QProcess::execute(WORKER, {"site", "-o", teacher.pathOf("web")}), 2);
        QCOMPARE(WindowDriver::contentsOf(own), "mine");
    }

    void theWindowExportsAHandOutWithItsBookmarks() {
        WindowDriver teacher;
        teacher.openText(producer);
        teacher.stepUntil("puts 30");
        const QString sentence = teacher.sentence();
        teacher.tap(Qt::CTRL | Qt::Key_M);
        teacher.answer({"<i>Two</i>"});
        teacher.press(Qt::Key_F5);
        const QString page = teacher.pathOf("run.html");
        teacher.withFile(page, [&] { teacher.choose("Export View…"); });
        WindowDriver::waitFor([&] { return QFile::exists(page); });
        VERIFY_HAS(WindowDriver::contentsOf(page), "default-src 'none'");

        Browser browser({1366, 768});
        browser.open(page);
        QCOMPARE(browser.text("#bookmarks option"), "Bookmarks\n<i>Two</i>");
        browser.evaluate("byId('bookmarks').value = 0;"
                         "byId('bookmarks').dispatchEvent(new Event('change'))");
        QCOMPARE(browser.text("#sentence"), sentence);
        QCOMPARE(browser.text("#lists .slots .full"), "20\n30");
        QCOMPARE(browser.text("#picture .variable .held"), "3");
        QCOMPARE(browser.text("#source .current"), "put = q.enqueue(n.assign_add(1) * 10)");
        VERIFY_HAS(browser.text("#picture .box.fired"), "put");
        QCOMPARE(browser.text("#console"), "");
        browser.open(page, "#step=9999");
        QCOMPARE(browser.text("#console"), "20\n</script><img src=x onerror=alert(1)> @data\n");
        QCOMPARE(browser.evaluate("document.images.length"), 0);
        QCOMPARE(browser.complaints(), QStringList());
    }
};

QTEST_MAIN(TestSite)
#include "tst_site.moc"
