#include "learn/torch/off_policy.h"

#include <numeric>

namespace pilotage {
namespace {

constexpr int kSamplesPerTask = 64;
constexpr int kPrefetchAhead = 6;

}  // namespace

OffPolicyLearner::OffPolicyLearner(LearnerContext context)
    : Learner(std::move(context)), replay_(spaces(), settings()), ids_(settings().batch) {
  const auto zeros = [&](int width) { return at::zeros({shape().groups, settings().batch, width}); };
  batch_ = {zeros(shape().inputs),
            zeros(shape().actions),
            zeros(1),
            zeros(1),
            zeros(shape().inputs),
            zeros(1),
            zeros(1),
            zeros(1)};
}

TrainedNetwork OffPolicyLearner::makeNetwork(NetworkSpec spec, int ensemble, TrainedNetwork::Target target,
                                             float outputScale) {
  return {Network(std::move(spec), {shape().owners, ensemble}, random(), workers(), outputScale),
          settings().maxGradientNorm, target};
}

void OffPolicyLearner::store(const StepBatch& step) {
  replay_.record(inputs(), unitActions(), step);
  episodeEnded_ = std::ranges::count(step.ended, 1) > 0;
  if (!warmingUp() && replay_.end() > replay_.first())
    updatesDue_ += settings().worlds / settings().replay.stepsPerUpdate;
}

void OffPolicyLearner::learn() {
  if (settings().replay.afterEpisodes && !episodeEnded_) return;
  while (updatesDue_ >= 1) {
    sample();
    update(batch_);
    --updatesDue_;
  }
}

void OffPolicyLearner::sample() {
  const auto stored = static_cast<double>(replay_.end() - replay_.first());
  for (int64_t& id : ids_) id = replay_.first() + static_cast<int64_t>(random().uniform() * stored);
  const int samples = settings().batch;
  const auto data = [](const Tensor& tensor) { return tensor.data_ptr<float>(); };
  const SampleArrays arrays{samples,
                            data(batch_.observations),
                            data(batch_.actions),
                            data(batch_.returns),
                            data(batch_.discounts),
                            data(batch_.next),
                            data(batch_.present),
                            data(batch_.nextPresent)};
  const int mirroredEvery = settings().replay.mirror ? 2 : samples + 1;
  workers().run((samples + kSamplesPerTask - 1) / kSamplesPerTask, [&](int task) {
    const int first = task * kSamplesPerTask;
    const int end = std::min(samples, first + kSamplesPerTask);
    for (int i = first - kPrefetchAhead; i < end; ++i) {
      if (i + kPrefetchAhead < end) replay_.prefetch(ids_[i + kPrefetchAhead]);
      if (i >= first) replay_.gather(ids_[i], (i + 1) % mirroredEvery == 0, i, arrays);
    }
  });
  const std::span<const float> present = floatsOf(batch_.present);
  const float count = std::accumulate(present.begin(), present.end(), 0.0F);
  std::ranges::transform(present, data(batch_.weights), [&](float here) { return here / count; });
}

void OffPolicyLearner::persist(const StateIo& io) {
  Learner::persist(io);
  io.value("updates_due", updatesDue_);
  io.value("episode_ended", episodeEnded_);
  replay_.persist(io.scope("replay"));
}

}  // namespace pilotage
