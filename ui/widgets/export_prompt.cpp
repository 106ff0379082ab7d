#include "ui/widgets/export_prompt.h"

#include "engine/formats/image_feed.h"
#include "engine/formats/output_guard.h"
#include "ui/files/file_prompt.h"

#include <QDir>

namespace flowstep {
namespace {

struct ExportPrompt {
    Q_DECLARE_TR_FUNCTIONS(ExportPrompt)
};

/// Beside the open file itself.
Strings otherInputsOf(const Workspace& workspace) {
    const Structure& structure = workspace.recording().structure();
    Strings inputs;
    for (const event::FileLoaded& file : structure.files)
        if (qt(file.path) != workspace.launch().program)
            inputs.push_back(file.path);
    if (structure.graphFile)
        inputs.push_back(structure.graphFile->checkpoint);
    for (const auto& [tensor, value] : workspace.runSetup().values)
        inputs.push_back(formats::withoutImageChoices(value.toStdString()));
    for (const event::Chosen& choice : structure.choices) {
        if (choice.order.kind == OrderKind::Restore)
            inputs.push_back(choice.order.path);
        for (const FeedOrder& feed : choice.order.feeds)
            inputs.push_back(formats::withoutImageChoices(feed.value));
        inputs.insert(inputs.end(), choice.order.values.begin(), choice.order.values.end());
    }
    return inputs;
}

/// Gives the path back, or nothing if it is refused.
QString unlessInput(QWidget& parent, const QString& path, const Workspace& workspace,
                    bool mayReplaceOpenFile) {
    const Launch& launch = workspace.launch();
    Strings inputs = otherInputsOf(workspace);
    if (!mayReplaceOpenFile)
        inputs.insert(inputs.end(),
                      {launch.program.toStdString(), workspace.filePath().toStdString()});
    const auto isReplaced = [&](const std::string& input) {
        return !input.empty() &&
               formats::isPartOfInput(path.toStdString(),
                                      QDir(launch.workingFolder).filePath(qt(input)).toStdString());
    };
    if (std::ranges::none_of(inputs, isReplaced))
        return path;
    complain(parent,
             ExportPrompt::tr("%1 is an input of this run, so it was not written over. Choose "
                              "another name.")
                 .arg(path));
    return {};
}

} // namespace

QString askWhereToExport(QWidget& parent, const QString& title, const QString& source,
                         const QStringList& filters, const Workspace& workspace) {
    const QFileInfo file(QDir::cleanPath(source));
    const QString proposal = file.isDir() || filters[0].endsWith('.' + file.suffix() + ')')
                                 ? file.dir().filePath(file.baseName() + "_exported")
                                 : source;
    return unlessInput(parent, askWhereToWrite(parent, title, proposal, filters), workspace, false);
}

QString askWhereToSave(QWidget& parent, const QString& title, const QString& source,
                       const QStringList& filters, const Workspace& workspace) {
    return unlessInput(parent, askWhereToWrite(parent, title, source, filters), workspace, true);
}

QString askWhereToRecord(QWidget& parent, const QString& source, const Workspace& workspace) {
    const QString path = askWhereToWrite(parent, ExportPrompt::tr("Save Recording"), source,
                                         {ExportPrompt::tr("Recording (*.flowtrace)")});
    if (holdsOtherThanTrace(path.toStdString())) {
        complain(parent,
                 ExportPrompt::tr("%1 is no recording, so it was not written over. Choose another "
                                  "name.")
                     .arg(path));
        return {};
    }
    // An open recording may be saved again with its bookmarks, if that loses none of its steps.
    const bool isHeldWhole =
        workspace.source().problem().isEmpty() && workspace.source().spool().isWhole();
    return unlessInput(parent, path, workspace, isHeldWhole);
}

} // namespace flowstep
