find_package(Eigen3 REQUIRED NO_MODULE)
find_package(OpenMP REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(CODECS REQUIRED IMPORTED_TARGET libpng libjpeg re2)
# oneDNN's own CMake package would also ask for OpenCL.
find_library(DNNL_LIBRARY dnnl REQUIRED)

flowstep_library(flowstep_ops
    standard_ops.cpp
    array/array_support.cpp
    array/band_ops.cpp
    array/concat_gradient.cpp
    array/diagonal_ops.cpp
    array/gather_ops.cpp
    array/join_ops.cpp
    array/layout_ops.cpp
    array/pad_ops.cpp
    array/partition_ops.cpp
    array/passing_ops.cpp
    array/scatter_ops.cpp
    array/search_ops.cpp
    array/shape_ops.cpp
    array/slice_ops.cpp
    array/strided_view.cpp
    compose/generators.cpp
    compose/layout.cpp
    compose/math.cpp
    compose/slicing.cpp
    core/accumulator_ops.cpp
    core/barrier_ops.cpp
    core/basic_ops.cpp
    core/queue_ops.cpp
    core/variable_ops.cpp
    data/batch_ops.cpp
    data/cache_op.cpp
    data/dataset.cpp
    data/function_ops.cpp
    data/graph_function.cpp
    data/iterator_ops.cpp
    data/order_ops.cpp
    data/producer.cpp
    data/regrouping_ops.cpp
    data/source_ops.cpp
    data/stage_buffer.cpp
    flow/control_ops.cpp
    flow/function_support_ops.cpp
    flow/logging_ops.cpp
    flow/printed_text.cpp
    flow/stack_ops.cpp
    flow/tensor_array_ops.cpp
    flow/tensor_array_store.cpp
    flow/tensor_list_ops.cpp
    flow/update_formulas.cpp
    flow/update_ops.cpp
    image/box_ops.cpp
    image/codec_ops.cpp
    image/color_ops.cpp
    image/jpeg_codec.cpp
    image/png_codec.cpp
    image/random_window_ops.cpp
    image/resampling.cpp
    image/resize_ops.cpp
    io/checkpoint_ops.cpp
    io/decode_ops.cpp
    io/example_ops.cpp
    io/file_ops.cpp
    io/reader_ops.cpp
    io/record_sources.cpp
    io/summary_ops.cpp
    math/broadcast.cpp
    math/conversion_ops.cpp
    math/elementwise.cpp
    math/gradient_support.cpp
    math/matrix_product.cpp
    math/quantization_ops.cpp
    math/select_ops.cpp
    math/arithmetic/arithmetic_ops.cpp
    math/arithmetic/comparison_ops.cpp
    math/arithmetic/division_ops.cpp
    math/functions/exponential_ops.cpp
    math/functions/special_ops.cpp
    math/functions/trigonometric_ops.cpp
    math/functions/unary_ops.cpp
    math/linalg/decomposition_ops.cpp
    math/linalg/einsum_op.cpp
    math/linalg/matrix_gradients.cpp
    math/linalg/product_ops.cpp
    math/linalg/solver_ops.cpp
    math/random/distribution_ops.cpp
    math/random/random_ops.cpp
    math/random/stateless_streams.cpp
    math/reduction/counting_ops.cpp
    math/reduction/reduction_ops.cpp
    math/reduction/segment_gradients.cpp
    math/reduction/segment_ops.cpp
    math/reduction/sequence_ops.cpp
    math/signal/audio_ops.cpp
    math/signal/fourier.cpp
    math/signal/fourier_ops.cpp
    nn/activation_ops.cpp
    nn/batch_norm_ops.cpp
    nn/beam_ops.cpp
    nn/bias_ops.cpp
    nn/block_cell_ops.cpp
    nn/class_ops.cpp
    nn/convolution_ops.cpp
    nn/convolution_pieces.cpp
    nn/ctc_ops.cpp
    nn/kernel_support.cpp
    nn/local_response_ops.cpp
    nn/metric_ops.cpp
    nn/onednn_convolution.cpp
    nn/patch_ops.cpp
    nn/pooling_ops.cpp
    nn/shallow_convolution.cpp
    nn/softmax_ops.cpp
    nn/sparse_convolution.cpp
    nn/volume_ops.cpp
    nn/window.cpp
    sparse/arithmetic_ops.cpp
    sparse/arranging_ops.cpp
    sparse/packing_ops.cpp
    sparse/sparse_ops.cpp
    sparse/sparse_support.cpp
    strings/conversion_ops.cpp
    strings/editing_ops.cpp
    strings/fingerprint.cpp
    strings/lookup_ops.cpp
    strings/regex_ops.cpp
    strings/split_ops.cpp)
target_link_libraries(flowstep_ops
    PUBLIC flowstep_formats
    PRIVATE Eigen3::Eigen OpenMP::OpenMP_CXX absl::strings PkgConfig::CODECS ${DNNL_LIBRARY})
# Eigen's threads would make rounding depend on the number of cores. No kernel reads errno or traps
# on floating-point flags, and without them loops vectorise.
target_compile_definitions(flowstep_ops PRIVATE EIGEN_DONT_PARALLELIZE)
target_compile_options(flowstep_ops PRIVATE -fno-math-errno -fno-trapping-math)
target_precompile_headers(
    flowstep_ops PRIVATE <fmt/format.h> <algorithm> <functional>
    <map> <memory> <optional> <span> <unordered_map> <variant> <cmath> <complex>)
