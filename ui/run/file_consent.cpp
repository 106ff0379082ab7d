#include "ui/run/file_consent.h"

#include "ui/control/file_prompt.h"

#include <QWidget>

namespace flowstep {

FileConsent::FileConsent(Workspace& workspace, QWidget& window)
    : QObject(&window), m_debugger(workspace.debugger()), m_window(window) {
    connect(&m_debugger, &Debugger::loaded, this, [this] { m_askedAt = noId; });
    connect(&m_debugger, &Debugger::changed, this, [this] {
        if (freshRefusal() != nullptr)
            QMetaObject::invokeMethod(this, &FileConsent::ask, Qt::QueuedConnection);
    });
}

const event::Remarked* FileConsent::freshRefusal() const {
    if (m_debugger.isLive() && m_askedAt != m_debugger.moment().state().step)
        for (const event::Remarked* remark : m_debugger.moment().happened<event::Remarked>())
            if (remark->message.id == "order.reads_files" ||
                remark->message.id == "order.writes_files")
                return remark;
    return nullptr;
}

void FileConsent::ask() {
    const event::Remarked* refusal = freshRefusal();
    if (refusal == nullptr)
        return;
    m_askedAt = m_debugger.moment().state().step;
    const Order order = m_debugger.recording().structure().choices.back().order;
    const QString question = plainText(refusal->message) + "\n\n" +
                             tr("The graph decides which files. Allow it only if you trust its "
                                "source. Your answer holds until a restart.");
    if (askUser(m_window, tr("Files"), question, {tr("Allow Files"), tr("Cancel")}) != 0)
        return;
    m_debugger.order({OrderKind::AllowFiles}, std::nullopt);
    m_debugger.order(order, m_debugger.stride());
}

} // namespace flowstep
