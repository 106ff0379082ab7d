#pragma once

#include "ui/workspace/workspace.h"

#include <QFrame>
#include <QPointer>

class QLabel;
class QPushButton;

namespace flowstep {

/// A note that goes from one part of the window to the next. The window can be used meanwhile.
class Tour final : public QFrame {
    Q_OBJECT

public:
    struct Stop {
        QPointer<QWidget> subject;
        QString text; ///< Rich text.
    };

    /// It deletes itself at its end.
    Tour(const Workspace& workspace, QWidget& window, std::vector<Stop> stops);
    ~Tour() override;

private:
    void goOn();
    void place();

    const Workspace& m_workspace;
    std::vector<Stop> m_stops;
    std::size_t m_stop = 0;
    QPointer<QFrame> m_outline;
    QLabel* m_text;
    QPushButton* m_next;
    QTimer m_placing; ///< The panes move for many reasons.
};

} // namespace flowstep
