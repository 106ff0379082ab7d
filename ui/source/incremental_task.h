#pragma once

#include <QDeadlineTimer>
#include <QTimer>

#include <functional>

namespace flowstep {

/// Does long work on the window's thread a little at a time, so that the window keeps answering.
class IncrementalTask {
public:
    IncrementalTask() {
        QObject::connect(&m_timer, &QTimer::timeout, [this] { work(); });
    }

    /// Calls `piece` until it returns false, and then `done`. The first slice is done at once.
    void start(std::function<bool()> piece, std::function<void()> done) {
        m_piece = std::move(piece);
        m_done = std::move(done);
        m_timer.start();
        work();
    }
    void cancel() { m_timer.stop(); }
    bool isBusy() const { return m_timer.isActive(); }

private:
    void work() {
        constexpr int sliceMilliseconds = 15;
        for (const QDeadlineTimer deadline(sliceMilliseconds); !deadline.hasExpired();) {
            if (!m_piece()) {
                m_timer.stop();
                return std::function(m_done)();
            }
        }
    }

    std::function<bool()> m_piece;
    std::function<void()> m_done;
    QTimer m_timer;
};

} // namespace flowstep
