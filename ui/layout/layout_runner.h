#pragma once

#include "ui/layout/layout.h"

#include <QThreadPool>

#include <functional>

namespace flowstep {

/// Lays out one outline at a time, off the window's thread.
class LayoutRunner final : private QObject {
public:
    LayoutRunner() { m_pool.setMaxThreadCount(1); }
    ~LayoutRunner() override;

    bool isBusy() const { return m_isBusy; }
    /// Must not be busy. `done` is called on the window's thread, with nothing if cancelled.
    void start(Outline outline, std::vector<QSizeF> sizes, bool isAcross,
               std::function<void(std::optional<Layout>)> done);
    void cancel();

private:
    Dot m_dot;
    QThreadPool m_pool;
    bool m_isBusy = false;
    bool m_isCancelled = false;
};

} // namespace flowstep
