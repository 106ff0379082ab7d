#pragma once

#include "ui/training/chart_painter.h"
#include "ui/workspace/workspace.h"

#include <QWidget>

namespace flowstep {

/// The charts of one topic, in rows. A click goes to an iteration, a drag or Ctrl with the wheel
/// zooms, and a double click shows all again.
class ChartGrid final : public QWidget {
    Q_OBJECT

public:
    explicit ChartGrid(Workspace& workspace);

    /// With no log it shows the run's own curves.
    void choose(Topic topic, std::shared_ptr<const Curves> log = {});
    void setLogarithmic(bool isLogarithmic);
    /// The charts share the height if one row holds them all.
    void setRoom(QSize room);
    void showWholeSpan();

    const Curves& curves() const { return m_log ? *m_log : m_workspace.recording().curves(); }
    const std::vector<Chart>& charts() const { return m_charts; }
    Span span() const { return m_zoom.value_or(m_whole); }
    bool isZoomed() const { return m_zoom.has_value(); }
    ChartPainter painterOf(std::size_t chart) const;
    /// Paints the charts that lie in the area. A picture for a file has no cursor.
    void paintCharts(QPainter& painter, const QRect& area, bool hasCursor) const;

signals:
    void changed();

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* /*event*/) override { showWholeSpan(); }
    void wheelEvent(QWheelEvent* event) override;
    bool event(QEvent* event) override;

private:
    struct Drag {
        std::size_t chart = 0;
        QPointF start;
        QPointF end;

        bool isZoom() const { return std::abs(end.x() - start.x()) > 6; }
    };

    void follow(const Workspace& workspace, Changes changes);
    void reload();
    void layOut();
    /// Whether the charts are of the curves that are there now. A flush sees to it soon.
    bool isCurrent() const;
    QRectF areaOf(std::size_t chart) const;
    std::optional<std::size_t> chartAt(QPointF place) const;
    const Plot& plotOf(std::size_t chart) const;
    std::optional<ChartPainter::Hit> hitAt(QPointF place) const;
    void zoomTo(Span span);

    Workspace& m_workspace;
    Topic m_topic = Topic::Scalars;
    std::shared_ptr<const Curves> m_log;
    bool m_isLogarithmic = false;
    const Curves* m_loaded = nullptr;
    std::size_t m_loadedCount = 0;
    std::int64_t m_loadedVersion = 0;
    QTimer m_reload{this};

    std::vector<Chart> m_charts;
    Span m_whole;
    std::optional<Span> m_zoom;
    QSize m_room;
    int m_columns = 1;
    QSizeF m_cell;
    mutable std::map<std::size_t, Plot> m_plots;
    std::optional<Drag> m_drag;
};

} // namespace flowstep
