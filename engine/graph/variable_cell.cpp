#include "engine/graph/variable_cell.h"

namespace flowstep {

Tensor& VariableCell::edit() {
    if (!read().isSoleOwner() && isResource())
        m_value = m_value.clone();
    m_value.buffer()->notes = {};
    return m_value;
}

void VariableCell::assign(const Tensor& value) {
    if (isResource() || !isInitialized() || m_value.size() != value.size()) {
        m_value = value.snapshot();
        return;
    }
    copyElements(value, 0, edit(), 0, value.size());
    m_value.buffer()->notes = value.buffer()->notes;
    if (m_value.shape() != value.shape())
        m_value = m_value.reshaped(value.shape());
}

void VariableCell::failUninitialized() const {
    // To TensorFlow, a resource variable does not exist until it has a value.
    fail(isResource() ? ErrorCode::NotFound : ErrorCode::FailedPrecondition,
         "Variable {} is uninitialized in this session. Run its initializer first, such as "
         "tf.global_variables_initializer() or tf.local_variables_initializer().",
         m_node.name);
}

} // namespace flowstep
