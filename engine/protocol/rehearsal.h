#pragma once

#include "engine/protocol/breakpoint.h"

#include <vector>

namespace flowstep {

struct Bookmark {
    std::string name;
    std::int64_t step = 0;
    std::uint64_t fingerprint = 0; ///< Of the run up to that step.
    int page = 0;                  ///< Of the lesson, if it is one.
    std::string view;              ///< The folds and the rest of the picture, as JSON.
    std::vector<double> camera;    ///< Left, top, width and height. Empty if it follows the action.
    std::string panes;             ///< As Qt saves them.
    bool isPresenting = false;     ///< Presenter mode has panes of its own.

    using Fields = FieldList<Field<1, &Bookmark::name>, Field<2, &Bookmark::step>,
                             Field<3, &Bookmark::fingerprint>, Field<4, &Bookmark::page>,
                             Field<5, &Bookmark::view>, Field<6, &Bookmark::camera>,
                             Field<7, &Bookmark::panes>, Field<8, &Bookmark::isPresenting>>;
};

/// What a teacher has prepared for a run. It is saved after the last step, and is no event.
struct SavedRehearsal {
    std::vector<Bookmark> bookmarks; ///< In the order of their steps.
    std::vector<Breakpoint> breakpoints;
    std::vector<std::string> arguments; ///< The program's, for going live.

    static constexpr int tag = 46;
    using Fields =
        FieldList<Field<1, &SavedRehearsal::bookmarks>, Field<2, &SavedRehearsal::breakpoints>,
                  Field<3, &SavedRehearsal::arguments>>;
};

} // namespace flowstep
