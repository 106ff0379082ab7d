#pragma once

#include <QGraphicsView>

namespace flowstep {

/// A view that pans by dragging and zooms with the wheel. Until the user zooms, it picks the
/// scale itself: the whole picture if that can be read, and else a readable part.
class CameraView : public QGraphicsView {
public:
    CameraView();

    /// Shows all of the picture, however small.
    void fitAll();
    void zoomBy(double factor);
    double zoom() const { return transform().m11(); }

protected:
    void setExtent(const QRectF& extent);
    /// The scale at which text is as large as in the rest of the window.
    void setNaturalZoom(double zoom);
    void resetCamera();
    /// Scrolls as little as brings the area into sight, now and after a resize.
    void keepInSight(const QRectF& area);

    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    double fittingZoom() const;
    void setZoom(double zoom);
    void adjust();

    QRectF m_extent;
    QRectF m_inSight;
    double m_naturalZoom = 1;
    bool m_isAutomatic = true;
};

} // namespace flowstep
