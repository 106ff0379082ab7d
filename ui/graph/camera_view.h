#pragma once

#include <QGraphicsView>
#include <QTimer>
#include <QVariantAnimation>

namespace flowstep {

/// A view that pans by dragging and zooms with the wheel. Until the user zooms, it picks the
/// scale itself: the whole picture if that can be read, and else a readable part. While a picture
/// that is slow to draw moves, its last drawing moves in its place. Whoever changes the scene must
/// update the viewport.
class CameraView : public QGraphicsView {
    Q_OBJECT

public:
    struct Camera {
        double zoom = 1;
        QPointF centre;
    };

    CameraView();

    /// Shows all of the picture, however small.
    void fitAll();
    /// About that point of the viewport, or else about its middle.
    void zoomBy(double factor, std::optional<QPoint> anchor = {});
    double zoom() const { return transform().m11(); }
    QRectF seenArea() const { return mapToScene(viewport()->rect()).boundingRect(); }
    /// Nothing while it shows the whole picture by itself.
    std::optional<Camera> camera() const;
    void setCamera(const Camera& camera);
    /// Whether it picks the scale itself.
    bool isAutomatic() const { return m_isAutomatic; }
    bool isGliding() const { return m_glide.state() == QAbstractAnimation::Running; }
    /// Whether what shows is drawn for this place and scale.
    bool isSharp() const { return m_drawnFor == viewportTransform(); }

signals:
    void moved();

protected:
    void setExtent(const QRectF& extent);
    /// Lets it choose a scale at which the text is small, if that shows the whole picture.
    void setPrefersWhole(bool prefersWhole) { m_prefersWhole = prefersWhole; }
    double naturalZoom() const { return m_naturalZoom; }
    /// The user has zoomed by that factor, about that point of the scene.
    virtual void zoomed(double /*factor*/, QPointF /*anchor*/) {}
    /// The scale at which text is as large as in the rest of the window.
    void setNaturalZoom(double zoom);
    /// For an audience it stays closer, keeps the action nearer the middle, and may glide there.
    void setManner(bool isClose, bool glides);
    void resetCamera();
    /// Scrolls as little as brings the area into sight, now and after a resize. Of one that is too
    /// large, that is its top left.
    void keepInSight(const QRectF& area);
    /// Keeps the first of the areas in sight that can be read as a whole, or else the last. For
    /// that it may zoom out a little, unless the user has zoomed.
    void frameFirstOf(const std::vector<QRectF>& areas);
    /// Zooms in, if text is too small to read.
    void makeReadable();
    /// A rough picture, for what the last drawing does not cover.
    virtual void paintOverview(QPainter& painter) const = 0;

    /// What moves above the picture, in the scene's coordinates.
    virtual void paintAnimation(QPainter& /*painter*/) const {}

    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void scrollContentsBy(int dx, int dy) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    double zoomToShow(QSizeF size) const;
    double fittingZoom() const;
    double readableZoom() const;
    void setZoom(double zoom);
    void adjust();
    void draw();

    QRectF m_extent;
    QRectF m_inSight;
    QSizeF m_largestSubject; ///< In this picture, so that the scale does not change at each step.
    double m_naturalZoom = 1;
    bool m_isAutomatic = true;
    bool m_prefersWhole = false;
    bool m_isClose = false;
    bool m_glides = false;
    QVariantAnimation m_glide;
    QPixmap m_drawing;
    QTransform m_drawnFor;
    bool m_isSlowToDraw = false;
    QTimer m_rest; ///< Runs while the user pans or zooms.
};

} // namespace flowstep
