#pragma once

#include "engine/protocol/program_events.h"

#include <QCoreApplication>

namespace flowstep {

/// A program or a graph file, and how to start it.
struct Launch {
    QString program;
    QStringList arguments;
    QString workingFolder; ///< Empty for the window's own.
    QString virtualenv;
    int seed = 0;
    Preset preset = Preset::Fair;
    QString schedule;    ///< From `flowstep explore`. Without one, the seed and the preset choose.
    QString unsavedText; ///< A file with what runs in the place of the program's own.
    bool skipsWaits = false;
    /// Takes the absolute paths out of what is shown, as a saved recording lacks them.
    bool hidesPaths = false;

    /// If the program is a lesson, takes the seed and the preset that it pins, and skips its waits.
    void takePins(bool keepsSeed);
    /// Why it cannot be started, if it cannot.
    QString problem() const;
    /// The end of a command line that starts it, without the preset, the schedule and
    /// `skipsWaits`.
    QStringList words() const;

    bool operator==(const Launch&) const = default;

    Q_DECLARE_TR_FUNCTIONS(Launch)
};

} // namespace flowstep
