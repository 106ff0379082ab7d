#pragma once

#include <QStringList>

class QWidget;

namespace flowstep {

/// The texts that the window draws shortened by an ellipsis, or with an end hidden by the side of
/// their pane. A graph may reach past its view, so only an ellipsis counts there.
QStringList cutTextsIn(QWidget& window);

} // namespace flowstep
