#include "ui/builder/canvas_layout.h"

#include "engine/sketch/setting_text.h"
#include "ui/builder/block_words.h"
#include "ui/builder/cable_route.h"
#include "ui/layout/layout.h"

#include <QFontMetricsF>

namespace flowstep {
namespace {

using namespace sketch;

constexpr double tileHeight = 46;
constexpr double labelRowHeight = 14;
constexpr double narrowestTile = 104;
constexpr double widestTile = 300;
constexpr double gripRadius = 10;
constexpr int mostOutlets = 16;
/// The cables are routed at each move of the mouse.
constexpr std::size_t mostTilesToAvoid = 200;

/// Spreads ports evenly along one side.
template <class Port>
void spread(std::span<Port> ports, const QRectF& frame, double y) {
    for (std::size_t index = 0; index < ports.size(); ++index)
        ports[index].at = {frame.left() + frame.width() * (index + 0.5) / ports.size(), y};
}

std::vector<Inlet> inletsOf(BlockId id, const Block& block, const OpType* kind) {
    std::vector<Inlet> inlets;
    for (const Socket socket : socketsOf(id, block, kind)) {
        const bool isConnected = socket.position < std::ssize(block.inputs[socket.argument]);
        const QString name = socket.position == 0 ? argumentName(kind, socket.argument) : QString();
        inlets.push_back(
            {socket, {}, isConnected || socket.position == 0 ? name : "+", isConnected});
    }
    if (kind != nullptr && kind->role == OpRole::Enqueue && kind->outputs.empty()) {
        inlets[0].isAtFoot = true;
        inlets[0].label = CanvasLayout::tr("to a queue");
    }
    return inlets;
}

std::vector<Outlet> outletsOf(BlockId id, const Block& block, const Assembly& assembly, int used) {
    const Part& part = assembly.part(id);
    const int count =
        std::max(used, std::min(outputCountOf(block, part, assembly.kinds()), mostOutlets));
    std::vector<Outlet> outlets;
    for (int index = 0; index < count; ++index) {
        Outlet& outlet = outlets.emplace_back(Outlet{{id, index}});
        if (isVariable(block) && index != ValueOutput)
            outlet.label = index == ItselfOutput ? "ref" : "init";
        else if (index < std::ssize(part.outputs))
            outlet.label = typeText(part.outputs[index]);
    }
    return outlets;
}

QPainterPath controlCurve(const Tile& from, const Tile& to) {
    constexpr double reach = 60;
    const QPointF start = from.handle();
    const bool entersLeft = to.frame.left() > start.x() + 12;
    // On the right it keeps clear of the handle.
    const QPointF end = entersLeft
                            ? QPointF(to.frame.left(), to.frame.center().y())
                            : to.handle() + QPointF(0, start.y() > to.handle().y() ? 14 : -14);
    QPainterPath path(start);
    path.cubicTo(start + QPointF(reach, 0), end + QPointF(entersLeft ? -reach : reach, 0), end);
    return path;
}

LinkKind linkKindOf(const Edge& edge, const Sketch& sketch, const Assembly& assembly) {
    const Block& user = sketch.at(edge.to.block);
    if (takesOp(user, edge.to.argument))
        return LinkKind::Control;
    const OpType* kind = assembly.kinds().find(user.type);
    if (kind != nullptr && (kind->inputs[edge.to.argument].isRef || user.type == compound::shared))
        return LinkKind::Write;
    const OpType* source = assembly.kinds().find(sketch.at(edge.from.block).type);
    if (source == nullptr || source->role != OpRole::Queue)
        return LinkKind::Data;
    const bool movesItems =
        kind != nullptr && (kind->role == OpRole::Enqueue || kind->role == OpRole::Dequeue);
    return movesItems ? LinkKind::Item : LinkKind::Handle;
}

} // namespace

Theme canvasTheme(Theme theme) {
    theme.textSize = Theme().textSize;
    return theme;
}

QPainterPath dataCurve(QPointF from, QPointF to) {
    const QPointF bend(0, std::clamp(std::abs(to.y() - from.y()) / 2, 28.0, 120.0));
    QPainterPath path(from);
    path.cubicTo(from + bend, to - bend, to);
    return path;
}

QRectF ScopeFrame::header() const {
    return {frame.topLeft(), QSizeF(frame.width(), scopeHeaderHeight - 6)};
}

CanvasLayout::CanvasLayout(const Sketch& sketch, const Assembly& assembly)
    : m_places(sketch.idLimit(), noId) {
    const BlockIds ids = sketch.ids();
    std::vector<int> usedOutputs(sketch.idLimit());
    for (const BlockId id : ids)
        for (const Edge& edge : sketch.edgesInto(id))
            if (!takesOp(sketch.at(id), edge.to.argument))
                usedOutputs[edge.from.block] =
                    std::max(usedOutputs[edge.from.block], edge.from.output + 1);
    const QFontMetricsF titles(Theme().font(1, QFont::DemiBold));
    const QFontMetricsF notes(Theme().font(0.82));
    const BlockScopes homes(sketch);
    std::map<std::string, QRectF> scopes;
    for (const BlockId id : ids) {
        const Block& block = sketch.at(id);
        const OpType* kind = assembly.kinds().find(block.type);
        const std::string home = homes.of(block.name);
        m_places[id] = static_cast<int>(m_tiles.size());
        Tile& tile = m_tiles.emplace_back(
            Tile{.id = id,
                 .title = printable(qt(block.name.substr(home.empty() ? 0 : home.size() + 1))),
                 .subtitle = printable(summaryOf(block, sketch)),
                 .tone = toneOf(kind),
                 .status = assembly.part(id).status,
                 .inlets = inletsOf(id, block, kind),
                 .outlets = outletsOf(id, block, assembly, usedOutputs[id]),
                 .hasHandle = block.type != compound::runner});
        double label = 0;
        for (const Inlet& inlet : tile.inlets)
            label = std::max(label, notes.horizontalAdvance(inlet.label) * 0.9 + 8);
        const double width =
            std::clamp(std::max({titles.horizontalAdvance(tile.title) + 28,
                                 notes.horizontalAdvance(tile.subtitle) + 28,
                                 label * tile.inlets.size(), 56.0 * tile.outlets.size()}),
                       narrowestTile, widestTile);
        tile.frame = {0, 0, width, tileHeight + (tile.inlets.empty() ? 0 : labelRowHeight)};
        tile.frame.moveCenter(QPointF(block.x, block.y));
        const auto atFoot = std::ranges::count_if(tile.inlets, &Inlet::isAtFoot);
        spread(std::span(tile.inlets).first(atFoot), tile.frame, tile.frame.bottom());
        spread(std::span(tile.inlets).subspan(atFoot), tile.frame, tile.frame.top());
        spread(std::span(tile.outlets), tile.frame, tile.frame.bottom());
        QRectF around = tile.frame;
        for (std::string scope = home; !scope.empty(); scope = scopeOf(scope))
            scopes[scope] |= around = around.adjusted(-14, -scopeHeaderHeight - 2, 14, 22);
        m_extent |= around.adjusted(-30, -20, 50, 30);
    }
    for (const auto& [scope, frame] : scopes)
        m_scopeFrames.push_back({scope, frame});
    addCables(sketch, assembly);
}

void CanvasLayout::addCables(const Sketch& sketch, const Assembly& assembly) {
    for (const Tile& user : m_tiles) {
        for (const Edge& edge : sketch.edgesInto(user.id))
            if (edge.to.argument == Socket::control)
                m_cables.push_back(
                    {edge, LinkKind::Control, controlCurve(tile(edge.from.block), user)});
        for (const Inlet& inlet : user.inlets) {
            if (!inlet.isConnected)
                continue;
            const Edge edge{sketch.at(user.id).inputs[inlet.socket.argument][inlet.socket.position],
                            inlet.socket};
            const LinkKind kind = linkKindOf(edge, sketch, assembly);
            const Tile& source = tile(edge.from.block);
            QPainterPath path(source.handle());
            if (kind == LinkKind::Control)
                path.cubicTo(source.handle() + QPointF(60, 0), inlet.at - QPointF(0, 60), inlet.at);
            else if (inlet.isAtFoot)
                path = dataCurve(inlet.at, {source.frame.center().x(), source.frame.top()});
            else
                path = dataCurve(source.outlets.at(edge.from.output).at, inlet.at);
            m_cables.push_back({edge, kind, path, inlet.isAtFoot});
        }
    }
    if (m_tiles.size() > mostTilesToAvoid)
        return;
    for (Cable& cable : m_cables) {
        std::vector<QRectF> others;
        for (const Tile& other : m_tiles)
            if (other.id != cable.edge.from.block && other.id != cable.edge.to.block)
                others.push_back(other.frame);
        cable.path = routedRound(cable.path, others);
    }
}

CanvasLayout::Hit CanvasLayout::hitAt(QPointF point) const {
    const auto isAt = [&](QPointF port) { return QLineF(port, point).length() <= gripRadius; };
    for (auto tile = m_tiles.rbegin(); tile != m_tiles.rend(); ++tile) {
        for (const Inlet& inlet : tile->inlets)
            if (isAt(inlet.at))
                return {.tile = &*tile, .inlet = &inlet};
        for (const Outlet& outlet : tile->outlets)
            if (isAt(outlet.at))
                return {.tile = &*tile, .outlet = &outlet};
        if (const bool isHandle = tile->hasHandle && isAt(tile->handle());
            isHandle || tile->frame.contains(point))
            return {.tile = &*tile, .isHandle = isHandle};
    }
    QPainterPathStroker stroker;
    stroker.setWidth(gripRadius);
    for (const Cable& cable : m_cables)
        if (cable.path.controlPointRect().adjusted(-5, -5, 5, 5).contains(point) &&
            stroker.createStroke(cable.path).contains(point))
            return {.cable = &cable};
    for (auto scopeFrame = m_scopeFrames.rbegin(); scopeFrame != m_scopeFrames.rend(); ++scopeFrame)
        if (scopeFrame->header().contains(point))
            return {.scopeFrame = &*scopeFrame};
    return {};
}

} // namespace flowstep
