#pragma once

#include "ui/graph/box_face.h"
#include "ui/graph/run_overlay.h"

#include <QGraphicsItem>

namespace flowstep {

/// How many edges of a box are counted at its side instead of drawn.
struct StubCount {
    int data = 0;
    int control = 0;
};

/// An op, a variable, a queue or a scope.
class BoxItem final : public QGraphicsItem {
    Q_DECLARE_TR_FUNCTIONS(BoxItem)

public:
    /// `box` must outlive the item.
    BoxItem(const Box& box, BoxFace face, const QRectF& frame, const Theme& theme);

    const Box& box() const { return m_box; }
    const BoxFace& face() const { return m_face; }
    const QRectF& frame() const { return m_frame; }
    const BoxState& state() const { return m_state; }
    void setState(BoxState state);
    void setFrame(const QRectF& frame);
    /// Its colour from afar.
    QColor farColor() const;
    void addStub(LinkKind kind, int count);
    /// Where a control edge leaves the bottom of a box that no data leaves. Its value must not seem
    /// to travel along that.
    void setControlExit(std::optional<double> x) { m_controlExit = x; }
    /// The boxes of a model tell of their stubs only in their tooltips.
    void hideStubCounts() { m_showsStubs = false; }
    /// For a picture that leaves the window: with no button, counter, selection or missing value.
    void setForFigure(bool isForFigure) { m_isForFigure = isForFigure; }
    /// What its tooltip says above the value, as rich text.
    QString description() const;
    /// Where a click folds or opens it. Empty if it does neither.
    QRectF foldButton() const;
    /// The most room that the badge with its value may take.
    QRectF badgeArea() const;
    // The parts of the rims that are written on. They may be empty.
    QRectF usedBadgeArea() const;
    QRectF usedTagArea() const;
    QRectF queueArea() const { return m_frame.adjusted(6, m_theme.em(1.9), -6, -6); }

    QRectF boundingRect() const override;
    void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) override;

private:
    Tone tone() const;
    bool isSolid() const { return m_state.mark == Mark::Blocked && m_box.kind != BoxKind::Queue; }
    QColor ink(Tone tone) const;
    void paintOpenScope(QPainter& painter) const;
    void paintBody(QPainter& painter) const;
    void paintShares(QPainter& painter) const;
    void paintHeader(QPainter& painter, const QRectF& row, const QString& right) const;
    void paintTitle(QPainter& painter, QRectF row) const;
    void paintContent(QPainter& painter) const;
    void paintFoldButton(QPainter& painter) const;
    QString tagText() const;
    void paintBadges(QPainter& painter) const;
    void paintStubs(QPainter& painter) const;

    const Box& m_box;
    BoxFace m_face;
    QRectF m_frame;
    Theme m_theme;
    BoxState m_state;
    StubCount m_stubs;
    std::optional<double> m_controlExit;
    bool m_showsStubs = true;
    bool m_isForFigure = false;
};

} // namespace flowstep
