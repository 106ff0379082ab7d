#include "ui/program/file_tabs.h"

#include <QDir>
#include <QRegularExpression>

namespace flowstep {

FileTabs::FileTabs(Workspace& workspace) : m_workspace(workspace) {
    setAccessibleName(tr("Files"));
    setFocusPolicy(Qt::TabFocus);
    setAutoHide(true);
    setExpanding(false);
    setUsesScrollButtons(true);
    setElideMode(Qt::ElideNone);
    addTab({});
    connect(this, &QTabBar::currentChanged, this,
            [this](int index) { emit chosen(tabData(index).toString()); });
    connect(&workspace, &Workspace::runReplaced, this, &FileTabs::startOver);
    workspace.afterFlush(this, Change::Cursor | Change::Run | Change::Document,
                         [this](Changes) { followRun(); });
}

/// A restart keeps the tabs, so that a breakpoint can be set before its module is loaded.
void FileTabs::startOver() {
    const QSignalBlocker quiet(this);
    m_filesSeen = 0;
    setCurrentIndex(0);
    if (std::exchange(m_program, m_workspace.filePath()) != m_workspace.filePath())
        while (count() > 1)
            removeTab(1);
}

void FileTabs::followRun() {
    const auto& files = m_workspace.recording().structure().files;
    const bool isSaved = m_workspace.liveRun() == nullptr && !files.empty();
    const QString title = QFileInfo(isSaved ? qt(files[0].path) : m_workspace.filePath())
                              .fileName()
                              .replace('&', "&&");
    if (tabText(0) != title)
        setTabText(0, title);
    if (m_filesSeen == 0 && !files.empty() && !isSaved) {
        addImportsOf(files[0].text);
        for (int index = 1; index < count(); ++index)
            emit m_workspace.moduleListed(tabData(index).toString());
    }
    for (; m_filesSeen < files.size(); ++m_filesSeen)
        if (m_filesSeen > 0)
            addTabOf(qt(files[m_filesSeen].path));
}

void FileTabs::addImportsOf(const std::string& text) {
    const QRegularExpression imports(R"(^\s*(?:import\s+([\w., ]+)|from\s+([\w.]+)))",
                                     QRegularExpression::MultilineOption);
    const QDir folder = QFileInfo(m_workspace.launch().program).dir();
    for (const QRegularExpressionMatch& match : imports.globalMatch(qt(text))) {
        for (const QString& clause : (match.captured(1) + match.captured(2)).split(',')) {
            const QString module = clause.trimmed().section(' ', 0, 0).replace('.', '/');
            const QString path = QDir::cleanPath(folder.absolutePath() + "/" + module + ".py");
            if (QFileInfo(path).isFile() && path != m_workspace.launch().program)
                addTabOf(path);
        }
    }
}

void FileTabs::add(const QString& path) {
    addTabOf(path);
    emit m_workspace.moduleListed(path);
}

void FileTabs::addTabOf(const QString& path) {
    if (indexOf(path) >= 0)
        return;
    const QSignalBlocker quiet(this);
    const QFileInfo file(path);
    const QString name = file.fileName() == "__init__.py"
                             ? file.dir().dirName() + "/" + file.fileName()
                             : file.fileName();
    const int index = addTab(QString(name).replace('&', "&&"));
    setTabData(index, path);
    setTabToolTip(index, "<nobr>" + path.toHtmlEscaped() + "</nobr>");
}

void FileTabs::mark(const QString& path) {
    addTabOf(path);
    const QSignalBlocker quiet(this);
    setCurrentIndex(indexOf(path));
}

int FileTabs::indexOf(const QString& path) const {
    for (int index = 0; index < count(); ++index)
        if (tabData(index).toString() == path)
            return index;
    return -1;
}

} // namespace flowstep
