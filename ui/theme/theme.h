#pragma once

#include <QColor>
#include <QFont>
#include <QIcon>

#include <cstdint>

class QPainter;

namespace flowstep {

/// What a colour means. No meaning rests on colour alone: each has a mark or a line style too.
enum class Tone : std::uint8_t {
    Text,
    Muted,
    Accent, ///< What has just happened.
    Done,
    Blocked,
    Failed,
    Variable,
    Queue,
    Control,
};

/// The icon for the state of an op or a thread.
enum class Mark : std::uint8_t {
    None,
    Waiting,
    Ready,
    Fired,
    Done,
    Blocked,
    Woken,
    Dead,
    Failed,
    Sleeping,
    FlagDown,
    FlagUp,
    Breakpoint,
};

Tone toneOf(Mark mark);

struct Theme {
    bool isDark = false;
    int textSize = 14; ///< In pixels. The rest of the window is measured in it.
    bool isHighContrast = false;
    bool isPresenting = false;
    bool isStill = false; ///< Nothing glides.
    bool wrapsCode = false;

    bool isAnimated() const { return isPresenting && !isStill; }

    QColor color(Tone tone) const;
    /// The surface with a little of the tone in it.
    QColor tint(Tone tone, double strength = 0.12) const;
    /// For telling kinds apart. The colours repeat after `kindCount`.
    QColor kindColor(int kind) const;
    static constexpr int kindCount = 9;
    QColor mixed(const QColor& ink, double strength) const;
    QColor surface() const;
    QColor backdrop() const;
    QColor border() const;

    QFont font(double scale = 1, QFont::Weight weight = QFont::Normal) const;
    QFont codeFont(double scale = 1, QFont::Weight weight = QFont::Normal) const;
    int em(double count) const { return qRound(count * textSize); }

    QIcon icon(const QString& name, Tone tone = Tone::Text) const;
    void paintMark(QPainter& painter, Mark mark, QPointF centre, double radius) const;
    void applyToApplication() const;

    bool operator==(const Theme&) const = default;
};

/// Draws one line of text, shortened to fit, and returns the width that it took.
double paintText(QPainter& painter, const QRectF& area, const QString& text, const QFont& font,
                 const QColor& color, Qt::Alignment alignment = Qt::AlignLeft,
                 Qt::TextElideMode elision = Qt::ElideRight);
double textWidth(const QString& text, const QFont& font);

/// With a mark in place of each control character, which no font draws and no SVG may hold.
QString printable(QString text);

inline QString qt(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

} // namespace flowstep
