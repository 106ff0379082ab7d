#pragma once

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
    int numbersWidth() const;

    CodeView& m_view;
};

} // namespace flowstep
