#include "ui/program/gutter.h"

#include "ui/program/code_view.h"

#include <QCoreApplication>
#include <QPainter>

namespace flowstep {
namespace {

// In ems.
constexpr double signColumn = 1.5;
constexpr double breakpointColumn = 0.9;

} // namespace

Gutter::Gutter(CodeView& view) : QWidget(&view), m_view(view) {}

int Gutter::numberOf(int line) {
    if (const QString& text = m_view.text(); !text.isSharedWith(m_numberedText)) {
        m_numberedText = text;
        m_textLines = text.contains("[markdown]") ? formats::textLinesOf(text.toStdString())
                                                  : formats::LineSpans();
    }
    return formats::codeLineNumber(m_textLines, line);
}

int Gutter::numbersWidth() const {
    const QString widest = QString::number(std::max(m_view.source().lastLine(), 10));
    return m_view.fontMetrics().horizontalAdvance(widest) + m_view.theme().em(0.4);
}

QSize Gutter::sizeHint() const {
    return {numbersWidth() + m_view.theme().em(signColumn + breakpointColumn), 0};
}

void Gutter::paintEvent(QPaintEvent* /*event*/) {
    const Theme& theme = m_view.theme();
    const LineMarks& marks = m_view.marks();
    const int numbersEnd = numbersWidth();
    const double em = theme.textSize;
    QPainter painter(this);
    painter.fillRect(rect(), theme.surface());
    painter.setFont(m_view.font());
    for (const auto& [block, line, area] : m_view.blocksInSight()) {
        const QRectF row(0, area.top(), numbersEnd, m_view.rowHeight());
        const bool continues = m_view.source().continuesLine(block);
        painter.setPen(theme.tint(Tone::Muted, 0.8));
        if (const int number = numberOf(line); number > 0)
            painter.drawText(row, Qt::AlignRight | Qt::AlignVCenter,
                             continues ? "…" : QString::number(number));
        if (continues)
            continue;
        if (!block.previous().isVisible()) {
            painter.setPen(QPen(theme.tint(Tone::Muted, 0.6), 1, Qt::DotLine));
            painter.drawLine(QLineF(theme.em(0.3), row.top(), width() - theme.em(0.3), row.top()));
        }
        if (const auto sign = marks.signs.find(line); sign != marks.signs.end())
            theme.paintMark(painter, sign->second,
                            {numbersEnd + em * (signColumn / 2 + 0.1), row.center().y()},
                            em * 0.55);
        if (marks.breakpoints.contains(line))
            theme.paintMark(painter, Mark::Breakpoint,
                            {width() - em * breakpointColumn / 2, row.center().y()}, em * 0.36);
    }
}

void Gutter::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton)
        return;
    for (const auto& [block, line, area] : m_view.blocksInSight())
        if (area.top() <= event->position().y() && event->position().y() < area.bottom())
            emit m_view.breakpointWanted(line);
}

void Gutter::wheelEvent(QWheelEvent* event) {
    QCoreApplication::sendEvent(m_view.viewport(), event);
}

} // namespace flowstep
