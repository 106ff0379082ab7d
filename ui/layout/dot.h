#pragma once

#include <QCache>
#include <QCoreApplication>

#include <atomic>

namespace flowstep {

/// Runs Graphviz's `dot`, and remembers its answers. For one thread at a time.
class Dot {
    Q_DECLARE_TR_FUNCTIONS(Dot)

public:
    /// Returns JSON. Throws if `dot` is missing, fails or is cancelled.
    QByteArray run(const QByteArray& source);
    /// May be called from any thread, and holds until it is called with false.
    void setCancelled(bool isCancelled) { m_isCancelled = isCancelled; }

private:
    QCache<QByteArray, QByteArray> m_answers{32 << 20};
    std::atomic<bool> m_isCancelled = false;
};

} // namespace flowstep
