#pragma once

#include <QString>

namespace flowstep {

/// The spaces and tabs that the line begins with.
QString indentationOf(const QString& line);

/// How a file indents: by a tab, or by some number of spaces.
class IndentStyle {
public:
    IndentStyle() = default;
    /// As the first block of the program does.
    explicit IndentStyle(const QString& program);

    /// What Tab types at that column.
    QString stepAt(int column) const;
    /// The indentation one level further out.
    QString shallower(QString indentation) const;
    /// That of the line after `code`, which has no comment. It goes in after a colon or an open
    /// bracket, and out after what ends a block.
    QString after(const QString& code, const QString& indentation) const;

    // These move whole lines by one level. Empty lines stay empty.
    QString indented(const QString& lines) const;
    QString unindented(const QString& lines) const;

private:
    int width() const;

    QString m_step = "    ";
};

} // namespace flowstep
