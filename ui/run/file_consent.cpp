#include "ui/run/file_consent.h"

#include "ui/files/file_prompt.h"
#include "ui/source/live_run.h"
#include "ui/workspace/wording.h"

#include <QWidget>

namespace flowstep {

FileConsent::FileConsent(Workspace& workspace, QWidget& window)
    : QObject(&window), m_workspace(workspace), m_window(window) {
    workspace.afterFlush(this, Change::Cursor, [this](Changes changes) {
        if (changes.testFlag(Change::Run))
            m_askedAt = noId;
        // The question is modal, and would hold up the rest of this flush.
        if (freshRefusal() != nullptr)
            QMetaObject::invokeMethod(this, &FileConsent::ask, Qt::QueuedConnection);
    });
}

const event::Remarked* FileConsent::freshRefusal() const {
    if (m_workspace.cursor().isLive() && m_askedAt != m_workspace.moment().state().step)
        for (const event::Remarked* remark : m_workspace.moment().happened<event::Remarked>())
            if (remark->message.id == "order.reads_files" ||
                remark->message.id == "order.writes_files")
                return remark;
    return nullptr;
}

void FileConsent::ask() {
    const event::Remarked* refusal = freshRefusal();
    if (refusal == nullptr)
        return;
    m_askedAt = m_workspace.moment().state().step;
    const Order order = m_workspace.recording().structure().choices.back().order;
    const QString question = plainText(refusal->message) + "\n\n" +
                             tr("The graph decides which files. Allow it only if you trust its "
                                "source. Your answer holds until a restart.");
    if (askUser(m_window, tr("Files"), question, {tr("Allow Files"), tr("Cancel")}) != 0 ||
        !m_workspace.cursor().isLive())
        return;
    LiveRun& live = *m_workspace.liveRun();
    live.give({{OrderKind::AllowFiles}});
    live.give({order, Move{live.stride()}});
}

} // namespace flowstep
