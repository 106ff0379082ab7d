#pragma once

#include "ui/training/chart_grid.h"

namespace flowstep {

/// A row for each point in the span, and for each bin of each histogram there.
QByteArray curvesAsCsv(const ChartGrid& grid);
/// The charts as they are shown, without the cursor.
QByteArray curvesAsSvg(const ChartGrid& grid);

/// Asks where to write one or the other.
void exportCurves(ChartGrid& grid, const Workspace& workspace);

} // namespace flowstep
