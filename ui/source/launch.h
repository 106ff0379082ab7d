#pragma once

#include "engine/protocol/program_events.h"
#include "engine/recording/history_budget.h"

#include <QCoreApplication>

namespace flowstep {

/// A program or a graph file, and how to start it.
struct Launch {
    QString program;
    QStringList arguments;
    QString workingFolder; ///< Empty for the window's own.
    QString virtualenv;
    QString python; ///< An interpreter whose own TensorFlow builds the graph. Empty for ours.
    int seed = 0;
    Preset preset = Preset::Fair;
    QString schedule;    ///< From `flowstep explore`. Without one, the seed and the preset choose.
    QString unsavedText; ///< A file with what runs in the place of the program's own.
    bool skipsWaits = false;
    /// Takes the absolute paths out of what is shown, as a saved recording lacks them.
    bool hidesPaths = false;
    HistoryBudget history;
    std::optional<int> mostMebibytes; ///< Of the program's memory.
    std::optional<double> patience;   ///< In seconds, for a program that is probably stuck.
    bool keepsValues = true;          ///< A picture of the graph needs no whole tensor.
    /// A saved recording is read no further, so that its early steps are never dropped.
    std::int64_t lastStepToRead = INT64_MAX;
    // What the editor or the canvas had when the run began.
    QString editorText;
    int sketchRevision = 0;

    /// If the program is a lesson, takes the seed and the preset that it pins, and skips its waits.
    void takePins(bool keepsSeed);
    /// Why it cannot be started, if it cannot.
    QString problem() const;
    /// The end of a command line that starts it, with only the seed and what the program needs.
    QStringList words() const;

    bool operator==(const Launch&) const = default;

    Q_DECLARE_TR_FUNCTIONS(Launch)
};

} // namespace flowstep
