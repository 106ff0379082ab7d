#include "tests/ui/cut_text.h"

#include <QAbstractButton>
#include <QGraphicsView>
#include <QPaintEngine>
#include <QRegularExpression>

namespace flowstep {
namespace {

struct DrawnText {
    QString text;
    QRectF area;
};

/// Draws nothing, and notes each text.
class TextEngine final : public QPaintEngine {
public:
    TextEngine() : QPaintEngine(AllFeatures) {}

    bool begin(QPaintDevice* /*device*/) override { return true; }
    bool end() override { return true; }
    Type type() const override { return User; }
    void updateState(const QPaintEngineState& /*state*/) override {}
    void drawPixmap(const QRectF& /*area*/, const QPixmap& /*pixmap*/,
                    const QRectF& /*part*/) override {}
    void drawPath(const QPainterPath& /*path*/) override {}
    void drawPolygon(const QPointF* /*points*/, int /*count*/, PolygonDrawMode /*mode*/) override {}
    void drawPolygon(const QPoint* /*points*/, int /*count*/, PolygonDrawMode /*mode*/) override {}
    /// A line in several fonts comes in pieces, which are joined again.
    void drawTextItem(const QPointF& start, const QTextItem& item) override {
        const QRectF area = painter()->combinedTransform().mapRect(
            QRectF(start - QPointF(0, 1), QSizeF(item.width(), 1)));
        if (texts.empty() || QLineF(texts.back().area.topRight(), area.topLeft()).length() > 1)
            texts.push_back({{}, area});
        texts.back().text += item.text();
        texts.back().area |= area;
    }

    std::vector<DrawnText> texts;
};

class TextDevice final : public QPaintDevice {
public:
    explicit TextDevice(const QWidget& widget) : m_widget(widget) {}

    QPaintEngine* paintEngine() const override { return &m_engine; }
    const std::vector<DrawnText>& texts() const { return m_engine.texts; }

protected:
    int metric(PaintDeviceMetric metric) const override {
        switch (metric) {
        case PdmWidth:
            return m_widget.width();
        case PdmHeight:
            return m_widget.height();
        case PdmDpiX:
        case PdmDpiY:
        case PdmPhysicalDpiX:
        case PdmPhysicalDpiY:
            return m_widget.logicalDpiX();
        case PdmDevicePixelRatioScaled:
            return static_cast<int>(devicePixelRatioFScale());
        default:
            return 1;
        }
    }

private:
    const QWidget& m_widget;
    mutable TextEngine m_engine;
};

} // namespace

QStringList cutTextsIn(QWidget& window) {
    // Not as in "[1, 2, …]" or "…/layer/w", which leave out whole parts, or in the range "0…1".
    const QRegularExpression shortened(R"([^\s,\[]…|…[^\s,\]/])");
    const QRegularExpression range(R"(\d…-?\d)");
    QStringList cut;
    for (QWidget* widget : window.findChildren<QWidget*>()) {
        const QRectF seen = widget->visibleRegion().boundingRect();
        if (seen.isEmpty())
            continue;
        TextDevice device(*widget);
        const auto* graph = qobject_cast<QGraphicsView*>(widget->parent());
        const bool isGraph = graph != nullptr && graph->viewport() == widget;
        if (isGraph) { // The view itself paints from a pixmap.
            QPainter painter(&device);
            graph->scene()->render(&painter, widget->rect(),
                                   graph->mapToScene(widget->rect()).boundingRect());
        } else {
            widget->render(&device, {}, {}, {});
        }
        const auto* button = qobject_cast<QAbstractButton*>(widget);
        for (const auto& [text, area] : device.texts()) {
            const bool isMeant = button != nullptr && button->text().endsWith("…");
            const bool isHidden = area.left() < seen.left() - 1 || area.right() > seen.right() + 1;
            if (area.intersects(seen) && !text.contains(range) &&
                ((text.contains(shortened) && !isMeant) || (isHidden && !isGraph)))
                cut << text;
        }
    }
    return cut;
}

} // namespace flowstep
