#pragma once

#include "ui/source/worker_process.h"
#include "ui/workspace/view_options.h"

namespace flowstep {

struct PictureRequest {
    Launch launch;
    bool pinsChoices = true; ///< A lesson may set the seed.
    std::optional<qlonglong> step;
    QString outPath;
    QStringList unfolded;
    ViewOptions viewOptions;
    bool hasLegend = false;
    bool hasSchedules = false; ///< A web page lets its reader choose among them.
};

/// `flowstep export` to a picture or a web page: what the window would show of a graph file, or of
/// a program that has run. Complains on standard error, and gives the exit status.
int exportPicture(const QString& workerExecutable, const PictureRequest& request);

} // namespace flowstep
