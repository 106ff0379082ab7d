#include "ui/source/spool.h"

#include "ui/files/whole_file.h"

#include <QCoreApplication>

namespace flowstep {

void Spool::restart() {
    m_writer.reset();
    rehearsed.reset();
    m_file = std::make_shared<QTemporaryFile>();
    if (!m_file->open())
        return;
    m_writer = std::make_unique<TraceWriter>(m_file->fileName().toStdString(), mostBytes);
    // It stays readable while it is open, and a crash of the window leaves nothing behind.
    QFile::remove(m_file->fileName());
}

void Spool::record(const Event& event, std::string_view record) {
    if (m_writer)
        m_writer->record(event, record);
}

void Spool::finishSaving() {
    m_pool.waitForDone();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::MetaCall);
}

void Spool::save(const QString& path) {
    if (!m_writer) {
        emit saved(tr("Nothing was saved, as no temporary file could be made."));
        return;
    }
    m_writer->flush();
    const QString cut = m_writer->failure().empty()
                            ? QString()
                            : tr("Only the first steps were saved. %1.")
                                  .arg(QString::fromStdString(m_writer->failure()));
    const QByteArray ending =
        QByteArray::fromStdString(rehearsed ? m_writer->endingWith(*rehearsed) : "");
    m_pool.setMaxThreadCount(1);
    m_pool.start([this, path, cut, source = m_file, size = m_writer->size(), ending] {
        constexpr qint64 blockBytes = 1 << 20;
        source->seek(0);
        const QString problem = writeWholeFrom(path, [&, last = ending]() mutable {
            const qint64 left = size - source->pos();
            return left > 0 ? source->read(std::min(blockBytes, left)) : std::exchange(last, {});
        });
        emit saved(problem.isEmpty() ? cut : problem);
    });
}

} // namespace flowstep
