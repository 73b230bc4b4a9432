#include "learn/torch/off_policy.h"

#include <numeric>

#include "learn/imitation.h"

namespace pilotage {
namespace {

constexpr int kSamplesPerTask = 64;

}  // namespace

OffPolicyLearner::OffPolicyLearner(LearnerContext context)
    : Learner(std::move(context)),
      replay_(spaces(), settings()),
      ownSamples_(settings().batch),
      sampler_(Sampler::make(settings().replay, replay_.capacity())),
      ids_(settings().batch),
      sampleWeights_(settings().batch),
      targets_(size_t(shape().groups) * settings().batch) {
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
  return {Network(std::move(spec), {shape().owners, ensemble}, random(), hardware(), outputScale),
          settings().maxGradientNorm, target};
}

Tensor OffPolicyLearner::normalNoise(int width) {
  Tensor noise = at::empty({shape().groups, settings().batch, width});
  random().fillNormal(floatsOf(noise));
  return noise;
}

Floats OffPolicyLearner::targetsFrom(Floats nextValues) {
  const Floats returns = floatsOf(batch_.returns);
  const Floats discounts = floatsOf(batch_.discounts);
  for (size_t i = 0; i < targets_.size(); ++i) targets_[i] = returns[i] + discounts[i] * nextValues[i];
  return targets_;
}

double OffPolicyLearner::temporalDifferenceLoss(Floats values, Floats targets, std::span<float> gradient) {
  if (sampler_->wantsErrors()) {
    const Floats present = floatsOf(batch_.present);
    std::vector<float> sizes(ids_.size());
    for (size_t i = 0; i < values.size(); ++i) {
      const size_t row = i % targets.size();
      sizes[i % sizes.size()] =
          std::max(sizes[i % sizes.size()], std::abs(values[i] - targets[row]) * present[row]);
    }
    sampler_->feedBack(std::span(ids_).first(ownSamples_), std::span(sizes).first(ownSamples_));
  }
  return squaredError(values, targets, floatsOf(batch_.weights), gradient);
}

double OffPolicyLearner::fitCritics(TrainedNetwork& critics, const Tensor& inputs, Floats targets) {
  const Tensor values = critics(inputs, batch_.actions);
  const Tensor gradient = at::empty(values.sizes());
  const double loss = temporalDifferenceLoss(floatsOf(values), targets, floatsOf(gradient));
  critics.descend({values}, {gradient}, learningRate(), settings().replay.targetRate);
  return loss;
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

void OffPolicyLearner::keep(const Lesson& lesson) {
  LearnerSettings own = settings();
  taught_.reset();
  ownSamples_ = own.batch;
  if (lesson.empty()) return;
  ownSamples_ -= static_cast<size_t>(own.teacher.share * own.batch);
  own.worlds = 1;
  own.replay.capacity = std::ssize(lesson) + own.replay.nStep + spaces().stack;
  taught_.emplace(spaces(), own);
  std::vector<float> scaled(lesson[0].observations.size());
  // A replay holds back its latest steps until their returns are known, so the first ones follow the last again.
  for (size_t i = 0; i < lesson.size() + own.replay.nStep; ++i) {
    const TaughtStep& step = lesson[i % lesson.size()];
    scaler().scale(step.observations, scaled.data());
    taught_->record(scaled, unitActionsOf(spaces(), step.actions), step.result);
  }
}

void OffPolicyLearner::learn() {
  if (settings().replay.afterEpisodes && !episodeEnded_) return;
  while (updatesDue_ >= 1) {
    sharing_.run(workers(), [this] {
      sample();
      update(batch_);
    });
    ++updates_;
    --updatesDue_;
  }
}

void OffPolicyLearner::sample() {
  sampler_->draw(replay_.first(), replay_.end(), random(), std::span(ids_).first(ownSamples_),
                 std::span(sampleWeights_).first(ownSamples_));
  for (size_t i = ownSamples_; i < ids_.size(); ++i) {
    ids_[i] = random().below(static_cast<int>(taught_->end()));
    sampleWeights_[i] = 1;
  }
  const int batch = settings().batch;
  const auto data = [](const Tensor& tensor) { return tensor.data_ptr<float>(); };
  const SampleArrays arrays{batch,
                            data(batch_.observations),
                            data(batch_.actions),
                            data(batch_.returns),
                            data(batch_.discounts),
                            data(batch_.next),
                            data(batch_.present),
                            data(batch_.nextPresent)};
  workers().run((batch + kSamplesPerTask - 1) / kSamplesPerTask, [&](int task) {
    const int first = task * kSamplesPerTask;
    const int end = std::min(batch, first + kSamplesPerTask);
    const int ownEnd = std::clamp(static_cast<int>(ownSamples_), first, end);
    if (first < ownEnd) replay_.gather(ids_, first, ownEnd, settings().replay.mirror, arrays);
    if (ownEnd < end) taught_->gather(ids_, ownEnd, end, settings().replay.mirror, arrays);
  });
  const std::span<const float> present = floatsOf(batch_.present);
  const float count = std::max(1.0F, std::accumulate(present.begin(), present.end(), 0.0F));
  float* weights = data(batch_.weights);
  for (size_t first = 0; first < present.size(); first += batch) {
    for (int i = 0; i < batch; ++i) weights[first + i] = present[first + i] * sampleWeights_[i] / count;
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
