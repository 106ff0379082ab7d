#include "ui/source/spool.h"

namespace flowstep {

void Spool::start(std::int64_t mostBytes) {
    try {
        m_file = BlockFile::temporary();
        m_writer = std::make_unique<TraceWriter>(m_file, mostBytes);
    } catch (const Error& error) {
        m_whyNoFile = QString::fromUtf8(error.what());
    }
}

void Spool::record(const Event& event, std::string_view record) {
    if (m_writer)
        m_writer->record(event, record);
}

Spool::Contents Spool::contents() {
    if (!m_writer)
        return {.problem = tr("Nothing was saved. %1").arg(m_whyNoFile)};
    m_writer->flush();
    return {m_file, m_writer->size(), rehearsed ? m_writer->endingWith(*rehearsed) : "",
            isWhole() ? QString()
                      : tr("Only the first steps were saved. %1.")
                            .arg(QString::fromStdString(m_writer->failure()))};
}

} // namespace flowstep
