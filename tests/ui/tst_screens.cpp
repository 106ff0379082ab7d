#include "tests/ui/cut_text.h"
#include "tests/ui/window_driver.h"

#include "ui/graph/following.h"
#include "ui/lessons/lesson_guide.h"
#include "ui/workspace/language.h"

#include "ui/lessons/lesson_pane.h"
#include <QAbstractScrollArea>
#include <QAction>
#include <QLabel>
#include <QScrollBar>

using namespace flowstep;

namespace {

constexpr QSize projector(1280, 720);
constexpr QSize laptop(1366, 768);

const QByteArray lecture = R"(import tensorflow as tf

q = tf.FIFOQueue(4, tf.float32, shapes=[()])
with tf.variable_scope("producer"):
    count = tf.get_variable("count", initializer=0.0)
    with tf.control_dependencies([tf.assign_add(count, 1.0)]):
        put = q.enqueue(count * 10)
with tf.variable_scope("consumer"):
    total = tf.get_variable("total", initializer=0.0)
    pair = q.dequeue_many(2)
    add = tf.assign_add(total, tf.reduce_sum(pair))
sess = tf.Session()
sess.run(tf.global_variables_initializer())
coord = tf.train.Coordinator()
threads = tf.train.QueueRunner(q, [put]).create_threads(sess, coord, start=True)
print(sess.run(add))
coord.request_stop()
coord.join(threads)
)";

/// Looks at the window as the audience does.
class Viewer : public WindowDriver {
public:
    explicit Viewer(QSize screen) : m_screen(screen) {
        window().resize(screen);
        window().findChild<QAction*>("still")->trigger(); // The camera then need not be awaited.
    }

    void takeSeat() {
        if (m_screen == projector)
            press(Qt::Key_F12);
    }

    QStringList faults(const std::vector<NodeRef>& subjects) {
        waitFor([this] { return !view().isGliding(); });
        settle();
        QStringList found;
        for (const QString& text : cutTextsIn(window()))
            found << "cut off: " + text;
        for (const NodeRef node : subjects)
            if (const BoxItem* item = scene().boxOf(node);
                item != nullptr && !view().seenArea().contains(item->frame()))
                found << "out of view: " + item->face().title;
        if (window().size() != m_screen)
            found << "the window has outgrown the screen";
        if (isScrolled(LessonPane::tr("Lesson")))
            found << "the page needs scrolling";
        return found;
    }

    bool isScrolled(const QString& name) const {
        const auto& area = static_cast<QAbstractScrollArea&>(pane(name));
        return area.isVisible() && area.verticalScrollBar()->maximum() > 0;
    }

private:
    QSize m_screen;
};

} // namespace

/// The test's screen has the projector's size, which presenter mode fills.
class TestScreens : public QObject {
    Q_OBJECT

private slots:
    void cutTextIsNoticed() {
        Viewer viewer(laptop);
        viewer.openText("import tensorflow as tf\n"
                        "tf.constant(1, name='a_name' * 12)");
        viewer.press(Qt::Key_F5);
        QLabel label("Too narrow", &viewer.window());
        label.resize(30, 20);
        label.show();
        const QString cut = cutTextsIn(viewer.window()).join('\n');
        VERIFY_HAS(cut, "Too narrow");
        VERIFY_HAS(cut, QRegularExpression("a_name\\w*…"));
    }

    void everyPageShowsItsPoint_data() {
        QTest::addColumn<int>("number");
        QTest::addColumn<QString>("language");
        QTest::addColumn<QSize>("screen");
        for (int number = 1; number <= builtInLessons().size(); ++number)
            for (const char* language : {"en", "zh"})
                for (const QSize screen : {projector, laptop})
                    QTest::addRow("%d%s%d", number, language, screen.width())
                        << number << language << screen;
    }
    void everyPageShowsItsPoint() {
        QFETCH(int, number);
        QFETCH(QString, language);
        QFETCH(QSize, screen);
        const Language installed{QLocale(language)};
        Viewer viewer(screen);
        viewer.openLesson(number);
        viewer.takeSeat();
        const LessonGuide& guide = viewer.window().guide();
        QStringList faults;
        for (int page = 0; page < std::ssize(guide.lesson().pages);) {
            QCOMPARE(guide.pageNumber(), page);
            for (const QString& fault : viewer.faults(viewer.workspace().viewOptions().pointedAt))
                faults << QStringLiteral("page %1, %2").arg(page + 1).arg(fault);
            const bool asks = guide.page().role == Role::Predict && !guide.hasArrived();
            page += int{!asks};
            viewer.press(Qt::ALT | (asks ? Qt::Key_1 : Qt::Key_Right));
        }
        faults.removeDuplicates();
        QVERIFY2(faults.isEmpty(), qPrintable(faults.join(" | ")));
    }

    void aLectureShowsEachStepWithItsQueueAndWaiters() {
        Viewer viewer(projector);
        viewer.openText(lecture);
        viewer.takeSeat();
        viewer.stepUntil("starts 2 threads");
        int waits = 0;
        while (!viewer.sentence().contains("rints")) {
            viewer.press(Qt::Key_F11);
            const Moment& moment = viewer.workspace().moment();
            std::vector<NodeRef> subjects = allQueuesAndWaiters(moment);
            waits += int{!subjects.empty()};
            // Where not all of that fits, what the step has touched comes first.
            if (!moment.happened<event::VariableWritten>().empty())
                subjects = touchedByStep(moment);
            if (moment.has(moment.nodeOfStep()))
                subjects.push_back(moment.nodeOfStep());
            const QStringList faults = viewer.faults(subjects);
            QVERIFY2(faults.isEmpty(), qPrintable(viewer.sentence() + faults.join(" | ")));
            QVERIFY(viewer.view().width() > projector.width() * 2 / 3);
        }
        QVERIFY(waits > 0);
    }

    void aDeadlockShowsItsFix_data() {
        QTest::addColumn<QSize>("screen");
        QTest::newRow("projector") << projector;
        QTest::newRow("laptop") << laptop;
    }
    void aDeadlockShowsItsFix() {
        QFETCH(QSize, screen);
        Viewer viewer(screen);
        viewer.openText(QByteArray(lecture).replace("start=True", "start=False"));
        viewer.takeSeat();
        viewer.press(Qt::Key_F5);
        const std::vector<NodeRef> waits = allQueuesAndWaiters(viewer.workspace().moment());
        QCOMPARE(waits.size(), 2);
        // Outside presenter mode, a long line of code scrolls sideways.
        const QStringList faults = viewer.faults(waits).filter(
            QRegularExpression(screen == projector ? "" : "^out of view|…|outgrown"));
        QVERIFY2(faults.isEmpty(), qPrintable(faults.join(" | ")));
        VERIFY_HAS(viewer.text("Notice"), "Fix");
        QVERIFY(!viewer.isScrolled("Notice"));
    }
};

QTEST_MAIN(TestScreens)
#include "tst_screens.moc"
