#pragma once

#include "engine/protocol/build_events.h"

#include <QString>

class QWidget;

namespace flowstep {

/// Asks for the size and the scaling at which a picture is fed to a tensor of that type, and gives
/// the text of the feed. It is empty if the user thinks better of it.
QString askHowToFeedImage(QWidget& parent, const QString& path, const event::OutputType& type);

} // namespace flowstep
