#pragma once

#include "ui/tensor/tensor_statistics.h"
#include "ui/workspace/workspace.h"

#include <QThreadPool>

namespace flowstep {

/// A tensor that is ready to be shown.
struct LoadedValue {
    /// The whole value or its difference, or else only the first elements.
    Tensor tensor;
    TensorStatistics statistics;
    Tensor whole; ///< The value itself. It has none if that cannot be had.
    /// Of its difference from what it was compared with, if that has the same shape.
    std::optional<TensorStatistics> difference;
    QString lack; ///< Rich text that says what is missing, and why.
};

/// Fetches a value, compares it with another, and works out its statistics off the window's thread.
class ValueLoader final : public QObject {
    Q_OBJECT
public:
    struct Request {
        ValueSummary value;
        // It is compared with one of these, if it has a value.
        ValueSummary earlier;
        Tensor pinned;
        bool wantsDifference = false;
    };

    ValueLoader(Workspace& workspace, QObject* parent);
    ~ValueLoader() override { m_pool.waitForDone(); }

    /// An earlier request gets no answer.
    void load(Request request);
    bool isBusy() const { return m_isBusy; }

signals:
    void loaded(const flowstep::LoadedValue& value);

private:
    /// Calls `use` at once for a value that is at hand.
    void fetch(const ValueSummary& value,
               const std::function<void(const Tensor&, const QString& lack)>& use);
    void analyse(const Tensor& whole, const Tensor& other, const QString& lack);

    Workspace& m_workspace;
    Request m_request;
    int m_requestCount = 0;
    bool m_isBusy = false;
    /// The last two that were fetched of this run, so that a step or a switch need not wait.
    std::deque<std::pair<ValueId, Tensor>> m_fetched;
    QThreadPool m_pool{this};
};

} // namespace flowstep
