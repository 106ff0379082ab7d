#pragma once

#include "engine/recording/curves.h"

#include <QString>

namespace flowstep {

/// What the pane can show of the curves.
enum class Topic : std::uint8_t {
    Scalars,
    Weights,
    Gradients,
    Updates,
    IdleUnits,
    Histograms,
    Summaries,
};

/// Curves that share a pair of axes. One of histograms or images has only one.
struct Chart {
    enum class Form : std::uint8_t { Lines, Histograms, Images };
    struct Line {
        event::CurveId curve = noId;
        QString name;
        std::size_t colour = 0; ///< A layer has the same in every chart.
    };

    QString title;
    Form form = Form::Lines;
    bool isShare = false; ///< Its axis goes from 0 to 100%.
    std::vector<Line> lines;
    std::size_t colourCount = 0;
};

std::vector<Chart> chartsOf(const Curves& curves, Topic topic);

} // namespace flowstep
