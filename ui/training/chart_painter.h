#pragma once

#include "ui/theme/theme.h"
#include "ui/training/plot.h"

namespace flowstep {

/// Paints one chart into a rectangle, and tells what lies where in it.
class ChartPainter {
public:
    ChartPainter(const Curves& curves, const Chart& chart, const QRectF& area, Span span,
                 const Theme& theme);

    /// Within the axes.
    const QRectF& plotArea() const { return m_plotArea; }
    double iterationAt(double x) const;
    double xOf(double iteration) const;

    /// `cursor` is the step in view. Without one, the last values show.
    void paint(QPainter& painter, const Plot& plot, std::optional<StepNumber> cursor) const;

    /// A point, a histogram or an image.
    struct Hit {
        const Chart::Line* line = nullptr;
        StepNumber step = 0;
        std::int64_t iteration = 0;
        QString value; ///< Plain text. An image has none.
    };
    std::optional<Hit> nearest(QPointF place, const Plot& plot) const;

private:
    struct LegendEntry {
        std::size_t line = 0;
        QString text;
        QRectF area;
    };

    void layOutLegend();
    const Curve& curveOf(const Chart::Line& line) const { return m_curves.all()[line.curve]; }
    QColor colourOf(std::size_t line) const;
    double yOf(double value, const Plot& plot) const;
    QString valueText(double value) const;
    /// The iteration of the chart's first line at the cursor, and its value there.
    std::optional<Hit> atCursor(std::optional<StepNumber> cursor) const;

    void paintHeading(QPainter& painter, const std::optional<Hit>& now) const;
    void paintAxes(QPainter& painter, const Plot& plot) const;
    void paintLines(QPainter& painter, const Plot& plot) const;
    void paintHistograms(QPainter& painter, const Plot& plot) const;
    void paintImage(QPainter& painter, StepNumber step) const;

    const Curves& m_curves;
    const Chart& m_chart;
    QRectF m_area;
    Span m_span;
    const Theme& m_theme;
    std::vector<LegendEntry> m_legend;
    QRectF m_plotArea;
};

} // namespace flowstep
