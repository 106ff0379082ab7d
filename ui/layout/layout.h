#pragma once

#include "ui/layout/outline.h"

#include <QCache>
#include <QCoreApplication>
#include <QPainterPath>

#include <atomic>

namespace flowstep {

inline constexpr double scopeHeaderHeight = 28;

struct Layout {
    std::vector<QRectF> boxes;
    std::vector<QPainterPath> links; ///< From tail to arrow. Empty for a stub.
    bool isAcross = false;           ///< The flow is from left to right.
    QString error;                   ///< If set, nothing else is.
};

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

/// Lays out each open scope by itself, innermost first, so that a change lays out again only the
/// scopes round it. `sizes` has each box's size; for an open box, that of its title.
Layout layOut(const Outline& outline, const std::vector<QSizeF>& sizes, Dot& dot,
              bool isAcross = false);

} // namespace flowstep
