#include "tests/ui/monkey.h"

#include "ui/builder/builder_actions.h"
#include "ui/explore/changes_pane.h"
#include "ui/findings/outcomes_pane.h"
#include "ui/source/live_run.h"
#include "ui/tensor/tensor_pane.h"

#include <QApplication>
#include <QClipboard>
#include <QDialog>
#include <QScopedValueRollback>
#include <QThreadPool>

using namespace flowstep;

namespace {

constexpr int patienceMilliseconds = 120'000;
/// Longer than every delay after which the window looks different.
constexpr int thawMilliseconds = 450;
/// Where a pause would catch a run depends on timing, so one that gets this far is restarted.
constexpr StepNumber mostSteps = 4000;

template <class Part>
bool isAny(const QObject& window, bool (Part::*isBusy)() const) {
    return std::ranges::any_of(window.findChildren<Part*>(), isBusy);
}

} // namespace

Monkey::Monkey(WindowDriver& driver, quint32 seed, QIODevice& log)
    : m_driver(driver), m_workspace(driver.workspace()), m_user(driver, seed), m_log(log),
      m_timers([this](const QObject& owner) { return mayFire(owner); }) {}

bool Monkey::play(int actions) {
    QApplication::clipboard()->clear(); // What an earlier play has copied would change the menus.
    m_actionsLeft = actions;
    m_patience.setRemainingTime(patienceMilliseconds);
    m_tick.start(0, this);
    m_loop.exec();
    return !m_isStuck;
}

/// The cursor's frames may show a source that rests, but none that is half way.
bool Monkey::mayFire(const QObject& owner) const {
    // Without a display, a drag of text ends before the button is released, and its scrolling
    // never.
    if (owner.inherits("QPlainTextEdit") || owner.inherits("QTextEdit"))
        return false;
    const RunSource& source = m_workspace.source();
    return &owner == this || m_isThawed ||
           (owner.parent() == &m_workspace.cursor() && !source.isOpening() &&
            source.status() != RunSource::Status::Moving);
}

/// An action that opens a modal dialog returns only when that closes. So the next ones are taken
/// by a timer, which also fires in the dialog's own event loop.
void Monkey::timerEvent(QTimerEvent* /*event*/) {
    const int level = thread()->loopLevel();
    if (level <= m_actingLevel)
        return;
    if (m_patience.hasExpired() && !std::exchange(m_isStuck, true))
        write(QStringLiteral("give up, with the status %1 and the sentence \"%2\"")
                  .arg(static_cast<int>(m_workspace.source().status()))
                  .arg(m_driver.sentence()));
    if (!isAtRest() && !m_isStuck)
        return;
    m_tick.start(0, this);
    if (m_actionsLeft > 0 && !m_isStuck) {
        const QScopedValueRollback acting(m_actingLevel, level);
        act();
    } else if (QWidget* popup = QApplication::activePopupWidget()) {
        popup->close();
    } else if (auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget())) {
        dialog->reject();
    } else {
        m_tick.stop();
        m_loop.quit();
    }
}

bool Monkey::isAtRest() {
    const bool wasActive = m_timers.takeActivity();
    m_tick.start(wasActive ? 0 : 1, this);
    if (!isWorkerAtRest() || wasActive || !m_driver.isSettled())
        return false;
    // Timers that became due during a thaw fire in one more round of the loop.
    if (m_isThawed) {
        m_isThawed = !std::exchange(m_hasThawEnded, m_thaw.hasExpired());
        return false;
    }

    MainWindow& window = m_driver.window();
    const auto pools = window.findChildren<QThreadPool*>()
                       << QThreadPool::globalInstance()
                       << m_workspace.saver().findChild<QThreadPool*>();
    if (std::ranges::any_of(pools, &QThreadPool::activeThreadCount) ||
        isAny(window, &TensorPane::isBusy) || isAny(window, &OutcomesPane::isBusy) ||
        isAny(window, &ChangesPane::isBusy) || isAny(window, &BuilderActions::isTidying))
        return false;
    if (QApplication::activeModalWidget() == nullptr &&
        QApplication::activePopupWidget() == nullptr && !window.isActiveWindow()) {
        window.activateWindow();
        return false;
    }
    // A job that has just ended may have posted its result.
    QCoreApplication::sendPostedEvents();
    return !m_timers.takeActivity();
}

bool Monkey::isWorkerAtRest() {
    Cursor& cursor = m_workspace.cursor();
    const LiveRun* live = m_workspace.liveRun();
    if (live == nullptr)
        return true;
    if (live->recording().lastStep() > mostSteps) {
        m_workspace.restart();
        return false;
    }
    if (live->status() == RunSource::Status::Moving || live->isAwaitingReply())
        return false;
    if (cursor.isAnimating())
        cursor.pause();
    return !cursor.findChild<QTimer*>()->isActive();
}

void Monkey::act() {
    --m_actionsLeft;
    m_patience.setRemainingTime(patienceMilliseconds);
    const RandomUser::Action action = m_user.choose();
    write(action.description);
    if (action.perform)
        return action.perform();
    m_isThawed = true;
    m_hasThawEnded = false;
    m_thaw.setRemainingTime(thawMilliseconds);
}

void Monkey::write(const QString& action) {
    const QStringList modes{"start page", "debugging", "building", "presenting"};
    m_log.write(QStringLiteral("%1 at step %2 of %3, %4 selected: %5\n")
                    .arg(modes[static_cast<int>(m_workspace.mode())])
                    .arg(m_workspace.cursor().step())
                    .arg(m_workspace.recording().lastStep())
                    .arg(m_workspace.selectedNodes().size())
                    .arg(action)
                    .toUtf8());
}
