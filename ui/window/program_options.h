#pragma once

#include "ui/source/worker_process.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLineEdit;
class QSettings;
class QSpinBox;

namespace flowstep {

/// Fills in the options that the program last had, if any.
Launch withRememberedOptions(Launch launch, const QSettings& settings);
void rememberOptions(const Launch& launch, QSettings& settings);

/// Edits a program's arguments, working folder and Python, and whether its waits are skipped.
class OptionsDialog final : public QDialog {
    Q_OBJECT

public:
    OptionsDialog(Launch launch, QWidget* parent);

    Launch launch() const;

private:
    QLineEdit* addFolderRow(QFormLayout& form, const QString& label, const QString& folder);

    Launch m_launch;
    QLineEdit* m_arguments;
    QLineEdit* m_workingFolder;
    QLineEdit* m_virtualenv;
    QComboBox* m_python;
    QCheckBox* m_skipsWaits;
    QSpinBox* m_history;
};

} // namespace flowstep
