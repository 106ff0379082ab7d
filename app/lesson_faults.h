#pragma once

#include "app/commands.h"

namespace flowstep {

/// A mistake in the text of a lesson.
struct LessonFault {
    std::string code;
    std::string message;
    std::string fix;
    int line = 0;
};

/// Asks the window's program, which alone reads Markdown. To check claims, that runs the lesson.
/// A program that is no lesson has none, and is not run.
std::vector<LessonFault> findLessonFaults(const RunOptions& options, double patience);

} // namespace flowstep
