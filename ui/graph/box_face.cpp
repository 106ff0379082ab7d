#include "ui/graph/box_face.h"

#include "engine/recording/narrator.h"
#include "ui/layout/layout.h"
#include "ui/layout/stages.h"
#include "ui/theme/queue_picture.h"
#include "ui/theme/value_glance.h"
#include "ui/workspace/layer_words.h"
#include "ui/workspace/wording.h"
#include "ui/workspace/workspace.h"

namespace flowstep {
namespace {

constexpr double twoRows = 3.0;
constexpr double widest = 19;
constexpr std::size_t mostArguments = 24;

QString opCountText(std::size_t count) {
    return count == 1 ? QCoreApplication::translate("Graph", "1 op")
                      : QCoreApplication::translate("Graph", "%1 ops").arg(countText(count));
}

QString constantText(const ValueSummary& value) {
    const std::shared_ptr statistics =
        isListed(value) || value.dtype == DType::String ? nullptr : statisticsIn(value);
    if (statistics == nullptr)
        return qt(briefText(value, 4));
    return (sizesText(value.shape) + " " + qt(nonFiniteText(*statistics)) + " " +
            qt(rangeText(*statistics, 2)))
        .simplified();
}

/// The type, with the constants that are tucked in: "Mul(·, 10.0)".
QString callText(const Moment& moment, const Outline& outline, const event::NodeAdded& node) {
    if (node.role == OpRole::Constant)
        return "= " + constantText(node.constant);
    if (node.type == "OptimizeDataset" || node.type == "ModelDataset")
        return QCoreApplication::translate("Graph", "added by TensorFlow");
    const std::string_view method = methodOf(node);
    QStringList arguments;
    bool hasConstant = false;
    for (const Port& input :
         std::span(node.inputs).first(std::min(node.inputs.size(), mostArguments))) {
        const event::NodeAdded& source = moment.node({outline.graph, input.node});
        const int box = outline.boxOfNode[input.node];
        const bool isTucked =
            source.role == OpRole::Constant && box != noId && outline.boxes[box].node != input.node;
        arguments << (isTucked ? (isListed(source.constant) ? constantText(source.constant)
                                                            : sizesText(source.constant.shape))
                               : QStringLiteral("·"));
        hasConstant |= isTucked;
    }
    if (!method.empty()) {
        arguments.removeAll("·");
        return qt(method) + "(" + arguments.join(", ") + ")";
    }
    return hasConstant ? qt(node.type) + "(" + arguments.join(", ") + ")" : qt(node.type);
}

/// The handle of a resource variable is a scalar, whatever the variable holds.
const PartialShape& variableShape(const Moment& moment, const event::NodeAdded& node) {
    if (node.outputs[0].dtype == DType::Resource)
        for (const auto& [since, variable] : moment.graph(node.ref.graph).variables)
            if (variable.ref == node.ref)
                return variable.shape;
    return node.outputs[0].shape;
}

bool mayBeListed(const PartialShape& shape) {
    return shape.isFullyKnown() && (shape.rank() == 0 || (std::ranges::max(shape.dims()) <= 8 &&
                                                          shape.elementCount() <= 8));
}

/// In ems. The text of a small value is about as long as it has elements.
double roomForVariable(const PartialShape& shape, const Theme& theme) {
    if (!mayBeListed(shape))
        return std::min(ValueGlance::widthFor(shape, variableFont(theme)) / theme.textSize + 1.5,
                        widest);
    return shape.elementCount() > 1 ? std::min(7 + 2.5 * shape.elementCount(), widest) : 8.5;
}

/// In ems. Only a tensor that is known to have axes gets room for its range.
double roomForBadge(const event::NodeAdded& node, const Theme& theme) {
    constexpr double narrowest = 6;
    if (node.outputs.empty() || node.role == OpRole::Constant || node.outputs[0].shape.rank() < 1 ||
        mayBeListed(node.outputs[0].shape))
        return narrowest;
    const double width = ValueGlance::widthFor(node.outputs[0].shape, badgeFont(theme));
    return std::clamp(width / theme.textSize - 0.6, narrowest, widest);
}

} // namespace

BoxFace faceOf(const Moment& moment, const Outline& outline, const Box& box, const Theme& theme) {
    const QString label =
        qt(box.label) + (box.repeats > 0 ? QStringLiteral(" ×%1").arg(box.repeats) : QString());
    if (box.isOpen)
        return {label, {}, {textWidth(label, titleFont(theme)) + theme.em(3), scopeHeaderHeight}};

    const event::NodeAdded& node = moment.node({outline.graph, box.node});
    const QString names = qt(moment.pythonNames(node.ref));
    BoxFace face{names.isEmpty() ? label : names};
    const QString otherName = face.title == label ? QString() : label;
    const auto widthOf = [&](const QString& title, const QString& subtitle) {
        return textWidth(title, titleFont(theme)) + textWidth(subtitle, subtitleFont(theme));
    };
    const auto sized = [&](double textWidth, double leastEms, double height) {
        const double least = theme.em(leastEms);
        face.size = {std::max(least, std::min<double>(textWidth, theme.em(widest))), height};
        return face;
    };

    if (box.kind == BoxKind::Queue) {
        face.subtitle = queueKindText(node.queue->kind);
        const QSizeF picture = QueuePicture(moment, *node.queue, nullptr).size(theme);
        return sized(widthOf(face.title, face.subtitle) + theme.em(9),
                     picture.width() / theme.textSize + 0.8, picture.height() + theme.em(2.3));
    }
    if (box.kind == BoxKind::Variable) {
        const bool hasShape = node.outputs[0].shape.rank() > 0;
        face.subtitle = !otherName.isEmpty() ? otherName
                        : hasShape           ? qt(toString(node.outputs[0].shape))
                                             : QCoreApplication::translate("Graph", "variable");
        return sized(widthOf(face.title, face.subtitle) + theme.em(3.6),
                     roomForVariable(variableShape(moment, node), theme), theme.em(twoRows + 0.2));
    }
    face.subtitle = box.kind == BoxKind::Op ? callText(moment, outline, node)
                    : otherName.isEmpty()   ? opCountText(box.members.size())
                                            : otherName + ", " + opCountText(box.members.size());
    if (const std::string_view method = methodOf(node);
        box.kind == BoxKind::Scope && !method.empty())
        face.subtitle = qt(method) + ", " + opCountText(box.members.size());
    if (box.isAside && outline.isModel && !box.isGroup && box.isFoldable &&
        !box.label.ends_with("gradients"))
        face.subtitle = partText(box.part) + ", " + opCountText(box.members.size());
    const bool mayBlock = node.role == OpRole::Enqueue || node.role == OpRole::Dequeue;
    return sized(std::max(widthOf(face.title, {}), widthOf({}, face.subtitle)) +
                     theme.em(box.isFoldable ? 3.4 : 1.8),
                 std::max(mayBlock ? 12.5 : 0, roomForBadge(node, theme)), theme.em(twoRows));
}

BoxFace faceOfLayer(const Moment& moment, const Outline& outline, const Box& box,
                    const LayerFacts& layer, const Theme& theme) {
    constexpr double threeRows = 4.0;
    constexpr double narrowest = 7.5;
    constexpr double widestTitle = 22;
    const event::NodeAdded& node = moment.node({outline.graph, box.node});
    // A group has the result of its last op, whose name is no name for a series or a block.
    const QString names =
        box.isGroup && layer.weightCount > 1 ? QString() : qt(moment.pythonNames(node.ref));
    BoxFace face{.title = names.isEmpty() ? qt(box.label) : names,
                 .subtitle = kindText(layer),
                 .family = familyOfKind(layer.kind)};
    if (face.subtitle.isEmpty())
        face.subtitle = box.isFoldable ? opCountText(box.members.size()) : qt(node.type);
    if (box.repeats > 0)
        face.repeats = QStringLiteral("×%1").arg(box.repeats);
    QStringList details{shapeText(layer.shape), parametersText(layer)};
    details.removeAll({});
    face.detail = details.join(" · ");
    const double title =
        std::min<double>(textWidth(face.title, titleFont(theme)), theme.em(widestTitle)) +
        textWidth(face.repeats + " ", titleFont(theme)) + theme.em(box.isFoldable ? 2.4 : 1.5);
    const double rest = std::max(textWidth(face.subtitle, subtitleFont(theme)),
                                 textWidth(face.detail, subtitleFont(theme))) +
                        theme.em(1.1);
    const bool mayBlock = std::ranges::any_of(box.members, [&](NodeId member) {
        return takesInput(moment.node({outline.graph, member}));
    });
    face.size = {std::max({title, rest, 1.0 * theme.em(mayBlock ? 13.5 : narrowest)}),
                 1.0 * theme.em(face.detail.isEmpty() ? twoRows : threeRows)};
    return face;
}

} // namespace flowstep
