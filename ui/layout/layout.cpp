#include "ui/layout/layout.h"

#include "ui/layout/column_wrap.h"
#include "ui/layout/link_plan.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTransform>

#include <set>

namespace flowstep {
namespace {

constexpr double pointsPerInch = 72;
constexpr double sidePadding = 18;
constexpr double footPadding = 26;
constexpr int gateColumnWidth = 4;

/// Where links pass through the top or bottom of an open box. Those from one box share a gate.
struct Gate {
    bool isTop = false;
    double x = 0;
};

/// A child of the scope, or a gate of that child, or a gate of the scope itself.
struct End {
    int box = noId;
    int gate = noId;

    auto operator<=>(const End&) const = default;
};

/// The part of one or more links that lies directly within one scope, from the top down.
struct Segment {
    End upper;
    End lower;
    LinkKind kind = LinkKind::Data;
    QPolygonF spline;
};

struct Sheet {
    std::vector<Gate> gates;
    std::vector<Segment> segments;
    std::map<std::tuple<int, LinkKind, bool, bool>, int> gateIndex;
    std::map<std::tuple<End, End, LinkKind, bool>, int> segmentIndex;
};

/// `dot` has y pointing up.
QPointF pointFrom(const QString& text) {
    return {text.section(',', 0, 0).toDouble(), -text.section(',', 1, 1).toDouble()};
}

int columnOf(const Gate& gate) {
    return static_cast<int>(gate.x) / gateColumnWidth;
}

/// Lays out from the top down. A layout from left to right is made so too, and then transposed.
class Arranger {
public:
    Arranger(const Outline& outline, const std::vector<QSizeF>& sizes, Dot& dot, bool isAcross)
        : m_outline(outline), m_plans(planLinks(outline)), m_dot(dot), m_sheets(sizes.size()),
          m_routes(outline.links.size()) {
        m_layout.isAcross = isAcross;
        for (const QSizeF& size : sizes)
            m_layout.boxes.emplace_back(QPointF(), isAcross ? size.transposed() : size);
    }

    Layout arrange() {
        const auto count = static_cast<int>(m_outline.boxes.size());
        for (int link = 0; link < m_outline.links.size(); ++link)
            if (!m_plans[link].isStub)
                route(link);
        for (int box = count - 1; box >= 0; --box)
            if (!m_outline.boxes[box].children.empty())
                arrangeScope(box);
        for (int box = 1; box < count; ++box)
            m_layout.boxes[box].translate(m_layout.boxes[m_outline.boxes[box].parent].topLeft());
        for (int link = 0; link < m_outline.links.size(); ++link)
            m_layout.links.push_back(pathOf(link));
        if (m_layout.isAcross) {
            const QTransform transposition(0, 1, 1, 0, 0, 0);
            for (QRectF& box : m_layout.boxes)
                box = transposition.mapRect(box);
            for (QPainterPath& path : m_layout.links)
                path = transposition.map(path);
        }
        return std::move(m_layout);
    }

private:
    using Route = std::vector<std::pair<int, int>>; ///< Scopes, and a segment of each.

    void route(int index) {
        const Link& link = m_outline.links[index];
        const LinkPlan& plan = m_plans[index];
        const int top = plan.pointsUp ? link.to : link.from;
        const auto addSegment = [&](Route& route, int scope, End upper, End lower) {
            Sheet& sheet = m_sheets[scope];
            const auto [entry, isNew] = sheet.segmentIndex.try_emplace(
                {upper, lower, link.kind, plan.pointsUp}, sheet.segments.size());
            if (isNew)
                sheet.segments.push_back({upper, lower, link.kind, {}});
            route.emplace_back(scope, entry->second);
        };
        const auto climb = [&](Route& route, int box, bool entersTop) {
            End end{box};
            for (int scope = m_outline.boxes[box].parent; scope != plan.scope;
                 scope = m_outline.boxes[scope].parent) {
                Sheet& sheet = m_sheets[scope];
                const auto [entry, isNew] = sheet.gateIndex.try_emplace(
                    {top, link.kind, plan.pointsUp, entersTop}, sheet.gates.size());
                if (isNew)
                    sheet.gates.push_back({entersTop});
                const End gate{scope, entry->second};
                addSegment(route, scope, entersTop ? gate : end, entersTop ? end : gate);
                end = gate;
            }
            return end;
        };
        Route& route = m_routes[index];
        Route descent;
        const End upper = climb(route, top, false);
        const End lower = climb(descent, plan.pointsUp ? link.from : link.to, true);
        addSegment(route, plan.scope, upper, lower);
        route.insert(route.end(), descent.rbegin(), descent.rend());
    }

    /// Names count within the scope, so that a scope's source changes only when the scope does.
    std::string nameOf(int scope, End end) const {
        if (end.box == scope)
            return fmt::format("g{}", end.gate);
        const int place = end.box - m_outline.boxes[scope].children[0];
        if (end.gate == noId)
            return fmt::format("b{}", place);
        const Gate& gate = m_sheets[end.box].gates[end.gate];
        return fmt::format("b{}:c{}:{}", place, columnOf(gate), gate.isTop ? 'n' : 's');
    }

    /// A box with gates is a table with a narrow cell at each, which is how `dot` takes ports.
    std::string shapeOf(int box) const {
        const QSize size = m_layout.boxes[box].size().toSize();
        if (m_sheets[box].gates.empty())
            return fmt::format("width={:.3f} height={:.3f}", size.width() / pointsPerInch,
                               size.height() / pointsPerInch);
        std::set<int> columns;
        for (const Gate& gate : m_sheets[box].gates)
            columns.insert(columnOf(gate));
        std::string cells;
        int x = 0;
        const auto addCell = [&](int right, const std::string& port) {
            if (right > x)
                cells += fmt::format("<td port='{}' fixedsize='true' width='{}' height='{}'></td>",
                                     port, right - x, size.height());
            x = right;
        };
        for (const int column : columns) {
            addCell(column * gateColumnWidth, "gap");
            addCell((column + 1) * gateColumnWidth, fmt::format("c{}", column));
        }
        addCell(size.width(), "gap");
        return "shape=plain fixedsize=false label=<<table border='0' cellborder='0' "
               "cellspacing='0' cellpadding='0'><tr>" +
               cells + "</tr></table>>";
    }

    /// None of the user's text goes into it.
    std::string sourceOf(int scope) const {
        const Sheet& sheet = m_sheets[scope];
        // The boxes of a model tell their shapes, so its edges need no room for them.
        std::string source = m_layout.isAcross ? (wraps(scope) ? "nodesep=0.5 ranksep=0.7 "
                                                               : "nodesep=0.5 ranksep=1.1 ")
                             : wraps(scope)    ? "nodesep=0.36 ranksep=0.44 "
                                               : "nodesep=0.42 ranksep=0.55 ";
        source += "node[shape=box fixedsize=true label=\"\"] edge[arrowhead=none]\n";
        const std::vector<int> apart = wraps(scope) ? lonersOf(scope) : std::vector<int>();
        for (const int child : m_outline.boxes[scope].children)
            if (!std::ranges::binary_search(apart, child))
                source += fmt::format("{}[{}]\n", nameOf(scope, {child}), shapeOf(child));
        for (int gate = 0; gate < sheet.gates.size(); ++gate)
            source += fmt::format("{{rank={} g{}[width=0.01 height=0.01]}}\n",
                                  sheet.gates[gate].isTop ? "source" : "sink", gate);
        for (std::size_t index = 0; index < sheet.segments.size(); ++index) {
            const Segment& segment = sheet.segments[index];
            source += fmt::format("{}->{}[id={} weight={}]\n", nameOf(scope, segment.upper),
                                  nameOf(scope, segment.lower), index,
                                  segment.kind == LinkKind::Item ? 3 : 1);
        }
        return wraps(scope) ? source : source + columnsOfLoners(scope);
    }

    bool wraps(int scope) const {
        return scope == 0 && m_outline.isModel && !m_sheets[0].segments.empty();
    }

    /// The children with no drawn edge.
    std::vector<int> lonersOf(int scope) const {
        std::vector<int> loners = m_outline.boxes[scope].children;
        std::set<int> linked;
        for (const Segment& segment : m_sheets[scope].segments)
            linked.insert({segment.upper.box, segment.lower.box});
        std::erase_if(loners, [&](int box) { return linked.contains(box); });
        return loners;
    }

    /// They would all lie in the top row, far from the rest. Unseen edges stack them beside it.
    std::string columnsOfLoners(int scope) const {
        constexpr std::size_t mostPerColumn = 8;
        const std::vector<int> loners = lonersOf(scope);
        std::string source;
        for (std::size_t index = 1; index < loners.size() && !m_sheets[scope].segments.empty();
             ++index)
            if (index % mostPerColumn != 0)
                source += fmt::format("{}->{}[style=invis]\n", nameOf(scope, {loners[index - 1]}),
                                      nameOf(scope, {loners[index]}));
        return source;
    }

    /// Whether most of the children hang together. Packing would only push those about.
    bool hasMainPart(int scope) const {
        std::map<int, std::vector<int>> neighbours;
        for (const Segment& segment : m_sheets[scope].segments) {
            neighbours[segment.upper.box].push_back(segment.lower.box);
            neighbours[segment.lower.box].push_back(segment.upper.box);
        }
        while (!neighbours.empty()) {
            std::size_t size = 0;
            for (std::vector<int> pending{neighbours.begin()->first}; !pending.empty();) {
                const auto entry = neighbours.extract(pending.back());
                pending.pop_back();
                if (entry) {
                    ++size;
                    pending.insert(pending.end(), entry.mapped().begin(), entry.mapped().end());
                }
            }
            if (size * 2 > m_outline.boxes[scope].children.size())
                return true;
        }
        return false;
    }

    QJsonObject ask(int scope) {
        const auto run = [&, source = sourceOf(scope)](const char* options) {
            const std::string graph = fmt::format("digraph{{{} {}}}", options, source);
            return QJsonDocument::fromJson(m_dot.run(QByteArray::fromStdString(graph))).object();
        };
        const QJsonObject answer = run("");
        // Parts with no edges between them come side by side, which may make a long strip.
        const QPointF corner = pointFrom(answer["bb"].toString().section(',', 2));
        const bool isStrip = corner.x() > 700 && corner.x() > 1.5 * -corner.y();
        return isStrip && !wraps(scope) && m_sheets[scope].gates.empty() && !hasMainPart(scope)
                   ? run("pack=20 packmode=\"graph\"")
                   : answer;
    }

    /// Places the children and segments, and returns what they cover.
    QRectF place(int scope, const QJsonObject& answer) {
        Sheet& sheet = m_sheets[scope];
        QRectF covered;
        const QJsonArray objects = answer["objects"].toArray();
        for (const auto& entry : objects) {
            const QJsonObject object = entry.toObject();
            const QString name = object["name"].toString();
            const QPointF centre = pointFrom(object["pos"].toString());
            if (name.startsWith('g')) {
                sheet.gates.at(name.mid(1).toInt()).x = centre.x();
            } else if (name.startsWith('b')) {
                QRectF& box =
                    m_layout.boxes[m_outline.boxes[scope].children.at(name.mid(1).toInt())];
                box.moveCenter(centre);
                covered |= box;
            }
        }
        const QJsonArray edges = answer["edges"].toArray();
        for (const auto& entry : edges) {
            const QJsonObject edge = entry.toObject();
            if (edge["style"] == "invis")
                continue;
            QPolygonF& spline = sheet.segments.at(edge["id"].toString().toInt()).spline;
            for (const QString& point : edge["pos"].toString().split(' ', Qt::SkipEmptyParts))
                spline << pointFrom(point);
            covered |= spline.boundingRect();
        }
        return covered;
    }

    /// Gives what the model then covers.
    QRectF wrapModel() {
        constexpr QSizeF roomOnSmallScreen(880, 580);
        const std::vector<int> loners = lonersOf(0);
        std::vector<int> linked = m_outline.boxes[0].children;
        std::erase_if(linked, [&](int box) { return std::ranges::binary_search(loners, box); });
        ScopeDrawing drawing;
        for (const int box : linked)
            drawing.boxes.push_back(m_layout.boxes[box]);
        for (const int box : loners)
            drawing.asides.push_back(m_layout.boxes[box]);
        for (const Segment& segment : m_sheets[0].segments)
            drawing.splines.push_back(segment.spline);
        drawing = wrapIntoColumns(drawing, m_layout.isAcross ? roomOnSmallScreen.transposed()
                                                             : roomOnSmallScreen);
        for (std::size_t index = 0; index < linked.size(); ++index)
            m_layout.boxes[linked[index]] = drawing.boxes[index];
        for (std::size_t index = 0; index < loners.size(); ++index)
            m_layout.boxes[loners[index]] = drawing.asides[index];
        for (std::size_t index = 0; index < drawing.splines.size(); ++index)
            m_sheets[0].segments[index].spline = drawing.splines[index];
        return drawing.extent();
    }

    /// With room for the title, which stands at the top left, clear of the edges that come in.
    QRectF frameAround(int scope, const QRectF& content) const {
        const Sheet& sheet = m_sheets[scope];
        const auto hasGate = [&](bool isTop) {
            return std::any_of(sheet.gates.begin(), sheet.gates.end(),
                               [&](const Gate& gate) { return gate.isTop == isTop; });
        };
        if (m_layout.isAcross) {
            QRectF frame =
                content.adjusted(-scopeHeaderHeight - 12, hasGate(true) ? 0 : -sidePadding,
                                 footPadding, hasGate(false) ? 0 : footPadding);
            frame.setHeight(std::max(frame.height(), m_layout.boxes[scope].height()));
            return frame;
        }
        QRectF frame = content.adjusted(-sidePadding, hasGate(true) ? -6 : -scopeHeaderHeight - 10,
                                        sidePadding, hasGate(false) ? -10 : footPadding);
        const double titleWidth = m_layout.boxes[scope].width();
        for (const Gate& gate : sheet.gates)
            if (gate.isTop)
                frame.setLeft(std::min(frame.left(), gate.x - titleWidth));
        frame.setWidth(std::max(frame.width(), titleWidth));
        return frame;
    }

    void arrangeScope(int scope) {
        Sheet& sheet = m_sheets[scope];
        const QRectF content = place(scope, ask(scope));
        const QRectF frame = frameAround(scope, wraps(scope) ? wrapModel() : content);
        for (const int child : m_outline.boxes[scope].children)
            m_layout.boxes[child].translate(-frame.topLeft());
        for (Segment& segment : sheet.segments)
            segment.spline.translate(-frame.topLeft());
        for (Gate& gate : sheet.gates)
            gate.x -= frame.left();
        m_layout.boxes[scope].setSize(frame.size());
    }

    /// Moves an end of a spline onto its gate, so that the parts of a link meet smoothly.
    void meetGate(End end, QPointF& tip, QPointF& control) const {
        if (end.gate == noId)
            return;
        const Gate& gate = m_sheets[end.box].gates[end.gate];
        const QRectF& box = m_layout.boxes[end.box];
        const QPointF target(box.left() + gate.x, gate.isTop ? box.top() : box.bottom());
        control = {target.x(), control.y() + (target.y() - tip.y()) / 2};
        tip = target;
    }

    QPainterPath pathOf(int link) const {
        QPainterPath path;
        for (const auto& [scope, index] : m_routes[link]) {
            const Segment& segment = m_sheets[scope].segments[index];
            QPolygonF points = segment.spline.translated(m_layout.boxes[scope].topLeft());
            if (points.size() < 4)
                return {};
            meetGate(segment.upper, points.first(), points[1]);
            meetGate(segment.lower, points.last(), points[points.size() - 2]);
            if (path.elementCount() == 0)
                path.moveTo(points[0]);
            for (qsizetype at = 1; at + 2 < points.size(); at += 3)
                path.cubicTo(points[at], points[at + 1], points[at + 2]);
        }
        return m_plans[link].pointsUp ? path.toReversed() : path;
    }

    const Outline& m_outline;
    std::vector<LinkPlan> m_plans;
    Dot& m_dot;
    std::vector<Sheet> m_sheets;
    std::vector<Route> m_routes;
    Layout m_layout;
};

} // namespace

Layout layOut(const Outline& outline, const std::vector<QSizeF>& sizes, Dot& dot, bool isAcross) {
    try {
        return Arranger(outline, sizes, dot, isAcross).arrange();
    } catch (const std::exception& error) {
        return {.error = QString::fromUtf8(error.what())};
    }
}

} // namespace flowstep
