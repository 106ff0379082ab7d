#pragma once

#include "engine/graph/node.h"

#include <map>
#include <optional>

namespace flowstep {

/// The elements of a TensorArray during a run.
class TensorArrayStore : public Resource {
public:
    /// `maker` is the TensorArrayV3 node.
    TensorArrayStore(const Node& maker, std::int64_t size);

    std::int64_t size() const { return std::ssize(m_layout->shapes); }
    const PartialShape& elementShape() const { return m_layout->elementShape; }
    void requireOpen() const;
    /// How many elements `concat` joins: for gradients, only those that a split has filled.
    std::int64_t joinedSize() const;
    /// Fails unless the array has so many elements, or can grow to that.
    void beginSplit(std::int64_t count);
    /// Fails unless the array is open and holds this dtype.
    void check(DType dtype) const;
    /// Adds to what is known of all elements, if they are alike.
    void noteShape(const PartialShape& shape);

    /// An element that was never written reads as zeros, if its shape is known.
    Tensor read(std::int64_t index);
    /// Each element may be written once, except that an array of gradients sums what it is given.
    void write(std::int64_t index, const Tensor& value);
    void close();

    /// The array of the gradients of these elements, for one call of `tf.gradients`.
    const std::shared_ptr<TensorArrayStore>& gradients(const std::string& source);

private:
    /// What an array shares with the arrays of its gradients.
    struct Layout {
        const Node& maker;
        DType dtype;
        PartialShape elementShape;
        bool isUniform;
        Shapes shapes;
        std::optional<std::int64_t> splitSize;
    };
    struct Element {
        Tensor value;
        bool isWritten = false;
    };

    Element& at(std::int64_t index);
    void resize(std::int64_t size);
    const std::string& name() const { return m_layout->maker.name; }

    std::shared_ptr<Layout> m_layout;
    std::vector<Element> m_elements;
    std::map<std::string, std::shared_ptr<TensorArrayStore>> m_gradients;
    bool m_clearsAfterRead;
    bool m_holdsGradients = false;
    bool m_isClosed = false;
};

} // namespace flowstep
