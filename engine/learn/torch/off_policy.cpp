#include "learn/torch/off_policy.h"

#include <numeric>

namespace pilotage {
namespace {

constexpr int kSamplesPerTask = 64;
constexpr int kPrefetchAhead = 6;

}  // namespace

OffPolicyLearner::OffPolicyLearner(LearnerContext context)
    : Learner(std::move(context)),
      replay_(spaces(), settings()),
      sampler_(Sampler::make(settings().replay, replay_.capacity())),
      ids_(settings().batch),
      sampleWeights_(settings().batch) {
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

Tensor OffPolicyLearner::normalNoise(int width) {
  Tensor noise = at::empty({shape().groups, settings().batch, width});
  random().fillNormal(floatsOf(noise));
  return noise;
}

Tensor OffPolicyLearner::valueLoss(const Tensor& values, const Tensor& targets) {
  // Squared, not Huber: a loss that plays down large errors also plays down rare crashes.
  const Tensor errors = values - targets;
  if (sampler_->wantsErrors()) {
    const Tensor sizes = (errors.detach().abs() * batch_.present).view({-1, settings().batch}).amax(0);
    sampler_->feedBack(ids_, floatsOf(sizes));
  }
  return at::dot(errors.view(-1), (errors * batch_.weights).view(-1));
}

bool OffPolicyLearner::agreesWithPolicy(size_t world) const {
  thread_local std::vector<float> greedy;
  greedy.resize(shape().actions);
  const Acting actor = acting();
  const size_t width = actor.network.outputs();
  const double tolerance = spaces().discrete() ? 0 : settings().replay.recent.tolerance;
  for (size_t row = world * shape().groups; row < (world + 1) * shape().groups; ++row) {
    greedyAction(actor.head, std::span(outputs()).subspan(row * width, width), greedy);
    for (size_t i = 0; i < greedy.size(); ++i) {
      if (std::abs(greedy[i] - unitActions()[row * greedy.size() + i]) > tolerance) return false;
    }
  }
  return true;
}

void OffPolicyLearner::store(const StepBatch& step) {
  replay_.record(inputs(), unitActions(), step);
  const bool dual = settings().replay.kind == ReplayKind::RecentDual;
  for (size_t world = 0; world < step.ended.size(); ++world) {
    sampler_->add({step.ended[world] != 0, dual && agreesWithPolicy(world), dual && step.emergency[world] != 0});
  }
  episodeEnded_ = std::ranges::count(step.ended, 1) > 0;
  if (!warmingUp() &&
      replay_.end() - replay_.first() >=
          (replay_.retired() ? std::min<int64_t>(settings().replay.warmupSteps, replay_.capacity() / 2) : 0) &&
      replay_.end() > replay_.first())
    updatesDue_ += settings().worlds / settings().replay.stepsPerUpdate;
}

void OffPolicyLearner::forgetExperience() {
  replay_.retire();
  updatesDue_ = 0;
}

void OffPolicyLearner::learn() {
  if (settings().replay.afterEpisodes && !episodeEnded_) return;
  while (updatesDue_ >= 1) {
    sample();
    update(batch_);
    ++updates_;
    --updatesDue_;
  }
}

void OffPolicyLearner::sample() {
  sampler_->draw(replay_.first(), replay_.end(), random(), ids_, sampleWeights_);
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
  float* weights = data(batch_.weights);
  for (size_t first = 0; first < present.size(); first += samples) {
    for (int i = 0; i < samples; ++i) weights[first + i] = present[first + i] * sampleWeights_[i] / count;
  }
}

void OffPolicyLearner::persist(const StateIo& io) {
  Learner::persist(io);
  io.value("updates", updates_);
  io.value("updates_due", updatesDue_);
  io.value("episode_ended", episodeEnded_);
  replay_.persist(io.scope("replay"));
  sampler_->persist(io.scope("sampler"));
}

}  // namespace pilotage
