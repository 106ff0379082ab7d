#pragma once

#include "ui/graph/graph_view.h"

#include <QJsonArray>
#include <QJsonObject>

// The graph, as the script of a hand-out reads it.
namespace flowstep {

/// Most of a step is as it was in the last, so each distinct piece is stored once, and named by its
/// place.
class SharedPieces {
public:
    int add(const QJsonValue& piece);
    const QJsonArray& all() const { return m_pieces; }

private:
    QJsonArray m_pieces;
    QHash<QByteArray, int> m_places;
};

/// A view that is in no window draws only when it is asked to.
GraphScene& drawHeadless(GraphView& view);

/// Where its boxes and edges are.
QJsonObject pictureOf(const GraphScene& scene);
QJsonObject lookOf(const BoxState& state);

// These are classes of the style sheet.
QString markName(Mark mark);
QString linkName(LinkKind kind);

} // namespace flowstep
