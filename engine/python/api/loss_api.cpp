#include "engine/library/nn/losses.h"
#include "engine/library/nn/metrics.h"
#include "engine/python/api/native_module.h"
#include "engine/python/binding/api.h"

namespace flowstep::python {

using namespace library;

PYTHON_STRUCT(losses::LossOptions, weights, reduction, collection, scope);
PYTHON_STRUCT(metrics::MetricInputs, labels, predictions, weights);
PYTHON_STRUCT(metrics::Metric, value, update);
PYTHON_STRUCT(metrics::CurveOptions, kind, summation, thresholds);

void bindLosses(Api& api) {
    api.def("losses_weighted", losses::weighted);
    api.def("losses_absolute_difference", losses::absoluteDifference);
    api.def("losses_mean_squared_error", losses::meanSquaredError);
    api.def("losses_hinge", losses::hinge);
    api.def("losses_huber", losses::huber);
    api.def("losses_log_loss", losses::logLoss);
    api.def("losses_cosine_distance", losses::cosineDistance);
    api.def("losses_sigmoid_cross_entropy", losses::sigmoidCrossEntropy);
    api.def("losses_softmax_cross_entropy", losses::softmaxCrossEntropy);
    api.def("losses_sparse_softmax_cross_entropy", losses::sparseSoftmaxCrossEntropy);
    api.def("losses_l1_penalty", losses::l1Penalty);
    api.def("losses_l2_penalty", losses::l2Penalty);
    api.def("metrics_mean", metrics::mean);
    api.def("metrics_accuracy", metrics::accuracy);
    api.def("metrics_mean_absolute_error", metrics::meanAbsoluteError);
    api.def("metrics_mean_squared_error", metrics::meanSquaredError);
    api.def("metrics_root_mean_squared_error", metrics::rootMeanSquaredError);
    api.def("metrics_count_outcome", metrics::countOutcome, "label prediction name");
    api.def("metrics_precision", metrics::precision);
    api.def("metrics_recall", metrics::recall);
    api.def("metrics_area_under_curve", metrics::areaUnderCurve);
    api.def("metrics_mean_intersection_over_union", metrics::meanIntersectionOverUnion);
    api.def("metrics_mean_per_class_accuracy", metrics::meanPerClassAccuracy);
    api.def("metrics_confusion_matrix", metrics::confusionMatrix);
}

} // namespace flowstep::python
