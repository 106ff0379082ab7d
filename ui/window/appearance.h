#pragma once

#include "ui/workspace/workspace.h"

class QMenu;
class QSettings;

namespace flowstep {

inline constexpr int smallestText = 10;
inline constexpr int largestText = 32;

void setTextSize(Workspace& workspace, QSettings& settings, int pixels);
/// The theme that the user last chose, or else one whose text suits the screen.
Theme rememberedTheme(const QSettings& settings, const QSize& screen);
/// Adds the entries that change the text size, the colours and the use of the screen.
void addAppearanceEntries(QMenu& menu, QWidget& window, Workspace& workspace, QSettings& settings);
void addLanguageEntries(QMenu& menu, QSettings& settings, const std::function<void()>& chosen);

} // namespace flowstep
