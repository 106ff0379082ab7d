#include "ui/program/line_painter.h"

#include "ui/program/indentation.h"

#include <array>

namespace flowstep {
namespace {

QColor colorOfBand(LineBand band, const Theme& theme) {
    // In the order of LineBand.
    constexpr std::array<std::pair<Tone, double>, 5> tints{{{Tone::Muted, 0.16},
                                                            {Tone::Accent, 0.08},
                                                            {Tone::Accent, 0.2},
                                                            {Tone::Blocked, 0.22},
                                                            {Tone::Failed, 0.2}}};
    const auto [tone, strength] = tints[static_cast<std::size_t>(band)];
    return theme.tint(tone, strength);
}

int codeStartOf(const QTextBlock& block) {
    return static_cast<int>(indentationOf(block.text()).size());
}

} // namespace

LinePainter::LinePainter(const CodeView& view)
    : m_view(view), m_theme(view.theme()), m_painter(view.viewport()) {}

void LinePainter::paintBehind(const CodeView::BlockInSight& shown) {
    const LineMarks& marks = m_view.marks();
    if (const auto band = marks.bands.find(shown.line); band != marks.bands.end())
        m_painter.fillRect(shown.area, colorOfBand(band->second, m_theme));
    paintSelection(shown);
    if (marks.underlined.contains(shown.line))
        paintUnderline(shown);
    if (marks.noteLine == shown.line && !m_view.source().continuesLine(shown.block.next()))
        paintNote(shown);
}

std::vector<QRectF> LinePainter::areasOf(const CodeView::BlockInSight& shown, int from,
                                         int to) const {
    std::vector<QRectF> areas;
    const QTextLayout& layout = *shown.block.layout();
    const int height = m_view.rowHeight();
    for (int row = 0; row < layout.lineCount(); ++row) {
        const QTextLine line = layout.lineAt(row);
        const int start = std::max(from, line.textStart());
        const int end = std::min(to, line.textStart() + line.textLength());
        if (start <= end)
            areas.push_back(QRectF(QPointF(line.cursorToX(start), row * height),
                                   QPointF(line.cursorToX(end), (row + 1) * height))
                                .translated(shown.area.topLeft()));
    }
    return areas;
}

void LinePainter::paintSelection(const CodeView::BlockInSight& shown) {
    const int from = m_view.selection().from - shown.block.position();
    const int to = m_view.selection().to - shown.block.position();
    std::vector<QRectF> areas = from < to ? areasOf(shown, from, to) : std::vector<QRectF>();
    // A line end that is selected shows as a space.
    if (!areas.empty() && to >= shown.block.length())
        areas.back().adjust(0, 0, m_view.fontMetrics().horizontalAdvance(' '), 0);
    for (const QRectF& area : areas)
        m_painter.fillRect(area, m_theme.tint(Tone::Accent, 0.35));
}

void LinePainter::paintUnderline(const CodeView::BlockInSight& shown) {
    const double stride = m_view.rowHeight() / 8.0;
    m_painter.save();
    m_painter.setRenderHint(QPainter::Antialiasing);
    m_painter.setPen(QPen(m_theme.color(Tone::Failed), stride / 2.2));
    for (const QRectF& area : areasOf(shown, codeStartOf(shown.block), shown.block.length())) {
        QPolygonF zigzag;
        for (int corner = 0; corner * stride <= area.width(); ++corner)
            zigzag << area.bottomLeft() +
                          QPointF(corner * stride, (corner % 2 == 0 ? -0.3 : -1.1) * stride);
        m_painter.drawPolyline(zigzag);
    }
    m_painter.restore();
}

void LinePainter::paintNote(const CodeView::BlockInSight& shown) {
    const QString& note = m_view.marks().note;
    QFont font = m_theme.font();
    font.setPixelSize(qRound(m_view.font().pixelSize() * 0.92));
    const int padding = m_theme.em(0.5);
    const double indent = shown.block.layout()->lineAt(0).cursorToX(codeStartOf(shown.block));
    // It stays in sight when the code scrolls sideways.
    const double left = std::max(shown.area.left() + indent, 0.0);
    const QRectF box(left, shown.area.bottom(),
                     std::min(textWidth(note, font) + 2 * padding, shown.area.right() - left),
                     m_view.rowHeight());
    m_painter.fillRect(box, m_theme.tint(Tone::Failed, 0.08));
    paintText(m_painter, box.adjusted(padding, 0, -padding, 0), note, font,
              m_theme.color(Tone::Failed));
}

} // namespace flowstep
