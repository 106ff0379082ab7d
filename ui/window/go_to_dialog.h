#pragma once

#include "ui/workspace/destinations.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QLineEdit;

namespace flowstep {

/// Asks for a global step, a run or a step, and goes there.
class GoToDialog final : public QDialog {
    Q_OBJECT
public:
    GoToDialog(Workspace& workspace, QWidget* parent);

    void accept() override;

private:
    Counter counter() const;
    /// Gives nothing unless a number is typed.
    std::optional<std::int64_t> wantedCount() const;
    QString problem() const;
    void explain();

    Workspace& m_workspace;
    QComboBox* m_counter;
    QLineEdit* m_number;
    QLabel* m_note;
};

} // namespace flowstep
