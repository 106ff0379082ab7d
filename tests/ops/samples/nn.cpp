#include "tests/ops/op_sample.h"

namespace flowstep::samples {
namespace {

Attrs with(Attrs attrs, const Attrs& more) {
    for (const Attr& attr : more)
        attrs.set(attr.name, attr.value);
    return attrs;
}

void addActivations(Samples& all) {
    all.add("Relu Relu6 LeakyRelu Elu Selu Softplus Softsign Softmax LogSoftmax L2Loss",
            INPUTS(s.reals({2, 4}, -3.1, 7.3)));
    all.add("ReluGrad Relu6Grad LeakyReluGrad EluGrad SeluGrad SoftplusGrad SoftsignGrad",
            INPUTS(s.reals({2, 3}), s.reals({2, 3})));
    all.add("BiasAdd BiasAddV1", INPUTS(s.reals({2, 2, 3}), s.reals({3})));
    all.add("BiasAdd", INPUTS(s.reals({2, 3, 2, 2}), s.reals({3})), {{"data_format", "NCHW"}});
    all.add("BiasAddGrad", INPUTS(s.reals({2, 2, 3})));
    all.add("BiasAddGrad", INPUTS(s.reals({2, 3, 2, 2})), {{"data_format", "NCHW"}});
}

void addClasses(Samples& all) {
    all.addGraph("SoftmaxCrossEntropyWithLogits", [](Scene& s) {
        // The gradient of the logits is the derivative only while each row of labels sums to 1.
        const Output labels = s.op("Softmax", {s.reals({2, 3})})[0];
        return Outputs{s.op("SoftmaxCrossEntropyWithLogits", {s.reals({2, 3}), labels})[0]};
    });
    // The second output is a gradient itself. Only this op has its derivative, for fixed labels.
    all.add("SoftmaxCrossEntropyWithLogits",
            INPUTS(s.reals({2, 3}), s.fed(tensorOf({2, 3}, {0.5, 0.5, 0, 0, 0, 1}))));
    all.addGraph("SparseSoftmaxCrossEntropyWithLogits", [](Scene& s) {
        return Outputs{
            s.op("SparseSoftmaxCrossEntropyWithLogits", {s.reals({2, 3}), s.ints({2}, {2, 0})})[0]};
    });
    all.add("TopKV2", INPUTS(s.reals({2, 2, 4}), 2));
    all.add("TopK", INPUTS(s.reals({5})), {{"k", 3}});
    all.add("InTopKV2", INPUTS(s.floats({2, 4}), s.ints({2}, {1, 3}), 2));
    all.add("InTopK", INPUTS(s.floats({2, 4}), s.ints({2}, {1, 3})), {{"k", 2}});
    all.add("UniformCandidateSampler LogUniformCandidateSampler",
            INPUTS(s.ints({2, 1}, {1, 3}, DType::Int64)),
            {{"num_true", 1}, {"num_sampled", 3}, {"unique", true}, {"range_max", 6}, {"seed", 1}});
    all.add("ComputeAccidentalHits",
            INPUTS(s.ints({2, 1}, {1, 3}, DType::Int64), s.ints({3}, {3, 0, 2}, DType::Int64)),
            {{"num_true", 1}});
}

void addMetrics(Samples& all) {
    for (const char* operation : {"a-b", "b-a", "intersection", "union"})
        all.add("DenseToDenseSetOperation",
                INPUTS(s.ints({2, 2}, {1, 2, 3, 3}), s.ints({2, 3}, {2, 5, 0, 3, 3, 4})),
                {{"set_operation", operation}});
    all.add("SparseTensorDenseAdd", INPUTS(s.ints({3, 2}, {1, 0, 0, 2, 1, 0}), s.reals({3}),
                                           s.ints({2}, {2, 3}), s.reals({2, 3})));
}

void addConvolutions(Samples& all) {
    const Attrs same{{"strides", Ints{1, 2, 2, 1}}, {"padding", "SAME"}};
    const Attrs valid{{"strides", Ints{1, 1, 1, 1}}, {"padding", "VALID"}};
    const Shape images{1, 4, 3, 2};
    const Shape filters{3, 2, 2, 2};
    const auto forwards = INPUTS(s.reals(images), s.reals(filters));
    all.add("Conv2D DepthwiseConv2dNative", forwards, same);
    all.add("Conv2D DepthwiseConv2dNative", forwards,
            with(valid, {{"dilations", Ints{1, 1, 2, 1}}}));
    all.add("Conv2D", forwards,
            with(valid,
                 {{"padding", "EXPLICIT"}, {"explicit_paddings", Ints{0, 0, 1, 0, 0, 2, 0, 0}}}));
    all.add("Conv2D", INPUTS(s.reals({1, 2, 4, 3}), s.reals(filters)),
            with(valid, {{"data_format", "NCHW"}}));
    for (const auto& [family, depth] : {std::pair{"Conv2D", 2}, {"DepthwiseConv2dNative", 4}}) {
        const Shape output{1, 2, 2, depth};
        all.add(std::string(family) + "BackpropInput",
                INPUTS(Dims(images), s.reals(filters), s.reals(output)), same);
        all.add(std::string(family) + "BackpropFilter",
                INPUTS(s.reals(images), Dims(filters), s.reals(output)), same);
    }

    const Attrs pooling = with(same, {{"ksize", Ints{1, 3, 2, 1}}});
    const Shape pooled{1, 2, 2, 2};
    all.add("MaxPool AvgPool", INPUTS(s.reals(images)), pooling);
    all.add("MaxPool AvgPool", INPUTS(s.reals({1, 2, 4, 3})),
            with(valid, {{"ksize", Ints{1, 1, 2, 2}}, {"data_format", "NCHW"}}));
    all.addGraph("MaxPool", [=](Scene& s) {
        const Ints pairs{1, 1, 1, 2};
        s.skipGradient();
        return s.op("MaxPool", {s.reals({1, 2, 1, 4})},
                    with(valid, {{"ksize", pairs}, {"strides", pairs}}));
    });
    all.add("MaxPoolGrad", INPUTS(s.reals(images), s.reals(pooled), s.reals(pooled)), pooling);
    all.add("MaxPoolGradGrad", INPUTS(s.reals(images), s.reals(pooled), s.reals(images)), pooling);
    all.add("AvgPoolGrad", INPUTS(Dims(images), s.reals(pooled)), pooling);
}

void addVolumes(Samples& all) {
    const Ints strides{1, 2, 1, 1, 1};
    for (const char* padding : {"SAME", "VALID"}) {
        all.add("Conv3D", INPUTS(s.reals({2, 4, 3, 3, 2}), s.reals({2, 2, 1, 2, 3})),
                {{"strides", strides}, {"padding", padding}});
        all.add("MaxPool3D AvgPool3D", INPUTS(s.floats({2, 4, 3, 3, 2})),
                {{"ksize", Ints{1, 2, 2, 1, 1}}, {"strides", strides}, {"padding", padding}});
    }
    const Attrs sliding{{"strides", strides}, {"padding", "VALID"}};
    const Shape volumes{2, 4, 3, 3, 2};
    const Shape filter{2, 2, 1, 2, 3};
    const Shape convolved{2, 2, 2, 3, 3};
    all.add("Conv3DBackpropInputV2", INPUTS(Dims(volumes), s.reals(filter), s.reals(convolved)),
            sliding);
    all.add("Conv3DBackpropFilterV2", INPUTS(s.reals(volumes), Dims(filter), s.reals(convolved)),
            sliding);
    Attrs pooling = sliding;
    pooling.set("ksize", Ints{1, 2, 2, 1, 1});
    const Shape pooled{2, 2, 2, 3, 2};
    all.add("MaxPool3DGrad", INPUTS(s.floats(volumes), s.floats(pooled), s.floats(pooled)),
            pooling);
    all.add("AvgPool3DGrad", INPUTS(Dims(volumes), s.reals(pooled)), pooling);
}

void addPatches(Samples& all) {
    const Ints window{1, 2, 2, 1};
    for (const char* padding : {"SAME", "VALID"}) {
        all.add("ExtractImagePatches", INPUTS(s.reals({2, 4, 5, 2})),
                {{"ksizes", window},
                 {"strides", Ints{1, 2, 1, 1}},
                 {"rates", Ints{1, 1, 2, 1}},
                 {"padding", padding}});
        for (const bool countsBatch : {false, true})
            all.add("MaxPoolWithArgmax", INPUTS(s.reals({2, 3, 4, 2})),
                    {{"ksize", window},
                     {"strides", window},
                     {"padding", padding},
                     {"include_batch_in_index", countsBatch}});
    }
    all.add("MaxPoolGradWithArgmax",
            INPUTS(s.reals({1, 2, 2, 1}), s.reals({1, 1, 1, 1}), s.ints({1, 1, 1, 1}, {2})),
            {{"ksize", window}, {"strides", window}, {"padding", "VALID"}});
}

void addSequences(Samples& all) {
    all.addGraph("CTCLoss", [](Scene& s) {
        return Outputs{
            s.op("CTCLoss", {s.floats({4, 2, 3}), s.ints({3, 2}, {0, 0, 0, 1, 1, 0}, DType::Int64),
                             s.ints({3}, {1, 1, 0}), s.ints({2}, {4, 3})})[0]};
    });
    all.add("CTCGreedyDecoder", INPUTS(s.floats({4, 2, 3}), s.ints({2}, {4, 3})));
    all.add("CTCBeamSearchDecoder", INPUTS(s.floats({4, 2, 3}), s.ints({2}, {4, 3})),
            {{"beam_width", 4}, {"top_paths", 2}});
    all.add("GatherTree", INPUTS(s.ints({2, 1, 2}, {1, 2, 3, 4}), s.ints({2, 1, 2}, {0, 0, 1, 0}),
                                 s.ints({1}, {2}), 9));
}

void addNormalizations(Samples& all) {
    const Shape images{2, 2, 1, 3};
    for (const std::string version : {"", "V2", "V3"})
        for (const bool isTraining : {true, false})
            all.addGraph("FusedBatchNorm" + version, [=](Scene& s) {
                const Tensor statistics = isTraining ? Tensor(DType::Float32, {0})
                                                     : tensorOf({3}, {0.5, 1, 2}, DType::Float32);
                return Outputs{
                    s.op("FusedBatchNorm" + version,
                         {s.floats(images), s.floats({3}), s.floats({3}), statistics, statistics},
                         {{"is_training", isTraining}})[0]};
            });
    // In training, the statistics that it takes are those of x.
    for (const std::string version : {"", "V2", "V3"})
        all.addGraph("FusedBatchNormGrad" + version, [=](Scene& s) {
            const Output x = s.floats(images);
            const Output scale = s.floats({3});
            const Output mean = s.b.op("Mean", {x, Ints{0, 1, 2}});
            const Output variance =
                s.b.op("Mean", {s.b.op("SquaredDifference", {x, mean}), Ints{0, 1, 2}});
            Operands inputs{s.floats(images), x, scale, mean, variance};
            inputs.resize(version == "V3" ? 6 : 5, mean);
            Outputs outputs = s.op("FusedBatchNormGrad" + version, inputs);
            outputs.resize(3);
            return outputs;
        });
    all.add("LRN", INPUTS(s.floats({1, 2, 1, 5})), {{"depth_radius", 1}, {"beta", 0.75}});
    all.add("LRNGrad", INPUTS(s.floats(images), s.floats(images), s.floats(images)));
}

} // namespace

void addNnSamples(Samples& all) {
    addActivations(all);
    addClasses(all);
    addMetrics(all);
    addConvolutions(all);
    addVolumes(all);
    addPatches(all);
    addSequences(all);
    addNormalizations(all);
}

} // namespace flowstep::samples
