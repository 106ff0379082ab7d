#pragma once

#include "engine/protocol/breakpoint.h"

#include <vector>

namespace flowstep::event {

struct Bookmark {
    std::string name;
    std::int64_t step = 0;
    std::uint64_t fingerprint = 0; ///< Of the run up to that step.
    int page = 0;                  ///< Of the lesson, if it is one.
    std::string view;              ///< The folds and the rest of the picture, as JSON.
    std::vector<double> camera;    ///< Left, top, width and height. Empty if it follows the action.
    std::string panes;             ///< As Qt saves them.
    bool isPresenting = false;     ///< Presenter mode has panes of its own.
};

/// Ends a saved recording, and is no part of the run.
struct Rehearsed {
    std::vector<Bookmark> bookmarks; ///< In the order of their steps.
    std::vector<Breakpoint> breakpoints;
    std::vector<std::string> arguments; ///< The program's, for going live.
};

} // namespace flowstep::event
