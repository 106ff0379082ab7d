#include "ui/builder/auto_layout.h"

#include <set>

namespace flowstep {
namespace {

/// For the dtype and shape under a block.
constexpr QSizeF roomRoundTile(14, 14);

/// Breadth first, as a layout wants. A block's box has its id as `node`.
Outline outlineOf(const sketch::Sketch& blocks, const CanvasLayout& canvasLayout) {
    std::map<std::string, sketch::BlockIds> members;
    std::map<std::string, Strings> inner;
    const sketch::BlockScopes homes(blocks);
    for (const Tile& tile : canvasLayout.tiles())
        members[homes.of(blocks.at(tile.id).name)].push_back(tile.id);
    for (const ScopeFrame& scopeFrame : canvasLayout.scopeFrames())
        inner[sketch::scopeOf(scopeFrame.scope)].push_back(scopeFrame.scope);
    Outline outline{.boxes = {{.isOpen = true}}, .boxOfNode = std::vector<int>(blocks.idLimit())};
    for (int parent = 0; parent < std::ssize(outline.boxes); ++parent) {
        if (!outline.boxes[parent].isOpen)
            continue;
        const std::string path = outline.boxes[parent].path;
        const auto add = [&](Box box) {
            outline.boxes[parent].children.push_back(static_cast<int>(outline.boxes.size()));
            outline.boxes.push_back(std::move(box));
        };
        for (const sketch::BlockId id : members[path]) {
            outline.boxOfNode[id] = static_cast<int>(outline.boxes.size());
            add({.kind = BoxKind::Op, .node = id, .parent = parent});
        }
        for (const std::string& scope : inner[path])
            add({.path = scope, .parent = parent, .isOpen = true});
    }
    std::set<std::pair<int, int>> linked;
    for (const Cable& cable : canvasLayout.cables()) {
        const int from = outline.boxOfNode[cable.edge.from.block];
        const int to = outline.boxOfNode[cable.edge.to.block];
        linked.insert(cable.isReversed ? std::pair(to, from) : std::pair(from, to));
    }
    for (const auto& [from, to] : linked)
        if (from != to)
            outline.links.push_back({.from = from, .to = to, .count = 1});
    return outline;
}

} // namespace

void AutoLayout::start(const CanvasLayout& canvasLayout) {
    if (isBusy() || canvasLayout.tiles().empty())
        return;
    const Outline outline = outlineOf(m_document.sketch(), canvasLayout);
    std::vector<QSizeF> sizes;
    sizes.reserve(outline.boxes.size());
    for (const Box& box : outline.boxes)
        sizes.push_back(box.isOpen ? QSizeF(80, scopeHeaderHeight)
                                   : canvasLayout.tile(box.node).frame.size() + roomRoundTile);
    m_runner.start(outline, sizes, false,
                   [this, boxes = outline.boxOfNode,
                    revision = m_document.revision()](std::optional<Layout> layout) {
                       if (layout && layout->error.isEmpty() && revision == m_document.revision())
                           m_document.move(tr("Tidy Up"), [&](sketch::Sketch& edited) {
                               for (const sketch::BlockId id : edited.ids()) {
                                   const QPoint centre =
                                       layout->boxes[boxes[id]].center().toPoint();
                                   edited.edit(id).x = centre.x();
                                   edited.edit(id).y = centre.y();
                               }
                           });
                       emit finished(layout ? layout->error : QString());
                   });
}

} // namespace flowstep
