#pragma once

#include "ui/graph/run_overlay.h"

#include <QGraphicsItem>
#include <functional>

namespace flowstep {

/// Each kind has its own colour, stroke and head. The legend draws them too.
void paintLink(QPainter& painter, const QPainterPath& path, LinkKind kind, Flow flow,
               const Theme& theme);

/// One or more edges between two boxes.
class LinkItem final : public QGraphicsItem {
public:
    LinkItem(LinkKind kind, QString label, const Theme& theme);

    LinkKind kind() const { return m_kind; }
    Flow flow() const { return m_flow; }
    const QString& label() const { return m_label; }
    const QPainterPath& path() const { return m_path; }
    void setPath(const QPainterPath& path);
    /// Finds a free spot beside the path, or leaves the label out.
    void placeLabel(const std::function<bool(const QRectF&)>& isFree);
    const QRectF& labelArea() const { return m_labelArea; }
    void setFlow(Flow flow);
    const LinkGradient& gradient() const { return m_gradient; }
    void setGradient(LinkGradient gradient);
    /// Finds a free spot for its text and gives that. With none, the text is left out.
    QRectF placeGradient(const std::function<bool(const QRectF&)>& isFree);
    void showLabel(bool isShown);

    QRectF boundingRect() const override { return m_bounds; }
    void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) override;

private:
    void paintGradient(QPainter& painter, bool hasText) const;

    LinkKind m_kind;
    QPainterPath m_path;
    QString m_label;
    bool m_isLabelShown = true;
    Theme m_theme;
    QRectF m_labelArea;
    LinkGradient m_gradient;
    QRectF m_gradientArea;
    QRectF m_bounds;
    Flow m_flow = Flow::Idle;
};

} // namespace flowstep
