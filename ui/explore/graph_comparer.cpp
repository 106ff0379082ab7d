#include "ui/explore/graph_comparer.h"

#include <QFileInfo>

namespace flowstep {
namespace {

GraphChanges graphChangesOf(const QJsonObject& result) {
    const auto listOf = [](const QJsonValue& array) { return array.toVariant().toStringList(); };
    GraphChanges changes{.added = listOf(result["added"]),
                         .removed = listOf(result["removed"]),
                         .changed = listOf(result["changed"])};
    const QJsonObject details = result["details"].toObject();
    for (const QString& name : changes.changed)
        changes.details[name] = listOf(details[name]);
    return changes;
}

} // namespace

GraphComparer::GraphComparer() {
    connect(&m_process, &CommandProcess::succeeded, this,
            [this](const QJsonObject& result) { emit compared(graphChangesOf(result)); });
    connect(&m_process, &CommandProcess::failed, this, &GraphComparer::failed);
}

void GraphComparer::start(const QString& executable, const QString& earlier, const QString& later) {
    m_process.start(executable, "diff", {earlier, later}, QFileInfo(earlier).path());
}

} // namespace flowstep
