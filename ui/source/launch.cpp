#include "ui/source/launch.h"

#include "engine/formats/lesson_cells.h"
#include "engine/protocol/pins.h"
#include <QFileInfo>

namespace flowstep {

void Launch::takePins(bool keepsSeed) {
    const Pins pins(formats::openingSettingsOf(program.toStdString()));
    seed = keepsSeed ? seed : pins.seed.value_or(seed);
    preset = pins.preset.value_or(preset);
    skipsWaits |= pins.isLesson();
}

QString Launch::problem() const {
    const QFileInfo file(program);
    if (!unsavedText.isEmpty() && !file.exists())
        return {};
    if (!file.exists()) // A checkpoint goes by the start of its files' names.
        return QFileInfo::exists(program + ".index") ? QString()
                                                     : tr("There is no file %1.").arg(program);
    if (!file.isFile() && !file.isDir())
        return tr("%1 is not a file.").arg(program);
    if (!file.isReadable())
        return tr("You may not read %1.").arg(program);
    if (!workingFolder.isEmpty() && !QFileInfo(workingFolder).isDir())
        return tr("Its working folder %1 does not exist. Choose another under Program options.")
            .arg(workingFolder);
    return {};
}

QStringList Launch::words() const {
    QStringList all{"--seed", QString::number(seed)};
    if (!python.isEmpty())
        all << "--python" << python;
    else if (!virtualenv.isEmpty())
        all << "--venv" << virtualenv;
    if (!unsavedText.isEmpty())
        all << "--unsaved-text" << unsavedText;
    all << program;
    if (!arguments.isEmpty())
        all << "--" << arguments;
    return all;
}

} // namespace flowstep
