#include "ui/graph/box_face.h"

#include "engine/recording/narrator.h"
#include "ui/layout/layout.h"
#include "ui/theme/queue_picture.h"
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

/// The type, with the constants that are tucked in: "Mul(·, 10.0)".
QString callText(const Moment& moment, const Outline& outline, const event::NodeAdded& node) {
    if (node.role == OpRole::Constant)
        return "= " + qt(briefText(node.constant, 4));
    QStringList arguments;
    bool hasConstant = false;
    for (const Port& input :
         std::span(node.inputs).first(std::min(node.inputs.size(), mostArguments))) {
        const event::NodeAdded& source = moment.node({outline.graph, input.node});
        const int box = outline.boxOfNode[input.node];
        const bool isTucked =
            source.role == OpRole::Constant && box != noId && outline.boxes[box].node != input.node;
        arguments << (isTucked ? qt(briefText(source.constant, 4)) : QStringLiteral("·"));
        hasConstant |= isTucked;
    }
    return hasConstant ? qt(node.type) + "(" + arguments.join(", ") + ")" : qt(node.type);
}

/// In ems. The text of a value is about as long as it has elements.
double roomForValue(const event::NodeAdded& node) {
    const PartialShape& shape = node.outputs[0].shape;
    double count = shape.isFullyKnown() ? 1 : -1;
    for (int axis = 0; axis < shape.rank() && count > 0; ++axis)
        count *= shape.dim(axis);
    return count > 1 && count <= 8 ? std::min(7 + 2.5 * count, widest) : count == 1 ? 8.5 : 11;
}

} // namespace

BoxFace faceOf(const Moment& moment, const Outline& outline, const Box& box, const Theme& theme) {
    const QString label = qt(box.label);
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
        return sized(widthOf(face.title, face.subtitle) + theme.em(3.6), roomForValue(node),
                     theme.em(twoRows + 0.2));
    }
    face.subtitle = box.kind == BoxKind::Op ? callText(moment, outline, node)
                    : otherName.isEmpty()   ? opCountText(box.members.size())
                                            : otherName + ", " + opCountText(box.members.size());
    const bool mayBlock = node.role == OpRole::Enqueue || node.role == OpRole::Dequeue;
    return sized(std::max(widthOf(face.title, {}), widthOf({}, face.subtitle)) +
                     theme.em(box.isFoldable ? 3.4 : 1.8),
                 mayBlock ? 12.5 : 6, theme.em(twoRows));
}

} // namespace flowstep
