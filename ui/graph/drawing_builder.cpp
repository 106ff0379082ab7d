#include "ui/graph/drawing_builder.h"
#include "ui/workspace/layer_words.h"

namespace flowstep {
namespace {

/// A model of a few ops is drawn as those.
bool hasLayersAtTop(const Outline& outline) {
    return std::ranges::any_of(outline.boxes[0].children, [&](int child) {
        return outline.boxes[child].holdsData && outline.boxes[child].isFoldable;
    });
}

} // namespace

DrawingBuilder::Content DrawingBuilder::wantedContent() const {
    const Highlight* highlight = m_workspace.highlight();
    const GraphId graph = m_workspace.graph();
    return {graph, m_workspace.moment().changedAt(graph),
            highlight && highlight->isolates ? m_workspace.viewOptions().highlight : nullptr,
            m_workspace.viewOptions().showsControlOnly};
}

const Hierarchy& DrawingBuilder::hierarchy() {
    const Content wanted = wantedContent();
    if (!wanted.excerpt && !wanted.showsControlOnly)
        return *m_workspace.hierarchy();
    if (m_excerpt && wanted == m_content)
        return *m_excerpt;
    m_content = wanted;
    const Moment& moment = m_workspace.moment();
    const GraphIndex& index = m_workspace.index();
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
    return m_excerpt.emplace(moment, index, &shown);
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
    sizes.reserve(drawing->outline.boxes.size());
    for (const Box& box : drawing->outline.boxes)
        sizes.push_back(drawing->faces.emplace_back(faceIn(*drawing, box, theme)).size);
    m_runner.start(drawing->outline, sizes, viewOptions.isAcross,
                   [drawing, done = std::move(done)](std::optional<Layout> layout) {
                       if (!layout)
                           return done(std::nullopt);
                       drawing->layout = std::move(*layout);
                       done(std::move(*drawing));
                   });
}

BoxFace DrawingBuilder::faceIn(const Drawing& drawing, const Box& box, const Theme& theme) {
    const Moment& moment = m_workspace.moment();
    const Box& parent = drawing.outline.boxes[std::max(box.parent, 0)];
    const bool isLayer = box.holdsData && m_workspace.model().map.hasLayers() && !box.isOpen &&
                         box.kind != BoxKind::Queue &&
                         (box.isFoldable || (box.parent == 0 && hasLayersAtTop(drawing.outline)) ||
                          parent.holdsMostLayers);
    BoxFace face = isLayer ? faceOfLayer(moment, drawing.outline, box,
                                         factsOfBox(m_workspace, hierarchy(), box.origin), theme)
                           : faceOf(moment, drawing.outline, box, theme);
    if (m_version->colouring >= Colouring::Time) {
        if (const int level = m_version->levels.levelOfShares(box.members); level != noId)
            face.shares = {{drawing.colours.entries()[level].colour, 1}};
    } else if (m_version->colouring != Colouring::None) {
        // An op has its own colour, whatever is tucked into it.
        face.shares = drawing.colours.sharesOf(
            box.kind == BoxKind::Scope || box.isOpen ? box.members : std::vector{box.node});
    } else if (face.family != noId) {
        face.shares = {{theme.kindColor(face.family), 1}};
    }
    return face;
}

void DrawingBuilder::forget() {
    cancel();
    m_excerpt.reset();
    m_version.reset();
}

} // namespace flowstep
