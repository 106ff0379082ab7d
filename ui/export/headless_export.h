#pragma once

#include "ui/control/lens.h"
#include "ui/control/worker_process.h"

namespace flowstep {

struct PictureRequest {
    Launch launch;
    QString outPath;
    QStringList unfolded;
    Lens lens;
};

/// `flowstep export` to a picture: what the window would show of a graph file, or of a program
/// that has run. Complains on standard error, and gives the exit status.
int exportPicture(const QString& workerExecutable, const PictureRequest& request);

} // namespace flowstep
