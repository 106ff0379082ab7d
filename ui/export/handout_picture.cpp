#include "ui/export/handout_picture.h"

#include "ui/export/headless_run.h"

#include <QJsonDocument>

namespace flowstep {
namespace {

/// The box appears when that is built.
NodeId firstNodeOf(const Outline& outline, const Box& box) {
    NodeId first = box.node != noId      ? box.node
                   : box.members.empty() ? std::numeric_limits<NodeId>::max()
                                         : std::ranges::min(box.members);
    for (const int child : box.children)
        first = std::min(first, firstNodeOf(outline, outline.boxes[child]));
    return first;
}

QJsonArray jsonOf(const QRectF& area) {
    return {qRound(area.x()), qRound(area.y()), qRound(area.width()), qRound(area.height())};
}

} // namespace

int SharedPieces::add(const QJsonValue& piece) {
    const QByteArray key = QJsonDocument(QJsonArray{piece}).toJson(QJsonDocument::Compact);
    if (!m_places.contains(key)) {
        m_places[key] = static_cast<int>(m_pieces.size());
        m_pieces << piece;
    }
    return m_places[key];
}

GraphScene& drawHeadless(GraphView& view) {
    view.arrange(view.arrangement());
    waitUntil([&] { return view.isSettled(); });
    return view.graphScene();
}

QJsonObject pictureOf(const GraphScene& scene) {
    const Outline& outline = scene.outline();
    const QStringList kinds{"op", "variable", "queue", "scope"};
    QJsonArray boxes;
    for (const BoxItem* item : scene.boxes())
        boxes << QJsonObject{
            {"frame", jsonOf(item->frame())},
            {"badge", jsonOf(item->badgeArea())},
            {"title", item->face().title},
            {"subtitle", item->face().subtitle},
            {"detail", item->face().detail},
            {"kind", item->box().isOpen ? "open" : kinds[static_cast<int>(item->box().kind)]},
            {"node", firstNodeOf(outline, item->box())}};
    QJsonArray links;
    for (std::size_t index = 0; index < scene.links().size(); ++index) {
        const Link& link = outline.links[index];
        const QPainterPath& drawn = scene.links()[index]->path();
        const QPolygonF way = drawn.isEmpty()
                                  ? QPolygonF({scene.boxes()[link.from - 1]->frame().center(),
                                               scene.boxes()[link.to - 1]->frame().center()})
                                  : drawn.toSubpathPolygons().value(0);
        QStringList points;
        for (const QPointF point : way)
            points << QStringLiteral("%1,%2").arg(point.x(), 0, 'f', 1).arg(point.y(), 0, 'f', 1);
        links << QJsonObject{{"points", points.join(' ')},
                             {"node", std::max(link.consumer, link.source.node)},
                             {"isStub", drawn.isEmpty()},
                             {"kind", linkName(link.kind)}};
    }
    QJsonArray boxOfNode;
    for (const int box : outline.boxOfNode)
        boxOfNode << box - 1; // The root is no box of the scene.
    return {{"extent", jsonOf(scene.extent())},
            {"boxes", boxes},
            {"links", links},
            {"boxOfNode", boxOfNode}};
}

QJsonObject lookOf(const BoxState& state) {
    const QStringList slotTexts = state.queue ? state.queue->slotTexts() : state.tray.slotTexts();
    return {{"mark", markName(state.mark)},
            {"stress", state.isRootOfHang ? "root"
                       : state.isLit      ? "lit"
                       : state.isOutside  ? "outside"
                                          : ""},
            {"value", state.queue ? state.queue->fillText() : state.value.text()},
            {"need", state.need},
            {"tag", state.tag},
            {"slots", QJsonArray::fromStringList(slotTexts)}};
}

QString markName(Mark mark) {
    const QMap<Mark, QString> names{{Mark::Waiting, "waiting"}, {Mark::Ready, "ready"},
                                    {Mark::Fired, "fired"},     {Mark::Done, "done"},
                                    {Mark::Blocked, "blocked"}, {Mark::Woken, "woken"},
                                    {Mark::Dead, "dead"},       {Mark::Failed, "failed"}};
    return names.value(mark);
}

QString linkName(LinkKind kind) {
    return QStringList{"data", "control", "write", "item", "handle"}[static_cast<int>(kind)];
}

} // namespace flowstep
