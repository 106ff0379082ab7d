#pragma once

#include "ui/source/command_process.h"

#include <QMap>

namespace flowstep {

/// How a later graph differs from an earlier one, by the names of nodes.
struct GraphChanges {
    QStringList added;
    QStringList removed;
    QStringList changed;
    /// For each changed node, what differs, such as "op: Add → Mul".
    QMap<QString, QStringList> details;
};

/// Compares two graph files or programs with `flowstep diff`.
class GraphComparer final : public QObject {
    Q_OBJECT

public:
    GraphComparer();

    void start(const QString& executable, const QString& earlier, const QString& later);
    void cancel() { m_process.cancel(); }

signals:
    void compared(const flowstep::GraphChanges& changes);
    void failed(const QString& error);

private:
    CommandProcess m_process;
};

} // namespace flowstep
