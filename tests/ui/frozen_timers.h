#pragma once

#include <QAbstractEventDispatcher>
#include <QCoreApplication>

#include <functional>

/// Holds back every timer that has a delay, so that what the window shows does not depend on how
/// fast the machine is. It also tells when the event loop has nothing left to do.
class FrozenTimers final : public QObject {
public:
    /// `mayFire` names the exceptions, by the object that the timer belongs to.
    explicit FrozenTimers(std::function<bool(const QObject&)> mayFire)
        : m_mayFire(std::move(mayFire)) {
        qApp->installEventFilter(this);
    }

    /// Whether an event was delivered since the last call.
    bool takeActivity() { return std::exchange(m_wasActive, false); }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override {
        const bool isTimer = event->type() == QEvent::Timer;
        if (isTimer && m_mayFire(*watched))
            return false;
        if (isTimer && hasDelay(watched, static_cast<QTimerEvent*>(event)->timerId()))
            return true;
        m_wasActive = true;
        return false;
    }

private:
    static bool hasDelay(QObject* owner, int id) {
        const auto timers = QAbstractEventDispatcher::instance()->registeredTimers(owner);
        return std::ranges::any_of(
            timers, [&](const auto& timer) { return timer.timerId == id && timer.interval > 0; });
    }

    std::function<bool(const QObject&)> m_mayFire;
    bool m_wasActive = false;
};
