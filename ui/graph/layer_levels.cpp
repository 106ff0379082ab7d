#include "ui/graph/layer_levels.h"
#include "ui/source/live_run.h"

#include <algorithm>
#include <cmath>

#include <QCoreApplication>

namespace flowstep {
namespace {

using event::CurveKind;

constexpr int levelCount = 5;

bool isMeasuredBy(Colouring colouring, CurveKind kind) {
    switch (colouring) {
    case Colouring::WeightNorm:
        return kind == CurveKind::WeightNorm;
    case Colouring::GradientNorm:
        return kind == CurveKind::GradientNorm;
    case Colouring::UpdateRatio:
        return kind == CurveKind::UpdateRatio;
    case Colouring::IdleShare:
        return kind == CurveKind::DeadShare || kind == CurveKind::SaturatedShare;
    default:
        return false;
    }
}

QString nameOfMeasure(Colouring colouring) {
    switch (colouring) {
    case Colouring::WeightNorm:
        return QCoreApplication::translate("Graph", "weights");
    case Colouring::GradientNorm:
        return QCoreApplication::translate("Graph", "gradient");
    case Colouring::UpdateRatio:
        return QCoreApplication::translate("Graph", "update");
    default:
        return QCoreApplication::translate("Graph", "dead or saturated");
    }
}

/// The geometric mean of a curve's positive values, or 0 if it has none.
double typicalValueOf(const Curve& curve) {
    double sum = 0;
    int count = 0;
    for (const Curve::Point& point : curve.points) {
        if (!std::isnormal(point.value))
            continue;
        sum += std::log(std::abs(point.value));
        ++count;
    }
    return count > 0 ? std::exp(sum / count) : 0;
}

/// Where each range but the first begins. Norms go by powers of ten, down from the greatest. They
/// are of the whole training, so that a colour means the same at every step.
std::vector<double> boundsFor(const std::vector<double>& values, bool areShares) {
    if (areShares)
        return {0.2, 0.4, 0.6, 0.8};
    double lowest = HUGE_VAL;
    double highest = -HUGE_VAL;
    for (const double value : values) {
        if (!std::isnormal(value))
            continue;
        lowest = std::min(lowest, std::floor(std::log10(std::abs(value))));
        highest = std::max(highest, std::floor(std::log10(std::abs(value))));
    }
    if (lowest > highest)
        lowest = highest = 0;
    const double stride = std::ceil((highest - lowest + 1) / levelCount);
    std::vector<double> bounds;
    for (int level = levelCount - 1; level > 0; --level)
        bounds.push_back(std::pow(10, highest + 1 - level * stride));
    return bounds;
}

constexpr std::array costBounds{0.01, 0.03, 0.1, 0.3};

void noteCosts(const Workspace& workspace, LayerLevels& levels) {
    const bool isTime = workspace.viewOptions().colouring == Colouring::Time;
    levels.ranges << (isTime ? QCoreApplication::translate("Graph", "time")
                             : QCoreApplication::translate("Graph", "memory")) +
                         " < 1%";
    for (const double bound : costBounds)
        levels.ranges << QStringLiteral("≥ %1%").arg(bound * 100);
    if (workspace.liveRun() == nullptr)
        return;
    double total = 0;
    for (const OpCost& cost : workspace.liveRun()->costs())
        if (cost.node.graph == workspace.graph())
            total += levels.shareOfNode[cost.node.node] =
                static_cast<double>(isTime ? cost.nanoseconds : cost.bytes);
    for (auto& [node, share] : levels.shareOfNode)
        share /= std::max(total, 1.0);
}

} // namespace

int LayerLevels::levelOfShares(const std::vector<NodeId>& nodes) const {
    double sum = 0;
    for (const NodeId node : nodes)
        if (const auto found = shareOfNode.find(node); found != shareOfNode.end())
            sum += found->second;
    return sum > 0
               ? static_cast<int>(std::ranges::upper_bound(costBounds, sum) - costBounds.begin())
               : noId;
}

LayerLevels::LayerLevels(const Workspace& workspace) {
    const Colouring colouring = workspace.viewOptions().colouring;
    if (colouring >= Colouring::Time)
        noteCosts(workspace, *this);
    if (colouring < Colouring::WeightNorm || colouring >= Colouring::Time)
        return;
    std::vector<const Curve*> curves;
    std::vector<double> values;
    for (const Curve& curve : workspace.recording().curves().all()) {
        if (!isMeasuredBy(colouring, curve.kind) || curve.nodes.empty() ||
            curve.nodes.front().graph != workspace.graph())
            continue;
        curves.push_back(&curve);
        values.push_back(typicalValueOf(curve));
    }
    const bool areShares = colouring == Colouring::IdleShare;
    const std::vector<double> bounds = boundsFor(values, areShares);
    const auto text = [&](double bound) {
        return areShares ? QString::number(bound * 100) + '%' : QString::number(bound);
    };
    ranges << nameOfMeasure(colouring) + " < " + text(bounds.front());
    for (const double bound : bounds)
        ranges << "≥ " + text(bound);
    // What is not finite comes after every bound.
    for (const Curve* curve : curves)
        if (const Curve::Point* point = curve->pointAt(workspace.moment().state().step))
            for (const NodeRef node : curve->nodes)
                levelOfNode[node.node] = static_cast<int>(
                    std::ranges::upper_bound(bounds, point->value) - bounds.begin());
}

} // namespace flowstep
