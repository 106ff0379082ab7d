#pragma once

#include "tests/ui/frozen_timers.h"
#include "tests/ui/random_user.h"

#include <QBasicTimer>
#include <QDeadlineTimer>
#include <QEventLoop>

/// Lets a `RandomUser` act, each time after the window and its worker have come to rest. Timers
/// are frozen meanwhile, so the same seed gives the same actions on any machine.
class Monkey final : public QObject {
public:
    /// Each action goes into `log` before it is done, so that a crash leaves its cause there.
    Monkey(flowstep::WindowDriver& driver, quint32 seed, QIODevice& log);

    /// Gives false if the window did not come to rest after some action. It leaves no dialog open.
    bool play(int actions);

protected:
    void timerEvent(QTimerEvent* event) override;

private:
    bool mayFire(const QObject& owner) const;
    bool isAtRest();
    bool isWorkerAtRest();
    void act();
    void write(const QString& action);

    flowstep::WindowDriver& m_driver;
    flowstep::Workspace& m_workspace;
    RandomUser m_user;
    QIODevice& m_log;
    FrozenTimers m_timers;
    QBasicTimer m_tick;
    QEventLoop m_loop;
    QDeadlineTimer m_patience;
    bool m_isThawed = false; ///< All timers fire, while the user waits.
    QDeadlineTimer m_thaw;
    bool m_hasThawEnded = false;
    int m_actionsLeft = 0;
    /// The depth of the event loop in which the innermost unfinished action began.
    int m_actingLevel = -1;
    bool m_isStuck = false;
};
