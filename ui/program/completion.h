#pragma once

#include "ui/program/code_editor.h"

#include <QProcess>

#include <map>
#include <set>

class QTemporaryFile;

namespace flowstep {

/// Offers the names below `tf` as they are typed. It asks the package itself which there are.
class Completion final : public QObject {
public:
    Completion(CodeEditor& editor, QString executable);
    ~Completion() override;

private:
    void askForNames();
    void takeNames();
    void offer();

    CodeEditor& m_editor;
    QString m_executable;
    std::unique_ptr<QTemporaryFile> m_script;
    QProcess m_process;
    /// By the dotted path before them.
    std::map<QString, std::set<QString>> m_names;
};

} // namespace flowstep
