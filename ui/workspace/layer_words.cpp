#include "ui/workspace/layer_words.h"

#include "ui/workspace/workspace.h"

#include <QLocale>

namespace flowstep {
namespace {

struct LayerWords {
    Q_DECLARE_TR_FUNCTIONS(LayerWords)
};

QString nameOfKind(LayerKind kind, int weights) {
    using enum LayerKind;
    const std::map<LayerKind, QString> names{
        {Input, LayerWords::tr("input")},
        {Embedding, LayerWords::tr("embedding")},
        {Dense, weights > 1 ? LayerWords::tr("%1 dense").arg(weights) : LayerWords::tr("dense")},
        {Convolution,
         weights > 1 ? LayerWords::tr("%1 conv").arg(weights) : LayerWords::tr("conv")},
        {Depthwise, LayerWords::tr("depthwise")},
        {Separable, LayerWords::tr("separable")},
        {Transposed, LayerWords::tr("deconv")},
        {Residual, LayerWords::tr("residual, %1 conv").arg(weights)},
        {Branches, LayerWords::tr("branches, %1 conv").arg(weights)},
        {Recurrent, LayerWords::tr("recurrent")},
        {Lstm, QStringLiteral("LSTM")},
        {Gru, QStringLiteral("GRU")},
        {Attention, LayerWords::tr("attention")},
        {Transformer, LayerWords::tr("transformer")},
        {BatchNorm, LayerWords::tr("batch norm")},
        {LayerNorm, LayerWords::tr("layer norm")},
        {LocalNorm, LayerWords::tr("local norm")},
        {MaxPooling, LayerWords::tr("max pool")},
        {MeanPooling, LayerWords::tr("mean pool")},
        {Spectrum, LayerWords::tr("spectrogram")},
        {Dropout, LayerWords::tr("dropout")},
        {Softmax, LayerWords::tr("softmax")},
        {Loss, LayerWords::tr("loss")},
        {Verdict, LayerWords::tr("prediction")},
        {Sum, LayerWords::tr("sum")},
        {Concatenation, LayerWords::tr("concat")},
        {Reshape, LayerWords::tr("reshape")}};
    const auto found = names.find(kind);
    return found != names.end() ? found->second : QString();
}

} // namespace

LayerFacts factsOfBox(const Workspace& workspace, const Hierarchy& hierarchy, int box) {
    const auto factsOf = [&](int top) {
        return factsOfLayer(workspace.moment(), workspace.index(), workspace.model(),
                            hierarchy.nodesUnder(top));
    };
    LayerFacts facts = factsOf(box);
    if (hierarchy.boxes[box].repeats > 0) {
        int first = hierarchy.boxes[box].children.front();
        // A long series is cut into pages, which are groups with no result of their own.
        while (hierarchy.boxes[first].isGroup && hierarchy.boxes[first].node == noId)
            first = hierarchy.boxes[first].children.front();
        const LayerFacts one = factsOf(first);
        facts.kind = one.kind;
        facts.weightCount = one.weightCount;
        facts.denseCount = one.denseCount;
    }
    return facts;
}

Port resultOfSelectedScope(const Workspace& workspace) {
    const Selection& selection = workspace.selection();
    const Moment& moment = workspace.moment();
    if (const NodeId own = workspace.index().find(moment, selection.scope);
        own != noId && selection.members.empty())
        return {own, 0};
    const std::vector<NodeId> nodes = workspace.selectedNodes();
    const Port result = factsOfLayer(moment, workspace.index(), workspace.model(), nodes).output;
    return result.node != noId || nodes.empty() || !selection.members.empty()
               ? result
               : Port{nodes.back(), 0};
}

QString kindText(const LayerFacts& layer) {
    const bool isMixed = layer.denseCount > 0 && layer.kind >= LayerKind::Convolution &&
                         layer.kind <= LayerKind::Branches;
    const bool isSingle = layer.weightCount <= 1 && !isRecurrent(layer.kind);
    QStringList parts{nameOfKind(layer.kind, layer.weightCount - (isMixed ? layer.denseCount : 0))};
    if (isSingle && !layer.window.empty())
        parts[0] += " " + shapeText(layer.window);
    if (isMixed)
        parts << nameOfKind(LayerKind::Dense, layer.denseCount);
    if (layer.hasLoss && layer.kind != LayerKind::Loss)
        parts << nameOfKind(LayerKind::Loss, 0);
    else if (isSingle && !layer.hasLoss)
        parts << qt(layer.activation).toLower();
    // Or its shape would be a riddle.
    if (isSingle && !layer.hasLoss && layer.window.size() > 1 && layer.shape.rank() == 2)
        parts << LayerWords::tr("flattened");
    parts.removeAll({});
    return parts.join(", ");
}

QString parametersText(const LayerFacts& layer) {
    return layer.parameters == 1  ? LayerWords::tr("1 param")
           : layer.parameters > 0 ? LayerWords::tr("%1 params")
                                        .arg(roughCountText(static_cast<double>(layer.parameters)))
           : layer.sharesWeights ? LayerWords::tr("shared weights")
                                 : QString();
}

int familyOfKind(LayerKind kind) {
    using enum LayerKind;
    // In the order of the theme's colours.
    constexpr std::pair<LayerKind, LayerKind> ranges[] = {
        {Convolution, Branches},   {Dense, Dense},           {Loss, Verdict},
        {MaxPooling, MeanPooling}, {Attention, Transformer}, {Input, Input},
        {Recurrent, Gru},          {BatchNorm, LocalNorm},   {Embedding, Embedding}};
    const auto* found = std::ranges::find_if(
        ranges, [&](const auto& range) { return range.first <= kind && kind <= range.second; });
    return found != std::end(ranges) ? static_cast<int>(found - ranges) : noId;
}

QString familyText(int family) {
    const QStringList names{LayerWords::tr("convolution"),        LayerWords::tr("dense"),
                            LayerWords::tr("loss or prediction"), LayerWords::tr("pooling"),
                            LayerWords::tr("attention"),          LayerWords::tr("input"),
                            LayerWords::tr("recurrent"),          LayerWords::tr("normalization"),
                            LayerWords::tr("embedding")};
    return names.value(family);
}

QString partText(GraphPart part) {
    const QStringList names{{},
                            LayerWords::tr("input"),
                            LayerWords::tr("gradients"),
                            LayerWords::tr("updates"),
                            LayerWords::tr("upkeep"),
                            LayerWords::tr("other outputs")};
    return names.value(static_cast<int>(part));
}

QString shapeText(const PartialShape& shape) {
    if (shape.rank() == 0)
        return LayerWords::tr("scalar");
    QStringList sizes;
    for (int axis = 0; axis < shape.rank(); ++axis)
        sizes << (shape.dim(axis) == unknownSize ? "?" : QString::number(shape.dim(axis)));
    return sizes.join("×");
}

QString roughCountText(double count) {
    int unit = 0;
    for (; count >= 999.5 && unit < 4; ++unit)
        count /= 1000;
    return QString::number(count, 'f', unit > 0 && count < 9.95 ? 1 : 0) +
           QStringList{"", "k", "M", "G", "T"}[unit];
}

QString bytesText(double bytes) {
    return QLocale().formattedDataSize(static_cast<qint64>(std::min(bytes, 1e18)), 1);
}

} // namespace flowstep
