#include "ui/breakpoints/breakpoint_memory.h"

#include "ui/files/settings_key.h"
#include "ui/workspace/breakpoints.h"

#include <QSettings>

namespace flowstep {

BreakpointMemory::BreakpointMemory(Workspace& workspace, QSettings& settings, QObject* parent)
    : QObject(parent), m_workspace(workspace), m_settings(settings) {
    connect(&workspace, &Workspace::runReplaced, this, [this] { m_filesSeen = 0; });
    connect(&workspace, &Workspace::loaded, this, &BreakpointMemory::recall);
    for (const auto signal : {&Workspace::breakpointsSet, &Workspace::filePathSet})
        connect(&workspace, signal, this, &BreakpointMemory::remember);
    connect(&workspace, &Workspace::moduleListed, this,
            [this](const QString& path) { adopt(path.toStdString()); });
    workspace.afterFlush(this, Change::Cursor, [this](Changes) {
        const auto& files = m_workspace.recording().structure().files;
        for (; m_filesSeen < files.size() && m_workspace.liveRun() != nullptr; ++m_filesSeen)
            if (m_filesSeen > 0)
                adopt(files[m_filesSeen].path);
    });
    workspace.afterFlush(this, Change::View, [this](Changes) {
        const QStringList& watches = m_workspace.debugOptions().watches;
        const QString key = settingsKey("watches", m_workspace.filePath());
        if (m_settings.value(key).toStringList() != watches)
            m_settings.setValue(key, watches);
    });
}

void BreakpointMemory::recall() {
    const QString& program = m_workspace.launch().program;
    m_modules.clear();
    m_workspace.source().dormantBreakpoints = breakpointsElsewhere(m_settings, program);
    m_workspace.setDebugOption(&DebugOptions::watches,
                               m_settings.value(settingsKey("watches", program)).toStringList());
    m_workspace.setBreakpoints(rememberedBreakpoints(m_settings, program));
}

void BreakpointMemory::adopt(const std::string& path) {
    if (!m_modules.insert(path).second)
        return;
    std::vector<Breakpoint> all = m_workspace.breakpoints();
    std::erase_if(m_workspace.source().dormantBreakpoints, [&](const Breakpoint& dormant) {
        if (dormant.subject == path &&
            std::ranges::none_of(all, std::bind_front(&Breakpoint::isAt, dormant)))
            all.push_back(dormant);
        return dormant.subject == path;
    });
    if (all != m_workspace.breakpoints())
        m_workspace.setBreakpoints(all);
}

void BreakpointMemory::remember() {
    std::vector<Breakpoint> own = m_workspace.breakpoints();
    for (const std::string& module : m_modules) {
        const auto isInModule = [&](const Breakpoint& each) {
            return each.kind == BreakKind::Line && each.subject == module;
        };
        std::vector<Breakpoint> kept = rememberedBreakpoints(m_settings, qt(module));
        std::erase_if(kept, isInModule);
        std::ranges::copy_if(own, std::back_inserter(kept), isInModule);
        std::erase_if(own, isInModule);
        rememberBreakpoints(kept, m_settings, qt(module));
    }
    // After Save As, the run still knows the program by its earlier name.
    for (Breakpoint& breakpoint : own)
        if (qt(breakpoint.subject) == m_workspace.launch().program)
            breakpoint.subject = m_workspace.filePath().toStdString();
    rememberBreakpoints(own, m_settings, m_workspace.filePath());
}

} // namespace flowstep
