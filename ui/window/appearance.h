#pragma once

#include "ui/workspace/workspace.h"

class QMenu;
class QSettings;

namespace flowstep {

/// The theme that the user last chose, or else one whose text suits the screen.
Theme rememberedTheme(const QSettings& settings, const QSize& screen);
/// Adds the entries that change the text size, the colours and the use of the screen.
void addAppearanceEntries(QMenu& menu, QWidget& window, Workspace& workspace, QSettings& settings);
void addLanguageEntries(QMenu& menu, QSettings& settings, const std::function<void()>& chosen);

} // namespace flowstep
