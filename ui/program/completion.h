#pragma once

#include "ui/program/code_editor.h"

#include <QProcess>

#include <map>
#include <set>

class QListWidget;
class QTemporaryFile;

namespace flowstep {

/// Offers the names below `tf` as they are typed. It asks the package itself which there are.
class Completion final : public QObject {
    Q_OBJECT

public:
    Completion(CodeEditor& editor, QString executable);
    ~Completion() override;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void askForNames();
    void takeNames();
    void offer();
    void showList();
    void complete();

    CodeEditor& m_editor;
    QListWidget* m_list;
    int m_nameStart = 0; ///< The position of the name that is being typed.
    QString m_executable;
    std::unique_ptr<QTemporaryFile> m_script;
    QProcess m_process;
    /// By the dotted path before them.
    std::map<QString, std::set<QString>> m_names;
};

} // namespace flowstep
