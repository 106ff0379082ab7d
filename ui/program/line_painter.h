#pragma once

#include "ui/program/code_view.h"

#include <QPainter>

namespace flowstep {

/// Paints in a view what lies behind and below its text: bands, the selection, underlines and
/// notes.
class LinePainter {
public:
    explicit LinePainter(const CodeView& view);

    void paintBehind(const CodeView::BlockInSight& shown);

private:
    void paintSelection(const CodeView::BlockInSight& shown);
    void paintUnderline(const CodeView::BlockInSight& shown);
    void paintNote(const CodeView::BlockInSight& shown);
    /// What the block's characters from `from` to `to` take of each of its rows.
    std::vector<QRectF> areasOf(const CodeView::BlockInSight& shown, int from, int to) const;

    const CodeView& m_view;
    const Theme& m_theme;
    QPainter m_painter;
};

} // namespace flowstep
