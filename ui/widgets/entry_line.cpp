#include "ui/widgets/entry_line.h"

#include <QKeyEvent>

namespace flowstep {

void EntryLine::accept(const QString& line) {
    m_history.removeAll(line);
    m_history << line;
    m_recalled = m_history.size();
    clear();
}

bool EntryLine::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride) {
        const int key = static_cast<QKeyEvent*>(event)->key();
        if (key == Qt::Key_Up || key == Qt::Key_Down || key == Qt::Key_Escape) {
            event->accept();
            return true;
        }
    }
    return QLineEdit::event(event);
}

void EntryLine::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape)
        return clearFocus();
    if (event->key() != Qt::Key_Up && event->key() != Qt::Key_Down)
        return QLineEdit::keyPressEvent(event);
    m_recalled = std::clamp<qsizetype>(m_recalled + (event->key() == Qt::Key_Up ? -1 : 1), 0,
                                       m_history.size());
    setText(m_history.value(m_recalled));
}

} // namespace flowstep
