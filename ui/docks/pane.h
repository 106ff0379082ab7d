#pragma once

#include <QList>
#include <QString>

#include <vector>

class QWidget;

namespace flowstep {

class DocumentManager;
class LessonGuide;
class Workspace;

/// Programs, graph files and lessons each have their own arrangement of the panes. Presenter mode
/// has one for a lesson, and one for a lecture on anything else.
enum class Arrangement : std::uint8_t { Program, Graph, Lesson, Presenting, Lecture };

inline bool isForAudience(Arrangement arrangement) {
    return arrangement >= Arrangement::Presenting;
}

/// The places round the graph. The panes of one slot are tabs.
enum class Slot : std::uint8_t { LeftUpper, LeftLower, RightUpper, RightLower, Bottom };
enum class Tab : std::uint8_t { Front, Behind, Closed };

/// Where a pane stands until the user moves it.
struct Place {
    Slot slot;
    Tab tab;
};

/// What a pane is made from.
struct PaneContext {
    Workspace& workspace;
    DocumentManager& documents;
    LessonGuide& guide;
};

/// Brings a pane to the front when it has something new to show.
struct Cue {
    std::size_t (*count)(const Workspace&) = nullptr; ///< The news is that this has grown.
    QList<Arrangement> in;
    bool isOncePerRun = false;
    bool showsInTitle = false; ///< The title has the count.
};

/// A row of the table of panes.
struct Pane {
    /// It is stored in users' settings and bookmarks, so it must never change.
    const char* name;
    QString title;
    QWidget* (*make)(const PaneContext&);

    Place program;
    Place graph;
    Place lesson;
    Place lecture{Slot::RightLower, Tab::Closed};
    /// Presenter mode shows a pane only while this holds.
    bool (*audienceNeeds)(const Workspace&, const LessonGuide&) = nullptr;

    Cue cue;
    bool isRaisedOnRestart = false;
    bool needsRoom = false; ///< Its slot grows when it comes to the front.
    /// It reports on a job, and opens and closes with that. It is not in the View menu.
    bool isReport = false;

    Place placeIn(Arrangement arrangement) const {
        return arrangement == Arrangement::Program   ? program
               : arrangement == Arrangement::Graph   ? graph
               : arrangement == Arrangement::Lecture ? lecture
                                                     : lesson;
    }
};

/// All panes, in the order of the View menu.
std::vector<Pane> paneTable();

} // namespace flowstep
