#pragma once

#include <QCoreApplication>
#include <QElapsedTimer>
#include <QFile>
#include <QTimer>

#include <functional>

namespace flowstep {

inline double millisecondsOf(const std::function<void()>& work) {
    QElapsedTimer clock;
    clock.start();
    work();
    return clock.nsecsElapsed() / 1e6;
}

/// The longest time for which the window has not answered.
class StallMeter {
public:
    StallMeter() {
        QObject::connect(&m_timer, &QTimer::timeout,
                         [this] { m_longest = std::max(m_longest, m_clock.restart()); });
        m_timer.start(5);
        m_clock.start();
    }
    qint64 longestMilliseconds() const { return std::max(m_longest, m_clock.elapsed()); }

private:
    QTimer m_timer;
    QElapsedTimer m_clock;
    qint64 m_longest = 0;
};

inline void waitUntil(const std::function<bool()>& condition) {
    while (!condition())
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
}

inline QByteArray contentsOf(const QString& path) {
    QFile file(path);
    file.open(QIODevice::ReadOnly);
    return file.readAll();
}

/// The peaks of the window and of the processes that it has started, added up.
inline double peakMebibytes() {
    const QByteArray own = QByteArray::number(QCoreApplication::applicationPid());
    double sum = 0;
    for (const QByteArray& process :
         (contentsOf("/proc/self/task/" + own + "/children") + own).split(' '))
        sum += QString(contentsOf("/proc/" + process + "/status"))
                   .section("VmHWM:", 1)
                   .section("kB", 0, 0)
                   .toDouble() /
               1024;
    return sum;
}

} // namespace flowstep
