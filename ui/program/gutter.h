#pragma once

#include "engine/formats/lesson_cells.h"

#include <QWidget>

namespace flowstep {

class CodeView;

/// The margin beside the code: line numbers, the signs of threads, and breakpoints.
class Gutter final : public QWidget {
public:
    explicit Gutter(CodeView& view);

    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    /// 0 for a line of a lesson's text.
    int numberOf(int line);
    int numbersWidth() const;

    CodeView& m_view;
    QString m_numberedText;
    formats::LineSpans m_textLines;
};

} // namespace flowstep
