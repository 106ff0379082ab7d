#pragma once

#include <QLineEdit>

namespace flowstep {

/// A field for one line after another. It keeps the focus after Enter, as the next letters would
/// otherwise be taken for commands. ↑ and ↓ go through earlier lines, and Escape leaves it.
class EntryLine : public QLineEdit {
public:
    EntryLine() { setFocusPolicy(Qt::ClickFocus); }

    /// Clears the field, and keeps that line for the arrow keys.
    void accept(const QString& line);

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QStringList m_history;
    qsizetype m_recalled = 0;
};

} // namespace flowstep
