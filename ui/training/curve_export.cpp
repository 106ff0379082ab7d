#include "ui/training/curve_export.h"

#include "ui/files/csv_field.h"
#include "ui/files/file_prompt.h"
#include "ui/files/whole_file.h"
#include "ui/widgets/export_prompt.h"

#include <QBuffer>
#include <QPainter>
#include <QSvgGenerator>

namespace flowstep {
namespace {

QByteArray csvNumber(double value) {
    return QByteArray::number(value, 'g', 9);
}

} // namespace

QByteArray curvesAsCsv(const ChartGrid& grid) {
    const auto isShown = [span = grid.span()](std::int64_t iteration) {
        return static_cast<double>(iteration) >= span.first &&
               static_cast<double>(iteration) <= span.last;
    };
    QByteArray text = "chart,curve,iteration,value,density\n";
    for (const Chart& chart : grid.charts()) {
        for (const Chart::Line& line : chart.lines) {
            const Curve& curve = grid.curves().all()[line.curve];
            const QByteArray start = csvField(chart.title) + ',' + csvField(line.name) + ',';
            const auto addRow = [&](std::int64_t iteration, double value,
                                    const QByteArray& density) {
                if (isShown(iteration))
                    text += start + QByteArray::number(qint64{iteration}) + ',' + csvNumber(value) +
                            ',' + density + '\n';
            };
            for (const Curve::Point& point : curve.points)
                addRow(point.iteration, point.value, {});
            for (const auto& [step, histogram] : curve.histograms.entries)
                for (int bin = 0; bin < histogram.binCount; ++bin)
                    addRow(histogram.iteration,
                           std::lerp(histogram.least, histogram.greatest,
                                     (bin + 0.5) / histogram.binCount),
                           QByteArray::number(
                               static_cast<unsigned char>(histogram.bins[bin]) / 255.0, 'g', 3));
        }
    }
    return text;
}

QByteArray curvesAsSvg(const ChartGrid& grid) {
    QBuffer bytes;
    QSvgGenerator svg;
    svg.setOutputDevice(&bytes);
    svg.setSize(grid.size());
    svg.setViewBox(grid.rect());
    svg.setTitle("Flowstep");
    svg.setDescription({});
    QPainter painter(&svg);
    grid.paintCharts(painter, grid.rect(), false);
    painter.end();
    return bytes.data();
}

void exportCurves(ChartGrid& grid, const Workspace& workspace) {
    const QString path =
        askWhereToExport(grid, ChartGrid::tr("Save the Curves"), workspace.filePath(),
                         {ChartGrid::tr("The points, as a table (*.csv)"),
                          ChartGrid::tr("The charts, as a picture (*.svg)")},
                         workspace);
    if (!path.isEmpty())
        complain(grid,
                 writeWhole(path, path.endsWith(".svg", Qt::CaseInsensitive) ? curvesAsSvg(grid)
                                                                             : curvesAsCsv(grid)));
}

} // namespace flowstep
