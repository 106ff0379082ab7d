#pragma once

#include "ui/docks/pane.h"

#include <span>

class QDockWidget;
class QMainWindow;

namespace flowstep {

/// A pane in a window.
struct Dock {
    Pane pane;
    QDockWidget* widget = nullptr;
    std::size_t cueCount = 0; ///< When it was last looked at.
    bool wasCued = false;     ///< In this run.
    std::optional<bool> audienceNeeded;
};

/// The pane that the others of the slot are tabs of.
QDockWidget* frontOf(std::span<const Dock> docks, Slot slot, Arrangement arrangement);
/// The width of a slot at the side, in proportion to the window.
int widthOf(Slot slot, Arrangement arrangement, const QMainWindow& window);

/// Puts each pane where the table has it.
void layOutDocks(QMainWindow& window, std::span<const Dock> docks, Arrangement arrangement,
                 int bottomHeight);

} // namespace flowstep
