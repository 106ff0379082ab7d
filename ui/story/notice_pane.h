#pragma once

#include "ui/story/remedy_bar.h"
#include "ui/widgets/linked_text.h"

namespace flowstep {

/// Says why the program does not go on: a deadlock, an exception, a crash or a faulty file. It is
/// hidden while there is nothing to say.
class NoticePane final : public LinkedText {
    Q_OBJECT

public:
    explicit NoticePane(Workspace& workspace);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Notice {
        Tone tone = Tone::Failed;
        QString title;
        QStringList paragraphs; ///< Rich text.
        RemedyBar::Remedies remedies;
    };

    void refresh();
    void fitHeight();
    void follow(const QUrl& address);
    Notice notice() const;
    Notice runNotice() const;
    Notice replayNotice(const LiveRun& replay) const;
    Notice thinningNotice() const;
    Notice fileNotice(const event::GraphOpened& file) const;
    Notice failureNotice() const;
    Notice hangNotice(const Diagnosis& diagnosis) const;
    Notice silenceNotice(const LiveRun& live) const;
    Notice errorNotice(const event::UncaughtError& error) const;
    QString offerOfPythons() const;
    NodeRef firstCreation(const event::UncaughtError& error) const;
    QString chainText(const std::vector<WaitLink>& chain) const;

    Workspace& m_workspace;
    RemedyBar* m_remedies;
    bool m_hasHiddenFileNotice = false;
    bool m_hasHiddenThinning = false;
};

} // namespace flowstep
