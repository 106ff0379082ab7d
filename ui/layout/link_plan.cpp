#include "ui/layout/link_plan.h"

#include <algorithm>

namespace flowstep {
namespace {

constexpr int hubDegree = 16;
constexpr int openHubDegree = 32;
constexpr int asideDegree = 3;
constexpr int mostEdgesToAside = 6;
constexpr int spanBudget = 1500;

/// A link as its scope sees it: between two of the scope's children.
struct Arc {
    int link;
    int upper;
    int lower;
};

class LinkPlanner {
public:
    explicit LinkPlanner(const Outline& outline)
        : m_outline(outline), m_plans(outline.links.size()), m_outgoing(outline.boxes.size()),
          m_ranks(outline.boxes.size()) {}

    std::vector<LinkPlan> plan() {
        for (int link = 0; link < m_outline.links.size(); ++link)
            addArc(link);
        if (m_outline.isModel)
            stubAllButData();
        stubHubs();
        rank(orderAndBreakCycles());
        stubLongest();
        return std::move(m_plans);
    }

private:
    void addArc(int index) {
        const Link& link = m_outline.links[index];
        const auto parent = [&](int box) { return m_outline.boxes[box].parent; };
        int from = link.from;
        int to = link.to;
        // Boxes are in breadth-first order, so the later of two is never the shallower.
        while (parent(from) != parent(to)) {
            int& later = from > to ? from : to;
            later = parent(later);
        }
        // A variable stands above the ops that write it.
        const bool isWrite = link.kind == LinkKind::Write;
        m_plans[index] = {parent(from), isWrite};
        m_arcs.push_back({index, isWrite ? to : from, isWrite ? from : to});
    }

    /// Between the layers of a model only its data is drawn, and what feeds just a few of them.
    void stubAllButData() {
        constexpr int mostFed = 2;
        std::vector<int> fed(m_outline.boxes.size());
        for (const Arc& arc : m_arcs)
            fed[arc.upper] += int{!m_outline.boxes[arc.lower].isAside};
        std::erase_if(m_arcs, [&](const Arc& arc) {
            const Link& link = m_outline.links[arc.link];
            const Box& upper = m_outline.boxes[arc.upper];
            const Box& lower = m_outline.boxes[arc.lower];
            const bool isAmongLayers = upper.parent == 0 ||
                                       m_outline.boxes[upper.parent].holdsMostLayers ||
                                       m_outline.boxes[upper.parent].repeats > 0;
            const bool isBeside =
                link.kind == LinkKind::Control
                    ? upper.isFoldable || lower.isFoldable
                    : link.isIncidental &&
                          ((upper.holdsData && upper.isFoldable) || fed[arc.upper] > mostFed);
            return m_plans[arc.link].isStub =
                       upper.isAside || lower.isAside || (isAmongLayers && isBeside);
        });
    }

    void stubHubs() {
        std::vector<int> above(m_outline.boxes.size());
        std::vector<int> below(m_outline.boxes.size());
        const auto stubWhere = [&](const auto& isCrowded) {
            std::fill(above.begin(), above.end(), 0);
            std::fill(below.begin(), below.end(), 0);
            for (const Arc& arc : m_arcs) {
                ++below[arc.upper];
                ++above[arc.lower];
            }
            std::erase_if(m_arcs, [&](const Arc& arc) {
                return m_plans[arc.link].isStub =
                           isCrowded(m_outline.boxes[arc.upper], below[arc.upper]) ||
                           isCrowded(m_outline.boxes[arc.lower], above[arc.lower]);
            });
        };
        std::erase_if(m_arcs, [&](const Arc& arc) {
            return m_plans[arc.link].isStub =
                       m_outline.links[arc.link].count > mostEdgesToAside &&
                       (m_outline.boxes[arc.upper].isAside || m_outline.boxes[arc.lower].isAside);
        });
        stubWhere([](const Box& box, int degree) { return box.isAside && degree > asideDegree; });
        stubWhere([](const Box& box, int degree) {
            return degree > (box.isOpen ? openHubDegree : hubDegree);
        });
    }

    /// Depth first from the oldest boxes. Returns them with each after all that lie below it.
    std::vector<int> orderAndBreakCycles() {
        for (Arc& arc : m_arcs)
            m_outgoing[arc.upper].push_back(&arc);
        enum class Visit : std::uint8_t { New, Open, Closed };
        std::vector<Visit> visits(m_outline.boxes.size());
        std::vector<int> finished;
        for (const Arc& start : m_arcs) {
            std::vector<std::pair<int, std::size_t>> path;
            if (visits[start.upper] == Visit::New)
                path.emplace_back(start.upper, 0);
            while (!path.empty()) {
                const auto [box, next] = path.back();
                visits[box] = Visit::Open;
                if (next == m_outgoing[box].size()) {
                    visits[box] = Visit::Closed;
                    finished.push_back(box);
                    path.pop_back();
                    continue;
                }
                ++path.back().second;
                Arc& arc = *m_outgoing[box][next];
                if (visits[arc.lower] == Visit::New) {
                    path.emplace_back(arc.lower, 0);
                } else if (visits[arc.lower] == Visit::Open) {
                    std::swap(arc.upper, arc.lower);
                    m_plans[arc.link].pointsUp ^= true;
                }
            }
        }
        return finished;
    }

    void rank(const std::vector<int>& bottomUp) {
        for (auto box = bottomUp.rbegin(); box != bottomUp.rend(); ++box)
            for (const Arc* arc : m_outgoing[*box])
                m_ranks[arc->lower] = std::max(m_ranks[arc->lower], m_ranks[arc->upper] + 1);
    }

    /// The time that `dot` takes grows with the number of ranks that its edges cross.
    void stubLongest() {
        const auto span = [&](const Arc& arc) { return m_ranks[arc.lower] - m_ranks[arc.upper]; };
        std::stable_sort(m_arcs.begin(), m_arcs.end(),
                         [&](const Arc& a, const Arc& b) { return span(a) < span(b); });
        std::vector<int> spent(m_outline.boxes.size());
        for (const Arc& arc : m_arcs) {
            LinkPlan& plan = m_plans[arc.link];
            plan.isStub = (spent[plan.scope] += span(arc)) > spanBudget;
        }
    }

    const Outline& m_outline;
    std::vector<LinkPlan> m_plans;
    std::vector<Arc> m_arcs;
    std::vector<std::vector<Arc*>> m_outgoing;
    std::vector<int> m_ranks;
};

} // namespace

std::vector<LinkPlan> planLinks(const Outline& outline) {
    return LinkPlanner(outline).plan();
}

} // namespace flowstep
