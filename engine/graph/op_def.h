#pragma once

#include "engine/graph/attr.h"
#include "engine/tensor/op_vocabulary.h"

#include <string_view>
#include <vector>

namespace flowstep {

class GradientContext;
class KernelContext;
class ShapeContext;
struct Gradient;

using Gradients = std::vector<Gradient>;

/// All that Flowstep knows about a type of op. Names of ops, arguments and attributes are
/// TensorFlow's, since they show in node names and in files. The texts must outlive the registry.
struct OpDef {
    std::string_view type;
    /// One plain sentence for a student.
    std::string_view explanation;
    /// As in "values: N * T, axis: Tidx -> output: T". An argument's type is a dtype, a type
    /// attribute, a list(type) attribute or "COUNT * TYPE", after "ref" if it is a variable itself.
    std::string_view signature;
    /// As in "T: {real, string}; Tidx: {index} = int32; N: int; mode: string = SAME". Kinds are
    /// bool, int, float, string, type, shape, tensor, list(KIND), or a set of dtypes and of the
    /// groups floating, integer, complex, index, real and number. Lists are written [1, 2]; the
    /// shape ? has an unknown rank, and a tensor is written "uint8 [0, 255]". "mode: string {SAME,
    /// VALID}" lists the choices, and "N: int >= 2" gives the least number, or the least length of
    /// a list. With "==" for "=", as in "axis: int == 0", any value but the default is refused by
    /// name.
    std::string_view attributes;
    /// One shape per output; fails by `require` on inputs that cannot fit. Null: all are unknown.
    Shapes (*shape)(const ShapeContext&) = nullptr;
    /// Null for an op that can be drawn but not run.
    void (*kernel)(KernelContext&) = nullptr;
    /// One gradient per input; missing ones at the end are none. Null makes differentiating through
    /// the op an error, while `noGradient` stops there quietly.
    Gradients (*gradient)(GradientContext&) = nullptr;
    OpRole role = OpRole::Compute;
    /// Such as "math". The registry fills it in.
    std::string_view family;
};

} // namespace flowstep
