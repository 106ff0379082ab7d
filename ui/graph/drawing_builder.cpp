#include "ui/graph/drawing_builder.h"

namespace flowstep {

DrawingBuilder::Content DrawingBuilder::wantedContent() const {
    const Highlight* highlight = m_workspace.highlight();
    const GraphId graph = m_workspace.graph();
    return {graph, m_workspace.moment().changedAt(graph),
            highlight && highlight->isolates ? m_workspace.viewOptions().highlight : nullptr,
            m_workspace.viewOptions().showsControlOnly};
}

const Hierarchy& DrawingBuilder::hierarchy() {
    const Content wanted = wantedContent();
    if (m_hierarchy && wanted == m_content)
        return *m_hierarchy;
    m_content = wanted;
    const Moment& moment = m_workspace.moment();
    const GraphIndex& index = m_workspace.index();
    if (!wanted.excerpt && !wanted.showsControlOnly)
        return m_hierarchy.emplace(moment, index);

    const auto isInExcerpt = [&](NodeId node) {
        return !wanted.excerpt || wanted.excerpt->has(node);
    };
    NodeSet shown(index.size());
    for (NodeId node = 0; node < index.size(); ++node) {
        if (!wanted.showsControlOnly)
            shown[node] = isInExcerpt(node);
        else if (isInExcerpt(node))
            for (const NodeId awaiter : index.awaitersOf(node))
                if (isInExcerpt(awaiter))
                    shown[node] = shown[awaiter] = true;
    }
    return m_hierarchy.emplace(moment, index, &shown);
}

void DrawingBuilder::update(const Folds& folds, std::function<void(std::optional<Drawing>)> done) {
    const ViewOptions& viewOptions = m_workspace.viewOptions();
    const Theme theme = sceneTheme(m_workspace.theme());
    Version wanted{
        wantedContent(),         folds, theme, viewOptions.isAcross, viewOptions.colouring,
        LayerLevels(m_workspace)};
    if (isBusy() || wanted == m_version)
        return;
    m_version = std::move(wanted);

    const Moment& moment = m_workspace.moment();
    const auto drawing = std::make_shared<Drawing>(Drawing{
        .outline = outlineOf(moment, hierarchy(), folds, viewOptions.showsControlOnly),
        .colours = m_version->levels.ranges.isEmpty()
                       ? ColourKey(moment, m_workspace.graph(), viewOptions.colouring, theme)
                       : ColourKey(m_version->levels, moment.nodeCount(m_workspace.graph()))});
    std::vector<QSizeF> sizes;
    for (const Box& box : drawing->outline.boxes) {
        BoxFace& face = drawing->faces.emplace_back(faceOf(moment, drawing->outline, box, theme));
        // An op has its own colour, whatever is tucked into it.
        face.shares = drawing->colours.sharesOf(
            box.kind == BoxKind::Scope || box.isOpen ? box.members : std::vector{box.node});
        sizes.push_back(face.size);
    }
    m_runner.start(drawing->outline, sizes, viewOptions.isAcross,
                   [drawing, done = std::move(done)](std::optional<Layout> layout) {
                       if (!layout)
                           return done(std::nullopt);
                       drawing->layout = std::move(*layout);
                       done(std::move(*drawing));
                   });
}

void DrawingBuilder::forget() {
    cancel();
    m_hierarchy.reset();
    m_version.reset();
}

} // namespace flowstep
