#include "ui/graph/box_item.h"

#include "ui/layout/layout.h"

#include <QPainter>
#include <QStyleOptionGraphicsItem>

namespace flowstep {
namespace {

constexpr double corner = 8;
constexpr double overhang = 26;
constexpr double pillHeight = 20;
constexpr double smallestTextScale = 0.3;

/// Draws text in a capsule of which `area` gives the greatest size.
void paintPill(QPainter& painter, const QRectF& area, Qt::Alignment side, const QString& text,
               const QFont& font, const QColor& ink, const QColor& fill, const QColor& rim) {
    if (text.isEmpty())
        return;
    QRectF pill = area;
    pill.setWidth(std::min(area.width(), textWidth(text, font) + 14));
    if (side == Qt::AlignRight)
        pill.moveRight(area.right());
    else
        pill.moveCenter(area.center());
    painter.setPen(QPen(rim, 1.2));
    painter.setBrush(fill);
    painter.drawRoundedRect(pill, pill.height() / 2, pill.height() / 2);
    paintText(painter, pill.adjusted(6, 0, -6, 0), text, font, ink, Qt::AlignHCenter);
}

} // namespace

BoxItem::BoxItem(const Box& box, BoxFace face, const QRectF& frame, const Theme& theme)
    : m_box(box), m_face(std::move(face)), m_frame(frame), m_theme(theme) {
    setZValue(box.isOpen ? -1 : 1);
}

void BoxItem::setState(BoxState state) {
    if (state == m_state)
        return;
    m_state = std::move(state);
    if (!m_box.isOpen)
        setZValue(tagText().isEmpty() && m_state.flag.isEmpty() ? 1 : 2);
    update();
}

void BoxItem::setFrame(const QRectF& frame) {
    prepareGeometryChange();
    m_frame = frame;
}

QColor BoxItem::farColor() const {
    if (m_state.isSelected)
        return m_theme.color(Tone::Text);
    if (m_state.isOutside)
        return m_theme.tint(Tone::Muted, 0.25);
    if (!m_state.flag.isEmpty())
        return m_theme.color(m_state.flagTone);
    if (!m_face.shares.empty())
        return m_face.shares[0].colour;
    return m_theme.tint(tone(), tone() == Tone::Muted ? 0.6 : 0.8);
}

void BoxItem::addStub(LinkKind kind, int count) {
    (kind == LinkKind::Control ? m_stubs.control : m_stubs.data) += count;
}

QString BoxItem::description() const {
    QString tip = "<nobr>" + qt(m_box.path).toHtmlEscaped() + "</nobr>";
    if (m_stubs.data + m_stubs.control > 0)
        tip += "<br>" + tr("%1 data and %2 control edges are only counted. A click draws them.")
                            .arg(m_stubs.data)
                            .arg(m_stubs.control);
    if (m_state.isInCheckpoint)
        tip += "<br>" + tr("It is not restored yet. The checkpoint holds this:");
    return tip;
}

QRectF BoxItem::badgeArea() const {
    QRectF area(m_frame.left() - 12, m_frame.bottom() - 6, m_frame.width() + 24, pillHeight);
    if (!m_controlExit || !m_state.tray.isEmpty())
        return area;
    area.adjust(14 - overhang, 0, overhang - 14, 0);
    if (*m_controlExit > m_frame.center().x() + 4)
        area.setRight(*m_controlExit - 8);
    else
        area.setLeft(*m_controlExit + 8);
    return area;
}

QRectF BoxItem::usedBadgeArea() const {
    if (m_box.kind == BoxKind::Variable || m_state.value.isEmpty())
        return {};
    const QRectF room = badgeArea().adjusted(7, 0, -7, 0);
    QRectF pill(0, 0, m_state.value.widthIn(room.size(), {badgeFont(m_theme)}) + 14, pillHeight);
    pill.moveCenter(room.center());
    return pill;
}

QRectF BoxItem::usedTagArea() const {
    const QString text = tagText().isEmpty() ? m_state.flag : tagText();
    const double width =
        text.isEmpty() ? 0 : textWidth(text, m_theme.font(0.84, QFont::DemiBold)) + 14;
    return {m_frame.right() + overhang - 2 - width, m_frame.top() - pillHeight + 5, width,
            pillHeight};
}

QString BoxItem::tagText() const {
    return m_state.isDifferentiated ? tr("backward") : m_state.tag;
}

QRectF BoxItem::foldButton() const {
    if (!m_box.isFoldable)
        return {};
    return {m_box.isOpen ? m_frame.left() + 4 : m_frame.right() - 26, m_frame.top() + 4, 22, 22};
}

QRectF BoxItem::boundingRect() const {
    return m_frame.adjusted(-overhang, -overhang, overhang, overhang);
}

Tone BoxItem::tone() const {
    if (m_state.isRootOfHang)
        return Tone::Failed;
    if (m_box.kind == BoxKind::Variable)
        return Tone::Variable;
    if (m_box.kind == BoxKind::Queue)
        return Tone::Queue;
    if (m_state.isLit || m_state.isTraced)
        return Tone::Accent;
    const bool isCalm = m_state.mark == Mark::Done || m_state.mark == Mark::Ready;
    return isCalm ? Tone::Muted : toneOf(m_state.mark);
}

QColor BoxItem::ink(Tone tone) const {
    if (isSolid())
        return m_theme.surface();
    return m_state.isOutside || m_state.mark == Mark::Dead ? m_theme.tint(Tone::Muted, 0.75)
                                                           : m_theme.color(tone);
}

void BoxItem::paint(QPainter* painter, const QStyleOptionGraphicsItem* /*option*/,
                    QWidget* /*widget*/) {
    const bool isLegible = m_isForFigure || QStyleOptionGraphicsItem::levelOfDetailFromTransform(
                                                painter->worldTransform()) >= smallestTextScale;
    if ((m_state.isSelected || m_state.isPointedAt) && !m_isForFigure) {
        painter->setPen(m_state.isSelected
                            ? QPen(m_theme.color(Tone::Text), 2)
                            : QPen(m_theme.color(Tone::Accent), 3, Qt::DotLine, Qt::RoundCap));
        painter->setBrush(Qt::NoBrush);
        painter->drawRoundedRect(m_frame.adjusted(-4.5, -4.5, 4.5, 4.5), corner + 4, corner + 4);
    }
    if (m_box.isOpen)
        return paintOpenScope(*painter);
    if (!isLegible)
        return painter->fillRect(m_frame, farColor());
    paintBody(*painter);
    paintShares(*painter);
    paintContent(*painter);
    paintFoldButton(*painter);
    if (m_showsStubs && !m_isForFigure)
        paintStubs(*painter);
    // In a figure, a layer tells what it is, and not what it has last done.
    if (!m_isForFigure || m_face.detail.isEmpty() || m_state.mark == Mark::Blocked ||
        m_state.mark == Mark::Failed)
        paintBadges(*painter);
}

void BoxItem::paintOpenScope(QPainter& painter) const {
    // Translucent, so that each level of nesting is a shade deeper.
    QColor shade = m_theme.color(Tone::Muted);
    shade.setAlphaF(0.06F);
    painter.setPen(m_state.isLit ? QPen(m_theme.color(Tone::Accent), 2.4)
                                 : QPen(m_theme.border(), 1.4));
    painter.setBrush(shade);
    painter.drawRoundedRect(m_frame, corner + 4, corner + 4);
    paintText(painter,
              {m_frame.left() + (m_isForFigure ? 12 : 28), m_frame.top() + 1, m_frame.width() - 32,
               scopeHeaderHeight},
              m_face.title, titleFont(m_theme), m_theme.color(Tone::Muted));
    paintFoldButton(painter);
}

void BoxItem::paintBody(QPainter& painter) const {
    const Mark mark = m_state.mark;
    const bool isStressed = m_state.isLit || m_state.isRootOfHang || mark == Mark::Fired ||
                            mark == Mark::Blocked || mark == Mark::Woken || mark == Mark::Failed;
    const bool isFaint = m_state.isOutside || mark == Mark::Dead;
    const bool isStorage = m_box.kind == BoxKind::Variable || m_box.kind == BoxKind::Queue;
    if (isStressed) {
        QColor halo = m_theme.color(tone());
        halo.setAlphaF(0.18F);
        painter.setPen(Qt::NoPen);
        painter.setBrush(halo);
        painter.drawRoundedRect(m_frame.adjusted(-7, -7, 7, 7), corner + 7, corner + 7);
    }
    painter.setPen(QPen(isFaint ? m_theme.tint(Tone::Muted, 0.4) : m_theme.color(tone()),
                        isStressed || m_state.isTraced ? 2.4 : 1.4,
                        mark == Mark::Dead || (m_box.obstacleCount > 0 && !m_box.isFoldable)
                            ? Qt::DashLine
                            : Qt::SolidLine));
    painter.setBrush(isSolid()            ? m_theme.color(Tone::Blocked)
                     : mark == Mark::Dead ? m_theme.tint(Tone::Muted, 0.16)
                     : isStressed         ? m_theme.tint(tone(), 0.1)
                     : !m_face.shares.empty() && !isFaint
                         ? m_theme.mixed(m_face.shares[0].colour, 0.28)
                     : isStorage ? m_theme.tint(tone(), 0.05)
                                 : m_theme.surface());
    if (m_box.kind == BoxKind::Scope) // A stack of cards.
        painter.drawRoundedRect(m_frame.translated(4, 4), corner, corner);
    painter.drawRoundedRect(m_frame, corner, corner);
}

void BoxItem::paintShares(QPainter& painter) const {
    const double width = m_frame.width() - 2 * corner;
    QRectF band(m_frame.left() + corner, m_frame.bottom() - 5.5, 0, 4.5);
    for (const ColourKey::Share& share : m_face.shares) {
        band = {band.right(), band.top(), width * share.part, band.height()};
        painter.fillRect(band, share.colour);
    }
}

void BoxItem::paintHeader(QPainter& painter, const QRectF& row, const QString& right) const {
    const double rightWidth = paintText(painter, row, right, m_theme.font(0.88, QFont::DemiBold),
                                        m_theme.color(tone()), Qt::AlignRight);
    const QRectF rest = row.adjusted(0, 0, -rightWidth, 0);
    const double used = paintText(painter, rest, m_face.title, titleFont(m_theme), ink(Tone::Text),
                                  Qt::AlignLeft, Qt::ElideMiddle);
    paintText(painter, rest.adjusted(used + 8, 1, 0, 1), m_face.subtitle, subtitleFont(m_theme),
              ink(Tone::Muted));
}

void BoxItem::paintTitle(QPainter& painter, QRectF row) const {
    const QFont font = titleFont(m_theme);
    if (!m_face.repeats.isEmpty()) {
        const double tail = textWidth(" " + m_face.repeats, font);
        const double spare =
            std::max(row.width() - textWidth(m_face.title, font) - tail - 2, 0.0) / 2;
        row.adjust(spare, 0, -spare, 0);
        paintText(painter, row, m_face.repeats, font, ink(Tone::Accent), Qt::AlignRight);
        row.setWidth(row.width() - tail + 1);
    }
    paintText(painter, row, m_face.title, font, ink(Tone::Text), Qt::AlignHCenter, Qt::ElideMiddle);
}

void BoxItem::paintContent(QPainter& painter) const {
    const QRectF upper(m_frame.left() + 12, m_frame.top() + 4,
                       m_frame.width() - (m_box.isFoldable && !m_isForFigure ? 38 : 24), 21);
    const QRectF lower(upper.left(), upper.bottom() - 3, m_frame.width() - 24, 18);
    if (m_state.queue) {
        paintHeader(painter, upper.translated(0, 2), m_state.queue->fillText());
        m_state.queue->paint(painter, queueArea(), m_theme);
    } else if (m_box.kind == BoxKind::Variable) {
        paintHeader(painter, upper.translated(0, 1), {});
        if (m_state.value.isEmpty() && !m_isForFigure)
            paintText(painter, lower.translated(0, 5), tr("no value yet"), subtitleFont(m_theme),
                      m_theme.color(Tone::Muted));
        m_state.value.paint(
            painter, lower.translated(0, 5),
            {.font = variableFont(m_theme),
             .ink = m_theme.color(m_state.isInCheckpoint ? Tone::Muted : Tone::Variable),
             .side = Qt::AlignLeft},
            m_theme);
    } else {
        const bool hasNeed = !m_state.need.isEmpty();
        paintTitle(painter, upper);
        paintText(painter, lower.adjusted(-6, 16, 6, 16), m_face.detail, subtitleFont(m_theme),
                  ink(Tone::Muted), Qt::AlignHCenter);
        paintText(painter, lower.adjusted(-6, 0, 6, 0), hasNeed ? m_state.need : m_face.subtitle,
                  hasNeed ? m_theme.font(0.9, QFont::DemiBold) : subtitleFont(m_theme),
                  ink(hasNeed                   ? tone()
                      : m_face.detail.isEmpty() ? Tone::Muted
                                                : Tone::Text),
                  Qt::AlignHCenter);
    }
}

void BoxItem::paintFoldButton(QPainter& painter) const {
    if (!m_box.isFoldable || m_isForFigure)
        return;
    const QPointF centre = foldButton().center();
    painter.setPen(QPen(ink(Tone::Muted), 1.3));
    painter.setBrush(Qt::NoBrush);
    painter.drawRoundedRect(foldButton().adjusted(4, 4, -4, -4), 3, 3);
    painter.drawLine(centre - QPointF(3.5, 0), centre + QPointF(3.5, 0));
    if (!m_box.isOpen)
        painter.drawLine(centre - QPointF(0, 3.5), centre + QPointF(0, 3.5));
}

void BoxItem::paintStubs(QPainter& painter) const {
    QRectF area(m_frame.right() - 20, m_frame.bottom() - 22, overhang + 19, 17);
    for (const auto& [count, tone] :
         {std::pair(m_stubs.data, Tone::Muted), std::pair(m_stubs.control, Tone::Control)}) {
        if (count == 0)
            continue;
        paintPill(painter, area, Qt::AlignHCenter,
                  count < 1000 ? QString::number(count) : tr("%1k").arg(count / 1000),
                  m_theme.font(0.72, QFont::DemiBold), m_theme.color(tone), m_theme.surface(),
                  m_theme.color(tone));
        area.translate(0, 18);
    }
}

void BoxItem::paintBadges(QPainter& painter) const {
    const bool isVariable = m_box.kind == BoxKind::Variable;
    const QColor strong = m_theme.color(m_state.isDifferentiated ? Tone::Accent
                                        : isVariable             ? Tone::Variable
                                                                 : toneOf(m_state.mark));
    const QRectF top(m_frame.left() + 12, m_frame.top() - pillHeight + 5,
                     m_frame.width() + overhang - 14, pillHeight);
    paintPill(painter, top, Qt::AlignRight, tagText(), m_theme.font(0.84, QFont::DemiBold),
              isSolid() ? strong : m_theme.surface(), isSolid() ? m_theme.surface() : strong,
              strong);
    if (tagText().isEmpty() && !m_isForFigure)
        paintPill(painter, top, Qt::AlignRight, m_state.flag, m_theme.font(0.84, QFont::DemiBold),
                  m_theme.color(m_state.flagTone), m_theme.tint(m_state.flagTone),
                  m_theme.color(m_state.flagTone));
    if (m_state.hasBreakpoint)
        m_theme.paintMark(painter, Mark::Breakpoint, {m_frame.left(), m_frame.center().y() + 4},
                          7.5);
    m_theme.paintMark(painter, m_state.mark, m_frame.topLeft() + QPointF(1, 1),
                      isSolid() ? 13 : 10);
    const QRectF bottom = badgeArea();
    if (!m_state.tray.isEmpty()) {
        m_state.tray.paint(painter, bottom.adjusted(12, 0, -12, 6), Qt::AlignHCenter, m_theme);
    } else if (!isVariable && !m_state.value.isEmpty()) {
        const bool isNew = m_state.mark == Mark::Fired;
        const ValueGlance::Style style{badgeFont(m_theme),
                                       isNew ? m_theme.surface() : m_theme.color(Tone::Done)};
        const QRectF room = bottom.adjusted(7, 0, -7, 0);
        const QRectF pill = usedBadgeArea();
        painter.setPen(QPen(isNew ? strong : m_theme.color(Tone::Done), 1.2));
        painter.setBrush(isNew ? strong : m_theme.tint(Tone::Done, 0.08));
        painter.drawRoundedRect(pill, pillHeight / 2, pillHeight / 2);
        m_state.value.paint(painter, room, style, m_theme);
    }
}

} // namespace flowstep
