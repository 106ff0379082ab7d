#include "engine/library/nn/activations.h"
#include "engine/library/nn/convolution.h"
#include "engine/library/nn/cross_entropy.h"
#include "engine/library/nn/dilation.h"
#include "engine/library/nn/embedding.h"
#include "engine/library/nn/normalization.h"
#include "engine/library/nn/sequences.h"
#include "engine/python/api/native_module.h"
#include "engine/python/binding/api.h"

namespace flowstep::python {

using namespace library;

PYTHON_STRUCT(SlidingWindow, strides, padding, hasChannelsFirst, dilations, explicitPaddings);
PYTHON_STRUCT(Dilation, inputShape, rates, margins);
PYTHON_STRUCT(EmbeddingTable, shards, holdsRuns);
PYTHON_STRUCT(SamplerOptions, sampleSize, classCount, truePerExample, isUnique, seed);
PYTHON_STRUCT(SampledLayer, weights, biases, sampling, sample, removesAccidentalHits);
PYTHON_STRUCT(SequenceSteps, logits, targets, weights);

void bindNeuralOps(Api& api) {
    api.def("leaky_relu", leakyRelu);
    api.def("crelu", crelu);
    api.def("swish", swish);
    api.def("bias_add", biasAdd);
    api.def("xw_plus_b", xwPlusB);
    api.def("relu_layer", reluLayer);
    api.def("softmax", softmax);
    api.def("log_softmax", logSoftmax);
    api.def("zero_fraction", zeroFraction);
    api.def("conv1d", conv1d);
    api.def("conv2d", conv2d);
    api.def("prepare_dilation", prepareDilation);
    api.def("dilated_convolution", dilatedConvolution);
    api.def("conv2d_transpose", conv2dTranspose);
    api.def("depthwise_conv2d", depthwiseConv2d);
    api.def("separable_conv2d", separableConv2d);
    api.def("pool2d", pool2d);
    api.def("pool", pool);
    api.def("softmax_cross_entropy", softmaxCrossEntropy);
    api.def("softmax_cross_entropy_fixed_labels", softmaxCrossEntropyFixedLabels);
    api.def("sparse_softmax_cross_entropy", sparseSoftmaxCrossEntropy);
    api.def("sigmoid_cross_entropy", sigmoidCrossEntropy);
    api.def("weighted_cross_entropy", weightedCrossEntropy);
    api.def("log_poisson_loss", logPoissonLoss);
    api.def("embedding_lookup", embeddingLookup);
    api.def("sample_candidates", sampleCandidates);
    api.def("nce_loss", nceLoss);
    api.def("sampled_softmax_loss", sampledSoftmaxLoss);
    api.def("l2_normalize", l2Normalize);
    api.def("moments", moments);
    api.def("batch_normalization", batchNormalization, "mean variance offset scale epsilon name");
    api.def("fused_batch_norm", fusedBatchNorm,
            "scale offset statistics epsilon has_channels_first name");
    api.def("sequence_loss", sequenceLoss, "over_time over_batch loss name");
    api.def("loss_by_example", lossByExample, "averages_over_time loss name");
    api.def("loss_of_steps", lossOfSteps, "averages_over_time averages_over_batch loss name");
    api.def(
        "dropout",
        [](Builder& b, const Operand& x, const Operand& share, bool isShareKept,
           const MaybeOperand& noiseShape, Seed seed, const Name& name) {
            return dropout(b, x, isShareKept ? dropRate(b, share) : share, noiseShape, seed, name);
        },
        "share is_share_kept noise_shape seed name");
}

} // namespace flowstep::python
