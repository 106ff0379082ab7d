#include "engine/library/gradients/gradients.h"
#include "engine/library/gradients/sparse_gradient.h"
#include "engine/python/api/native_module.h"
#include "engine/python/binding/api.h"

namespace flowstep::python {

void bindGradients(Api& api) {
    api.def("gradients", library::gradients);
    api.def("hessians", library::hessians);
    api.def("to_dense", library::toDense);
}

} // namespace flowstep::python
