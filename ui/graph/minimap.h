#pragma once

#include <QWidget>

namespace flowstep {

class GraphView;

/// The whole graph in a corner of its view, while that shows only a part. A click or a drag moves
/// the view.
class Minimap final : public QWidget {
    Q_OBJECT

public:
    explicit Minimap(GraphView& view);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    void refresh();
    QTransform fromScene() const;

    GraphView& m_view;
};

} // namespace flowstep
