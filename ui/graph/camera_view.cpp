#include "ui/graph/camera_view.h"

#include <QWheelEvent>

#include <QElapsedTimer>
#include <QPainter>
#include <cmath>

namespace flowstep {
namespace {

// As parts of the natural zoom.
constexpr double smallestReadable = 0.72;
constexpr double smallestReadableFromAfar = 0.85;
constexpr double smallestForSubject = 0.55;
constexpr double smallestForWhole = 0.35;
constexpr double largestUnasked = 1.4;
constexpr double smallest = 0.01;
constexpr double largest = 4;

constexpr int quickDrawingMilliseconds = 6;
constexpr int restMilliseconds = 35;
constexpr int glideMilliseconds = 350;

} // namespace

CameraView::CameraView() {
    setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
    setDragMode(ScrollHandDrag);
    setResizeAnchor(AnchorViewCenter);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setViewportUpdateMode(FullViewportUpdate);
    viewport()->setAttribute(Qt::WA_OpaquePaintEvent);
    m_glide.setDuration(glideMilliseconds);
    m_glide.setEasingCurve(QEasingCurve::InOutQuad);
    connect(&m_glide, &QVariantAnimation::valueChanged, this, [this](const QVariant& centre) {
        if (isGliding())
            centerOn(centre.toPointF());
    });
    m_rest.setSingleShot(true);
    m_rest.setTimerType(Qt::PreciseTimer);
    m_rest.setInterval(restMilliseconds);
    connect(&m_rest, &QTimer::timeout, this, [this] {
        if (!isSharp())
            viewport()->update();
    });
}

void CameraView::setExtent(const QRectF& extent) {
    m_extent = extent;
    m_inSight = {};
    m_largestSubject = {};
    setSceneRect(extent);
    adjust();
}

void CameraView::setNaturalZoom(double zoom) {
    m_naturalZoom = zoom;
    adjust();
}

void CameraView::setManner(bool isClose, bool glides) {
    m_isClose = isClose;
    m_glides = glides;
}

double CameraView::readableZoom() const {
    return (m_isClose ? smallestReadableFromAfar : smallestReadable) * m_naturalZoom;
}

void CameraView::resetCamera() {
    m_isAutomatic = true;
    adjust();
}

void CameraView::keepInSight(const QRectF& area) {
    const QRectF seen = seenArea();
    const QSizeF room = seen.size() * 0.7;
    const bool fits = area.width() <= seen.width() && area.height() <= seen.height();
    const QRectF part(area.topLeft(), fits ? area.size() : area.size().boundedTo(room));
    if (m_isClose && !part.isEmpty()) {
        m_glide.stop();
        m_glide.setStartValue(seen.center());
        m_glide.setEndValue(part.center());
        if (m_glides)
            m_glide.start();
        else
            centerOn(part.center());
    } else if (!part.isEmpty() && !seen.contains(part)) {
        const QSizeF spare = (seen.size() - part.size()) * zoom() / 2;
        ensureVisible(part, std::min(viewport()->width() / 8, qRound(spare.width())),
                      std::min(viewport()->height() / 6, qRound(spare.height())));
    }
    m_rest.stop();
    m_inSight = area;
}

void CameraView::frameFirstOf(const std::vector<QRectF>& areas) {
    const double least = m_isAutomatic ? smallestForSubject * m_naturalZoom : zoom();
    const auto fitting = std::ranges::find_if(
        areas, [&](const QRectF& area) { return zoomToShow(area.size()) >= least; });
    if (fitting != areas.end()) {
        m_largestSubject = m_largestSubject.expandedTo(fitting->size());
        if (zoomToShow(fitting->size()) < zoom())
            adjust();
    }
    keepInSight(fitting != areas.end() ? *fitting : areas.back());
}

std::optional<CameraView::Camera> CameraView::camera() const {
    if (m_isAutomatic && seenArea().contains(m_extent))
        return std::nullopt;
    return Camera{zoom(), seenArea().center()};
}

void CameraView::setCamera(const Camera& camera) {
    m_glide.stop();
    m_isAutomatic = false;
    setZoom(camera.zoom);
    centerOn(camera.centre);
}

void CameraView::makeReadable() {
    m_largestSubject = {};
    if (zoom() < readableZoom())
        resetCamera();
}

double CameraView::zoomToShow(QSizeF size) const {
    return size.isEmpty() ? m_naturalZoom
                          : std::min((viewport()->width() - 4) / size.width(),
                                     (viewport()->height() - 4) / size.height());
}

double CameraView::fittingZoom() const {
    return std::min(zoomToShow(m_extent.size()), largestUnasked * m_naturalZoom);
}

void CameraView::setZoom(double zoom) {
    zoom = std::clamp(zoom, smallest * m_naturalZoom, largest * m_naturalZoom);
    setTransform(QTransform::fromScale(zoom, zoom));
    emit moved();
}

void CameraView::adjust() {
    const QRectF inSight = m_inSight;
    const bool showsWhole = m_prefersWhole && fittingZoom() >= smallestForWhole * m_naturalZoom;
    const double forSubject = std::clamp(zoomToShow(m_largestSubject),
                                         smallestForSubject * m_naturalZoom, readableZoom());
    if (m_isAutomatic)
        setZoom(showsWhole ? fittingZoom() : std::max(fittingZoom(), forSubject));
    keepInSight(inSight);
}

void CameraView::fitAll() {
    m_isAutomatic = fittingZoom() >= readableZoom();
    setZoom(fittingZoom());
}

void CameraView::zoomBy(double factor, std::optional<QPoint> anchor) {
    const QPointF point = mapToScene(anchor.value_or(viewport()->rect().center()));
    m_isAutomatic = false;
    m_rest.start();
    setTransformationAnchor(anchor ? AnchorUnderMouse : AnchorViewCenter);
    setZoom(zoom() * factor);
    setTransformationAnchor(AnchorViewCenter);
    zoomed(factor, point);
}

void CameraView::draw() {
    QElapsedTimer clock;
    clock.start();
    const QSize pixels = viewport()->size() * devicePixelRatioF();
    if (m_drawing.size() != pixels)
        m_drawing = QPixmap(pixels);
    m_drawing.setDevicePixelRatio(devicePixelRatioF());
    m_drawing.fill(backgroundBrush().color());
    QPainter painter(&m_drawing);
    painter.setRenderHints(renderHints());
    render(&painter, viewport()->rect(), viewport()->rect());
    m_drawnFor = viewportTransform();
    m_isSlowToDraw = clock.elapsed() >= quickDrawingMilliseconds;
}

void CameraView::paintEvent(QPaintEvent* /*event*/) {
    const bool isAnimating = m_rest.isActive() && m_isSlowToDraw && !isSharp();
    if (!isAnimating)
        draw();
    QPainter painter(viewport());
    if (isAnimating) {
        painter.fillRect(viewport()->rect(), backgroundBrush());
        painter.setTransform(viewportTransform());
        paintOverview(painter);
        painter.setTransform(m_drawnFor.inverted() * viewportTransform());
    }
    painter.drawPixmap(0, 0, m_drawing);
    painter.setTransform(viewportTransform());
    paintAnimation(painter);
}

void CameraView::scrollContentsBy(int dx, int dy) {
    QGraphicsView::scrollContentsBy(dx, dy);
    m_inSight = {};
    m_rest.start();
    emit moved();
}

void CameraView::resizeEvent(QResizeEvent* event) {
    const QRectF inSight = m_inSight;
    QGraphicsView::resizeEvent(event);
    m_inSight = inSight;
    adjust();
}

void CameraView::wheelEvent(QWheelEvent* event) {
    zoomBy(std::pow(1.0015, event->angleDelta().y()), event->position().toPoint());
}

} // namespace flowstep
