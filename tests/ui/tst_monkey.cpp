#include "tests/ui/window_driver.h"

#include <QApplication>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QMenuBar>
#include <QPushButton>
#include <QRandomGenerator>

using namespace flowstep;

namespace {

/// Chooses entries, clicks, drags and types, and never waits for the window to be ready.
class Monkey {
public:
    Monkey(QWidget& window, int seed) : m_window(window), m_random(seed) {
        QObject::connect(&m_dismisser, &QTimer::timeout, [this] { dismiss(); });
        m_dismisser.start(3);
    }

    void act() {
        const int kind = m_random.bounded(10);
        if (kind < 4)
            chooseEntry();
        else if (kind < 7)
            useMouse();
        else
            pressKey();
        QCoreApplication::processEvents();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }

private:
    template <class T>
    T anyOf(const QList<T>& items) {
        return items[m_random.bounded(items.size())];
    }

    QList<QAction*> entriesOf(const QWidget& menu) {
        QList<QAction*> entries;
        for (QAction* entry : menu.actions()) {
            if (!entry->isEnabled() || !entry->isVisible() || entry->text() == "&Quit")
                continue;
            // Most entries that open something are left out, so that runs get somewhere.
            const bool opens = QStringList{"&File", "&Examples"}.contains(entry->text());
            if (entry->menu() == nullptr)
                entries << entry;
            else if (!opens || m_random.bounded(6) == 0)
                entries << entriesOf(*entry->menu());
        }
        return entries;
    }

    void chooseEntry() { anyOf(entriesOf(*m_window.findChild<QMenuBar*>()))->trigger(); }

    void useMouse() {
        QWindow* window = m_window.windowHandle();
        const auto anywhere = [&] {
            return QPoint(m_random.bounded(window->width()), m_random.bounded(window->height()));
        };
        const QPoint point = anywhere();
        const int kind = m_random.bounded(6);
        if (kind == 0)
            return QTest::mouseDClick(window, Qt::LeftButton, {}, point);
        const QPoint end = kind == 1 ? anywhere() : point;
        const Qt::MouseButton button = kind == 2 ? Qt::RightButton : Qt::LeftButton;
        QTest::mousePress(window, button, {}, point);
        QTest::mouseMove(window, end);
        QTest::mouseRelease(window, button, {}, end);
    }

    void pressKey() {
        const auto letter = static_cast<Qt::Key>(m_random.bounded(Qt::Key_0, Qt::Key_Z + 1));
        m_window.activateWindow();
        QTest::keyClick(m_window.windowHandle(),
                        anyOf<Qt::Key>({letter, letter, Qt::Key_F11, Qt::Key_F11, Qt::Key_F10,
                                        Qt::Key_F5, Qt::Key_Left, Qt::Key_Right, Qt::Key_Down,
                                        Qt::Key_Tab, Qt::Key_Return, Qt::Key_Delete}));
    }

    /// It picks no file, so it stays in its own folder.
    void dismiss() {
        if (QWidget* popup = QApplication::activePopupWidget())
            popup->close();
        auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
        if (dialog == nullptr)
            return;
        const auto* box = dialog->findChild<QDialogButtonBox*>();
        if (box == nullptr || qobject_cast<QFileDialog*>(dialog) != nullptr)
            dialog->reject();
        else
            box->buttons().at(m_answers++ % box->buttons().size())->click();
    }

    QWidget& m_window;
    QRandomGenerator m_random;
    QTimer m_dismisser;
    int m_answers = 0;
};

} // namespace

class TestMonkey : public QObject {
    Q_OBJECT

private slots:
    /// A row for each round, since Qt Test gives a row five minutes at most.
    void theWindowOutlastsTenThousandActions_data() {
        QTest::addColumn<int>("round");
        for (int round = 0; round < 10; ++round)
            QTest::addRow("%d", round) << round;
    }
    void theWindowOutlastsTenThousandActions() {
        QFETCH(int, round);
        const int seed = qEnvironmentVariableIntValue("MONKEY_SEED");
        WindowDriver user;
        if (round % 5 == 0)
            user.choose("New Graph");
        else if (round % 5 == 1)
            user.openGraphOf("x = tf.train.shuffle_batch([tf.random_normal([3])], 2, 8, 1)\n"
                             "tf.train.AdamOptimizer().minimize(tf.layers.dense(x, 1))");
        else
            user.openLesson(1 + (seed + 5 * round) % 15);
        Monkey monkey(user.window(), 10 * seed + round);
        for (int action = 0; action < 1000; ++action)
            monkey.act();
        user.workspace().setUnsavedEdits(nullptr); // Or the open document would run instead.
        user.workspace().load({user.write("after.py", "raise SystemExit(6 * 7)")});
        user.workspace().go({Stride::Continue});
        user.waitFor([&] { return user.workspace().moment().state().end.has_value(); });
        QCOMPARE(user.workspace().moment().state().end->exitStatus, 42);
    }
};

QTEST_MAIN(TestMonkey)
#include "tst_monkey.moc"
