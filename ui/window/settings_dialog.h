#pragma once

#include "ui/workspace/workspace.h"

#include <QDialog>

class QSettings;

namespace flowstep {

/// All that holds for every program, in one place. Each change takes effect at once, through the
/// same action as in the menus.
class SettingsDialog final : public QDialog {
    Q_OBJECT

public:
    SettingsDialog(Workspace& workspace, QSettings& settings, QWidget& window);
};

} // namespace flowstep
