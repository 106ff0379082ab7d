#include "ui/graph/camera_view.h"

#include <QWheelEvent>

#include <cmath>

namespace flowstep {
namespace {

// As parts of the natural zoom.
constexpr double smallestReadable = 0.72;
constexpr double largestUnasked = 1.4;
constexpr double smallest = 0.01;
constexpr double largest = 4;

} // namespace

CameraView::CameraView() {
    setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
    setDragMode(ScrollHandDrag);
    setResizeAnchor(AnchorViewCenter);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

void CameraView::setExtent(const QRectF& extent) {
    m_extent = extent;
    m_inSight = {};
    setSceneRect(extent);
    adjust();
}

void CameraView::setNaturalZoom(double zoom) {
    m_naturalZoom = zoom;
    adjust();
}

void CameraView::resetCamera() {
    m_isAutomatic = true;
    adjust();
}

void CameraView::keepInSight(const QRectF& area) {
    m_inSight = area;
    const QRectF seen = mapToScene(viewport()->rect()).boundingRect();
    if (!area.isEmpty() && !seen.contains(area))
        ensureVisible(area, viewport()->width() / 8, viewport()->height() / 6);
}

double CameraView::fittingZoom() const {
    if (m_extent.isEmpty())
        return m_naturalZoom;
    return std::min({(viewport()->width() - 4) / m_extent.width(),
                     (viewport()->height() - 4) / m_extent.height(),
                     largestUnasked * m_naturalZoom});
}

void CameraView::setZoom(double zoom) {
    zoom = std::clamp(zoom, smallest * m_naturalZoom, largest * m_naturalZoom);
    setTransform(QTransform::fromScale(zoom, zoom));
}

void CameraView::adjust() {
    if (m_isAutomatic)
        setZoom(std::max(fittingZoom(), smallestReadable * m_naturalZoom));
    keepInSight(m_inSight);
}

void CameraView::fitAll() {
    m_isAutomatic = fittingZoom() >= smallestReadable * m_naturalZoom;
    setZoom(fittingZoom());
}

void CameraView::zoomBy(double factor) {
    m_isAutomatic = false;
    setZoom(zoom() * factor);
}

void CameraView::resizeEvent(QResizeEvent* event) {
    QGraphicsView::resizeEvent(event);
    adjust();
}

void CameraView::wheelEvent(QWheelEvent* event) {
    setTransformationAnchor(AnchorUnderMouse);
    zoomBy(std::pow(1.0015, event->angleDelta().y()));
    setTransformationAnchor(AnchorViewCenter);
}

} // namespace flowstep
