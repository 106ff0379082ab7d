#pragma once

#include "ui/training/chart.h"

#include <QPolygonF>

namespace flowstep {

/// Iterations, from the first to the last.
struct Span {
    double first = 0;
    double last = 1;

    bool operator==(const Span&) const = default;
};

/// All that the charts have.
Span spanOf(const Curves& curves, const std::vector<Chart>& charts);

/// The vertical axis. It maps values to heights from 0 to 1.
class ValueAxis {
public:
    ValueAxis() = default;
    ValueAxis(double least, double greatest, bool isLogarithmic);

    double heightOf(double value) const;
    /// Round values to mark, about so many.
    std::vector<double> ticks(int count) const;

private:
    double scaled(double value) const;

    double m_low = 0; ///< Scaled.
    double m_high = 1;
    bool m_isLogarithmic = false;
};

/// Round numbers within a range, about so many.
std::vector<double> roundTicks(double least, double greatest, int count, double leastStep = 0);

/// A chart, reduced to what so many columns of pixels can show. So the cost of painting does not
/// grow with the iterations.
struct Plot {
    Plot(const Curves& curves, const Chart& chart, Span span, int columns, bool isLogarithmic);

    ValueAxis axis;
    /// For each line, its unbroken pieces. Their points have an iteration and a value.
    std::vector<std::vector<QPolygonF>> lines;
    /// The iterations at which a value is a NaN or an infinity.
    std::vector<double> nonFinite;
};

} // namespace flowstep
