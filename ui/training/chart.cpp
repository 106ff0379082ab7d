#include "ui/training/chart.h"

#include "ui/theme/theme.h"
#include "ui/training/training_pane.h"

#include <algorithm>

namespace flowstep {
namespace {

using event::CurveKind;

Topic topicOf(CurveKind kind) {
    switch (kind) {
    case CurveKind::WeightNorm:
        return Topic::Weights;
    case CurveKind::GradientNorm:
        return Topic::Gradients;
    case CurveKind::UpdateRatio:
        return Topic::Updates;
    case CurveKind::DeadShare:
    case CurveKind::SaturatedShare:
        return Topic::IdleUnits;
    case CurveKind::WeightHistogram:
        return Topic::Histograms;
    default:
        return kind >= CurveKind::SummaryScalar ? Topic::Summaries : Topic::Scalars;
    }
}

/// Curves of one title and form share a chart.
QString titleOf(const Curve& curve) {
    switch (curve.kind) {
    case CurveKind::Rate:
        return TrainingPane::tr("Learning rate");
    case CurveKind::WeightNorm:
        return TrainingPane::tr("Norm of the weights");
    case CurveKind::GradientNorm:
        return TrainingPane::tr("Norm of the gradient");
    case CurveKind::UpdateRatio:
        return TrainingPane::tr("Size of the update, against the weights");
    case CurveKind::DeadShare:
        return TrainingPane::tr("Dead ReLUs");
    case CurveKind::SaturatedShare:
        return TrainingPane::tr("Saturated sigmoids and tanhs");
    default:
        return printable(qt(curve.name));
    }
}

QString nameOf(const Curve& curve) {
    switch (curve.kind) {
    case CurveKind::Loss:
    case CurveKind::Fetched:
        return TrainingPane::tr("in training");
    case CurveKind::FetchedElsewhere:
        return TrainingPane::tr("in other runs");
    default:
        return printable(curve.kind >= CurveKind::SummaryScalar
                             ? qt(curve.folder).section('/', -1, -1, QString::SectionSkipEmpty)
                             : qt(curve.name));
    }
}

Chart::Form formOf(CurveKind kind) {
    return kind == CurveKind::WeightHistogram || kind == CurveKind::SummaryHistogram
               ? Chart::Form::Histograms
           : kind == CurveKind::SummaryImage ? Chart::Form::Images
                                             : Chart::Form::Lines;
}

} // namespace

std::vector<Chart> chartsOf(const Curves& curves, Topic topic) {
    std::vector<const Curve*> shown;
    QSet<QString> folders;
    std::map<NodeRef, std::size_t> layers;
    for (const Curve& curve : curves.all()) {
        if (curve.kind == CurveKind::WeightNorm && !curve.nodes.empty())
            layers.try_emplace(curve.nodes.front(), layers.size());
        if (topicOf(curve.kind) != topic)
            continue;
        shown.push_back(&curve);
        folders << qt(curve.folder);
    }
    // The losses come first, then what else was fetched, and the rates last.
    std::ranges::stable_sort(shown, {}, [](const Curve* curve) {
        return std::pair(curve->kind == CurveKind::Rate, curve->kind);
    });
    std::vector<Chart> charts;
    QHash<QString, std::size_t> placeOfTitle;
    for (const Curve* curve : shown) {
        const Chart::Form form = formOf(curve->kind);
        QString title = titleOf(*curve);
        if (form != Chart::Form::Lines && folders.size() > 1)
            title += " · " + nameOf(*curve);
        if (form != Chart::Form::Lines || !placeOfTitle.contains(title)) {
            if (form == Chart::Form::Lines)
                placeOfTitle[title] = charts.size();
            charts.push_back({title, form, topic == Topic::IdleUnits});
        }
        Chart& chart = form == Chart::Form::Lines ? charts[placeOfTitle[title]] : charts.back();
        const auto layer = topic != Topic::Scalars && !curve->nodes.empty()
                               ? layers.find(curve->nodes.front())
                               : layers.end();
        chart.lines.push_back({curve->curve, nameOf(*curve),
                               layer != layers.end() ? layer->second : chart.lines.size()});
        chart.colourCount = std::max(layer != layers.end() ? layers.size() : 0, chart.lines.size());
    }
    return charts;
}

} // namespace flowstep
