#include "ui/theme/theme.h"

#include <QApplication>
#include <QPainter>
#include <QPalette>
#include <QSvgRenderer>

#include <QCache>
#include <QPaintEngine>
#include <QResource>
#include <QStaticText>
#include <array>

namespace flowstep {
namespace {

// In the order of Tone.
constexpr std::array<QRgb, 9> lightTones{0x1c2430, 0x5f6b7c, 0x1565c0, 0x1b7f5c, 0xc45500,
                                         0xc62838, 0x7048c4, 0x0b7686, 0xb5327f};
constexpr std::array<QRgb, 9> darkTones{0xe6eaf0, 0x9aa6b6, 0x6cb2ff, 0x5ccb9f, 0xffa74f,
                                        0xff7b86, 0xb79cff, 0x55c7d6, 0xf58ac6};

constexpr std::array<QRgb, 9> starkLightTones{0x000000, 0x23282f, 0x003c9e, 0x00512f, 0x862f00,
                                              0x9b0012, 0x47179e, 0x004a57, 0x85005a};
constexpr std::array<QRgb, 9> starkDarkTones{0xffffff, 0xdde3ec, 0x9ccfff, 0x7df0bd, 0xffc56e,
                                             0xffa6ad, 0xd5c3ff, 0x7fe9f7, 0xffb0dd};

constexpr auto styleSheet = R"(
QMenuBar, QMenu, QToolButton, QTabBar, QSpinBox, QTreeView, QListView, QTableView, QHeaderView, QComboBox, QPushButton, QCheckBox,
QLineEdit, QDialog *, #tour *, #heading, #note, #hint, #position, #caption {
    font-family: Inter, "Noto Sans CJK SC"; font-size: @sizepx;
}
QMainWindow::separator { background: @backdrop; width: 5px; height: 5px; }
QMenuBar, QToolBar { background: @backdrop; border: none; }
QToolBar { spacing: 1px; padding: 2px 4px 4px 4px; }
QToolBar::separator { background: @border; width: 1px; margin: 6px 4px; }
QToolButton { border: none; border-radius: 6px; padding: 4px 3px; }
QToolButton:hover { background: @border; }
QToolButton:checked, QToolButton:pressed, QToolButton#stepButton { background: @chosen; }
QToolButton#stepButton { color: @accent; font-weight: 600; }
QToolButton#stepButton:disabled { background: none; color: @faint; }
QToolButton::menu-indicator { image: none; }
QTabBar { qproperty-drawBase: 0; }
QTabBar::tab { color: @muted; padding: 4px 10px; border-bottom: 2px solid transparent; }
QTabBar::tab:selected { color: @text; border-bottom-color: @accent; }
QAbstractScrollArea { border: none; }
QAbstractScrollArea::corner { background: @surface; border: none; }
QFocusFrame { border: 2px solid @accent; }
QPushButton#card { background: @surface; border: 2px solid @surface; border-radius: 8px; }
QPushButton#entry { border: 2px solid transparent; border-radius: 6px; padding: 4px; text-align: left; }
QPushButton#card:hover, QPushButton#entry:hover { background: @chosen; }
QPushButton#card:focus, QPushButton#entry:focus { border-color: @accent; outline: none; }
QPushButton#leading { font-weight: 600; }
QFrame#tour { background: @chosen; border: 2px solid @accent; border-radius: 8px; }
QFrame#tourOutline { background: none; border: 3px solid @accent; border-radius: 6px; }
QLabel#caption { background: @chosen; padding: 4px 10px; }
QLabel#hint { color: @muted; padding: 9px 6px; }
QLabel#heading { color: @muted; font-weight: 600; }
QLabel#position, QLabel#note { color: @muted; }
QScrollBar { background: @surface; border: none; }
QScrollBar:vertical { width: 10px; }
QScrollBar:horizontal { height: 10px; }
QScrollBar::handle { background: @border; border-radius: 3px; margin: 2px; }
QScrollBar::handle:vertical { min-height: 24px; }
QScrollBar::handle:horizontal { min-width: 24px; }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: none; }
)";

QFont sizedFont(const QStringList& families, double size, QFont::Weight weight) {
    QFont font(families);
    font.setPixelSize(qRound(size));
    font.setWeight(weight);
    // Hinted text would change its width as the graph is zoomed.
    font.setHintingPreference(QFont::PreferVerticalHinting);
    return font;
}

struct SetLine {
    QStaticText text;
    QSizeF size;
};

/// A list loses whole items from its end, and a path whole scopes from its start, where that helps.
QString shortened(const QString& text, const QFontMetricsF& metrics, int width,
                  Qt::TextElideMode elision) {
    const QString cut = metrics.elidedText(text, elision, width);
    if (cut == text)
        return text;
    if (const qsizetype comma = cut.lastIndexOf(", "); elision == Qt::ElideRight && comma > 0)
        return cut.left(comma) + ", …";
    const QString end = metrics.elidedText(text, Qt::ElideLeft, width);
    return elision == Qt::ElideMiddle && end.contains('/') ? "…" + end.mid(end.indexOf('/')) : cut;
}

/// Shaping text is most of the cost of a frame, and the next frame has mostly the same.
const SetLine& setLine(const QString& text, const QFont& font, int width,
                       Qt::TextElideMode elision) {
    static QCache<std::pair<QString, std::size_t>, SetLine> known(4000);
    const std::pair key(text, qHashMulti(0, font, width, static_cast<int>(elision)));
    if (const SetLine* line = known.object(key))
        return *line;
    const QFontMetricsF metrics(font);
    const QString shown = shortened(printable(text), metrics, width, elision);
    auto* line =
        new SetLine{QStaticText(shown), {metrics.horizontalAdvance(shown), metrics.height()}};
    line->text.setTextFormat(Qt::PlainText);
    known.insert(key, line);
    return *line;
}

/// Draws within a circle of radius 10 about the origin.
void paintGlyph(QPainter& painter, Mark mark, const QColor& ink) {
    painter.setPen(QPen(ink, 2.2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.setBrush(ink);
    switch (mark) {
    case Mark::Waiting:
        for (const double x : {-4.2, 0.0, 4.2})
            painter.drawPoint(QPointF(x, 0));
        return;
    case Mark::Ready:
    case Mark::Fired:
        return painter.drawPolygon(QPolygonF({{-2.2, -3.6}, {3.8, 0}, {-2.2, 3.6}}));
    case Mark::Done:
        return painter.drawPolyline(QPolygonF({{-4.2, 0.4}, {-1.2, 3.4}, {4.2, -3}}));
    case Mark::Blocked:
        painter.drawRect(QRectF(-3.2, -3.8, 0.8, 7.6));
        return painter.drawRect(QRectF(2.4, -3.8, 0.8, 7.6));
    case Mark::Woken:
        painter.drawLine(QPointF(0, 4.6), QPointF(0, -4));
        return painter.drawPolyline(QPolygonF({{-4, -0.6}, {0, -4.6}, {4, -0.6}}));
    case Mark::Failed:
        painter.drawLine(QPointF(-3.6, -3.6), QPointF(3.6, 3.6));
        [[fallthrough]];
    case Mark::Dead:
        return painter.drawLine(QPointF(-3.6, 3.6), QPointF(3.6, -3.6));
    case Mark::Sleeping:
        return painter.drawPolyline(
            QPolygonF({{-3.2, -3.6}, {3.2, -3.6}, {-3.2, 3.6}, {3.2, 3.6}}));
    case Mark::FlagDown:
    case Mark::FlagUp:
        painter.setPen(QPen(ink, 1.6, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter.drawLine(QPointF(-3, -5), QPointF(-3, 5));
        return painter.drawPolygon(QPolygonF({{-3, -5}, {4.4, -2.2}, {-3, 0.6}}));
    case Mark::Breakpoint:
    case Mark::None:
        return;
    }
}

} // namespace

Tone toneOf(Mark mark) {
    switch (mark) {
    case Mark::Ready:
    case Mark::Fired:
    case Mark::FlagUp:
        return Tone::Accent;
    case Mark::Done:
    case Mark::Woken:
        return Tone::Done;
    case Mark::Blocked:
        return Tone::Blocked;
    case Mark::Failed:
    case Mark::Breakpoint:
        return Tone::Failed;
    default:
        return Tone::Muted;
    }
}

QColor Theme::color(Tone tone) const {
    if (isHighContrast)
        return (isDark ? starkDarkTones : starkLightTones)[static_cast<std::size_t>(tone)];
    return (isDark ? darkTones : lightTones)[static_cast<std::size_t>(tone)];
}

QColor Theme::tint(Tone tone, double strength) const {
    return mixed(color(tone), strength);
}

QColor Theme::kindColor(int kind) const {
    // Paul Tol's muted scheme, which suits colour-blind eyes.
    constexpr std::array<QRgb, kindCount> colors{0x88ccee, 0xddcc77, 0xcc6677, 0x44aa99, 0xaa4499,
                                                 0x117733, 0x5548b0, 0x999933, 0x882255};
    return colors[kind % kindCount];
}

QColor Theme::mixed(const QColor& ink, double strength) const {
    const QColor base = surface();
    const auto mix = [&](int from, int to) { return qRound(from + (to - from) * strength); };
    return {mix(base.red(), ink.red()), mix(base.green(), ink.green()),
            mix(base.blue(), ink.blue())};
}

QColor Theme::surface() const {
    return QRgb(!isDark ? 0xffffff : isHighContrast ? 0x000000 : 0x1b2029);
}

QColor Theme::backdrop() const {
    if (isHighContrast)
        return tint(Tone::Muted, 0.16);
    return QRgb(isDark ? 0x11151b : 0xeef1f5);
}

QColor Theme::border() const {
    return tint(Tone::Muted, isHighContrast ? 0.65 : 0.3);
}

QFont Theme::font(double scale, QFont::Weight weight) const {
    return sizedFont({"Inter", "Noto Sans CJK SC", "DejaVu Sans"}, textSize * scale, weight);
}

QFont Theme::codeFont(double scale, QFont::Weight weight) const {
    return sizedFont({"DejaVu Sans Mono", "Noto Sans CJK SC"}, textSize * scale, weight);
}

QIcon Theme::icon(const QString& name, Tone tone) const {
    constexpr int side = 96;
    const QByteArray drawing = QResource(":/icons/" + name + ".svg").uncompressedData();
    QIcon icon;
    for (const auto mode : {QIcon::Normal, QIcon::Disabled}) {
        const QColor ink = mode == QIcon::Normal ? color(tone) : tint(Tone::Muted, 0.5);
        QPixmap picture(side, side);
        picture.fill(Qt::transparent);
        QPainter painter(&picture);
        QSvgRenderer(QByteArray(drawing).replace("currentColor", ink.name().toUtf8()))
            .render(&painter);
        painter.end();
        icon.addPixmap(picture, mode);
    }
    return icon;
}

void Theme::paintMark(QPainter& painter, Mark mark, QPointF centre, double radius) const {
    if (mark == Mark::None)
        return;
    const QColor ink = color(toneOf(mark));
    const bool isSolid = mark == Mark::Fired || mark == Mark::Blocked || mark == Mark::Woken ||
                         mark == Mark::Failed || mark == Mark::FlagUp || mark == Mark::Breakpoint;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(centre);
    painter.scale(radius / 10, radius / 10);
    painter.setPen(QPen(ink, 1.5));
    painter.setBrush(isSolid ? ink : surface());
    painter.drawEllipse(QPointF(), 9.3, 9.3);
    paintGlyph(painter, mark, isSolid ? surface() : ink);
    painter.restore();
}

void Theme::applyToApplication() const {
    QPalette palette(backdrop(), backdrop());
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText,
                            QPalette::ToolTipText, QPalette::HighlightedText}) {
        palette.setColor(role, color(Tone::Text));
        palette.setColor(QPalette::Disabled, role, tint(Tone::Muted, 0.6));
    }
    palette.setColor(QPalette::Base, surface());
    palette.setColor(QPalette::ToolTipBase, surface());
    palette.setColor(QPalette::Highlight, tint(Tone::Accent, 0.35));
    palette.setColor(QPalette::Link, color(Tone::Accent));
    palette.setColor(QPalette::PlaceholderText, color(Tone::Muted));
    // A style sheet keeps the font and palette that it found, so it must go while they change.
    qApp->setStyleSheet({});
    QApplication::setStyle("Fusion");
    QApplication::setPalette(palette);
    QApplication::setFont(font());
    qApp->setStyleSheet(QString(styleSheet)
                            .replace("@size", QString::number(textSize))
                            .replace("@backdrop", backdrop().name())
                            .replace("@surface", surface().name())
                            .replace("@border", border().name())
                            .replace("@chosen", tint(Tone::Accent, 0.2).name())
                            .replace("@accent", color(Tone::Accent).name())
                            .replace("@faint", tint(Tone::Muted, 0.6).name())
                            .replace("@muted", color(Tone::Muted).name())
                            .replace("@text", color(Tone::Text).name()));
}

double paintText(QPainter& painter, const QRectF& area, const QString& text, const QFont& font,
                 const QColor& color, Qt::Alignment alignment, Qt::TextElideMode elision) {
    if (text.isEmpty() || area.width() <= 0)
        return 0;
    const SetLine& line = setLine(text, font, qRound(area.width()) + 1, elision);
    painter.setFont(font);
    painter.setPen(color);
    // A file gets it as text, and not as outlines.
    if (painter.paintEngine()->type() != QPaintEngine::Raster) {
        painter.drawText(area, alignment | Qt::AlignVCenter | Qt::TextSingleLine | Qt::TextDontClip,
                         line.text.text());
        return line.size.width();
    }
    const double share = alignment & Qt::AlignRight ? 1 : alignment & Qt::AlignHCenter ? 0.5 : 0;
    painter.drawStaticText(QPointF(area.left() + (area.width() - line.size.width()) * share,
                                   area.center().y() - line.size.height() / 2),
                           line.text);
    return line.size.width();
}

QString printable(QString text) {
    for (QChar& letter : text)
        if (letter.category() == QChar::Other_Control || letter.isNonCharacter())
            letter = QChar::ReplacementCharacter;
    return text;
}

double textWidth(const QString& text, const QFont& font) {
    return setLine(text, font, 0, Qt::ElideNone).size.width();
}

} // namespace flowstep
