#pragma once

#include "ui/tensor/tensor_picture.h"

#include <QStackedWidget>

class QTableView;

namespace flowstep {

class TensorTable;

/// One tensor, as a table or as a picture.
class TensorView final : public QStackedWidget {
    Q_OBJECT
public:
    /// The two names are for screen readers.
    TensorView(const QString& tableName, const QString& pictureName);

    void display(const TensorDisplay& shown, const Theme& theme);
    const TensorSlice& slice() const;
    /// Makes the two tables scroll together.
    void scrollWith(const TensorView& other) const;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void fitColumns();

    TensorTable* m_model;
    QTableView* m_table;
    TensorPicture* m_picture;
    int m_leastColumnWidth = 1;
    std::optional<std::int64_t> m_marked;
};

} // namespace flowstep
