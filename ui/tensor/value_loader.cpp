#include "ui/tensor/value_loader.h"

#include "ui/tensor/value_sources.h"

namespace flowstep {

ValueLoader::ValueLoader(Workspace& workspace, QObject* parent)
    : QObject(parent), m_workspace(workspace) {
    m_pool.setMaxThreadCount(1);
    connect(&workspace, &Workspace::runReplaced, this, [this] {
        m_fetched.clear();
        m_isBusy = false;
        ++m_requestCount;
    });
}

void ValueLoader::load(Request request) {
    m_request = std::move(request);
    ++m_requestCount;
    m_isBusy = true;
    fetch(m_request.value, [this](const Tensor& whole, const QString& lack) {
        if (!whole.hasValue() || !m_request.earlier.hasValue())
            return analyse(whole, m_request.pinned, lack);
        fetch(m_request.earlier, [=, this](const Tensor& earlier, const QString& /*lack*/) {
            analyse(whole, earlier,
                    earlier.hasValue() ? QString()
                                       : tr("The value before it is gone, so this is no change."));
        });
    });
}

void ValueLoader::fetch(const ValueSummary& value,
                        const std::function<void(const Tensor&, const QString&)>& use) {
    if (!value.hasValue() || value.whole().hasValue())
        return use(value.whole(), {});
    for (const auto& [id, tensor] : m_fetched)
        if (id == value.id && tensor.size() == value.shape.elementCount())
            return use(tensor.reshaped(value.shape), {});
    m_workspace.source().values().fetch(
        value, this, [=, this, number = m_requestCount](const reply::ValueSent& answer) {
            if (number != m_requestCount)
                return;
            if (!answer.elements.hasValue())
                return use({}, lackText(answer, m_workspace));
            m_fetched.emplace_back(answer.id, answer.elements);
            if (m_fetched.size() > 2)
                m_fetched.pop_front();
            use(answer.elements, {});
        });
}

void ValueLoader::analyse(const Tensor& whole, const Tensor& other, const QString& lack) {
    m_pool.clear();
    m_pool.start([=, this, head = m_request.value.head, wantsDifference = m_request.wantsDifference,
                  number = m_requestCount] {
        LoadedValue value{.tensor = whole.hasValue() ? whole : head, .whole = whole, .lack = lack};
        // As float64, a tensor of bytes may be past the limit, or past the memory there is.
        try {
            if (areComparable(whole, other)) {
                const Tensor difference = differenceOf(whole, other);
                value.difference.emplace(difference);
                if (wantsDifference)
                    value.tensor = difference;
            }
            value.statistics = value.difference && wantsDifference ? *value.difference
                                                                   : TensorStatistics(value.tensor);
        } catch (const std::exception& error) {
            value = {.lack =
                         tr("It is too large to show. %1").arg(qt(error.what()).toHtmlEscaped())};
        }
        QMetaObject::invokeMethod(this, [=, this] {
            if (number != m_requestCount)
                return;
            m_isBusy = false;
            emit loaded(value);
        });
    });
}

} // namespace flowstep
