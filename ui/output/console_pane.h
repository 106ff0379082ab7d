#pragma once

#include "ui/workspace/workspace.h"

#include <QStringDecoder>
#include <QWidget>

class QLineEdit;
class QPlainTextEdit;
class QTextCursor;

namespace flowstep {

/// What the program has printed up to this step, and a line to type its input into.
class ConsolePane final : public QWidget {
    Q_OBJECT

public:
    explicit ConsolePane(Workspace& workspace);

private:
    void clear();
    void refresh();
    void refreshInput();
    void append(QTextCursor& cursor, std::string_view bytes, event::Stream stream);
    bool mayWantInput() const;

    Workspace& m_workspace;
    QPlainTextEdit* m_text;
    QLineEdit* m_input;
    EventNumber m_shownUpTo = 0;
    QStringDecoder m_decoder{QStringDecoder::Utf8};
    bool m_hasSkipped = false; ///< To keep up with a free run. The next stop makes up for it.
    bool m_isAfterReturn = false;
    bool m_isAfterNewline = false; ///< Held back, so that the last line of text is at the bottom.
};

} // namespace flowstep
