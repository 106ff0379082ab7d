#include "ui/source/environments.h"

#include <QDir>

namespace flowstep {
namespace {

QStringList foldersIn(const QString& folder, const QString& pattern = "*") {
    QStringList folders;
    for (const QFileInfo& each :
         QDir(folder).entryInfoList({pattern}, QDir::Dirs | QDir::Hidden | QDir::NoDotAndDotDot))
        folders << each.filePath();
    return folders;
}

bool hasTensorFlow(const QString& environment) {
    return std::ranges::any_of(foldersIn(environment + "/lib", "python3*"),
                               [](const QString& library) {
                                   return QFileInfo::exists(library + "/site-packages/tensorflow");
                               });
}

} // namespace

QStringList findTensorFlowPythons(const QString& program) {
    QStringList environments{qEnvironmentVariable("VIRTUAL_ENV"),
                             qEnvironmentVariable("CONDA_PREFIX")};
    const QDir home = QDir::home();
    if (QFile list(home.filePath(".conda/environments.txt"));
        list.open(QIODevice::ReadOnly | QIODevice::Text))
        environments << QString::fromUtf8(list.readAll()).split('\n');
    environments << foldersIn(QFileInfo(program).absolutePath());
    for (const char* folder : {".virtualenvs", ".pyenv/versions", ".local/share/virtualenvs"})
        environments << foldersIn(home.filePath(folder));
    QStringList pythons;
    for (const QString& environment : environments)
        if (!environment.isEmpty() && hasTensorFlow(environment) &&
            QFileInfo(environment + "/bin/python").isExecutable())
            pythons << environment + "/bin/python";
    pythons.removeDuplicates();
    return pythons;
}

} // namespace flowstep
