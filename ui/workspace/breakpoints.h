#pragma once

#include "engine/protocol/breakpoint.h"

#include <QString>

#include <optional>
#include <vector>

class QSettings;

namespace flowstep {

/// Such as "q turns full".
QString breakpointText(const Breakpoint& breakpoint);

/// Such as "> 5", or for a line "i == 3". It may be empty.
QString conditionText(const Breakpoint& breakpoint);
/// Nothing if the text is no condition.
std::optional<Breakpoint> withCondition(Breakpoint breakpoint, const QString& text);

/// Adds it, or removes the one that stands there.
std::vector<Breakpoint> toggled(std::vector<Breakpoint> breakpoints, const Breakpoint& breakpoint);

std::vector<Breakpoint> rememberedBreakpoints(const QSettings& settings, const QString& program);
/// Those on the lines of all other files.
std::vector<Breakpoint> breakpointsElsewhere(const QSettings& settings, const QString& program);
void rememberBreakpoints(const std::vector<Breakpoint>& breakpoints, QSettings& settings,
                         const QString& program);

} // namespace flowstep
