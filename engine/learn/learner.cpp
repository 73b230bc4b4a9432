#include "learn/learner.h"

#include <algorithm>
#include <cmath>

#include "learn/imitation.h"
#include "learn/torch/allocator.h"
#include "policy/actor.h"

namespace pilotage {

Learner::Learner(LearnerContext context)
    : context_(std::move(context)),
      shape_(context_.spaces, context_.settings.team),
      scaler_(context_.spaces),
      random_(context_.seed, 3) {
  prepareAllocation();
  if (settings().curiosity.strength == 0) return;
  curiosity_ = Curiosity::make(spaces(), settings().curiosity, random_, hardware());
  curiosityMetrics_ = addMetric("curiosity_reward");
  addMetric("loss/forward");
  addMetric("loss/inverse");
}

void Learner::act(std::span<const float> observations, std::span<float> actions) {
  const Acting actor = acting();
  const size_t rows = observations.size() / shape_.inputs;
  const size_t width = actor.network.outputs();
  const size_t rowsPerTask = size_t{kWorldsPerDecision} * shape_.groups;
  inputs_.resize(observations.size());
  outputs_.resize(rows * width);
  unitActions_.resize(actions.size());
  memory_.resize(rows * actor.network.joined());
  memoryBefore_ = memory_;
  workers().run(static_cast<int>((rows + rowsPerTask - 1) / rowsPerTask), [&](int task) {
    const size_t first = task * rowsPerTask;
    const size_t count = std::min(rowsPerTask, rows - first) * shape_.inputs;
    float* scaled = &inputs_[first * shape_.inputs];
    scaler_.scale(observations.subspan(first * shape_.inputs, count), scaled);
    float* memory = memory_.data() + first * actor.network.joined();
    if (actor.cell != nullptr)
      TeamNetwork{*actor.cell, shape_, actor.cellParameters.data()}.updateMemory({scaled, count}, memory);
    TeamNetwork{actor.network, shape_, actor.parameters.data()}.run({scaled, count}, memory,
                                                                    &outputs_[first * width]);
  });
  if (!std::ranges::all_of(outputs_, [](float output) { return std::isfinite(output); })) {
    throw Diverged("the policy's output");
  }
  const size_t hold = holdSteps();
  const size_t round = steps_ / settings().worlds;
  for (size_t row = 0; row < rows; ++row) {
    Random held(context_.seed + (uint64_t{row} << 40), (round + row) / hold);
    explore(std::span(outputs_).subspan(row * width, width), hold > 1 ? held : random_,
            std::span(unitActions_).subspan(row * shape_.actions, shape_.actions));
  }
  stretchActions(spaces(), unitActions_, actions);
}

void Learner::record(const StepBatch& step) {
  store(curiosity_ ? withCuriosity(step) : step);
  steps_ += std::ssize(step.ended);
  updateAverage();
  const size_t size = memory_.size() / step.ended.size();
  for (size_t world = 0; size > 0 && world < step.ended.size(); ++world) {
    if (step.ended[world] != 0) std::fill_n(&memory_[world * size], size, 0.0F);
  }
}

void Learner::updateAverage() {
  constexpr int64_t kShareOfRun = 10;  // at most a tenth, so that a short run does not lag
  if (settings().averageSteps == 0) return;
  const int64_t span =
      std::max<int64_t>(settings().worlds, std::min(settings().averageSteps, steps_ / kShareOfRun));
  const float rate = static_cast<float>(settings().worlds) / static_cast<float>(span);
  const Acting actor = acting();
  average_.resize(actor.parameters.size() + actor.cellParameters.size());
  float* mean = average_.data();
  for (const std::span<float> weights : {actor.parameters, actor.cellParameters}) {
    for (size_t i = 0; i < weights.size(); ++i) mean[i] = (1 - rate) * mean[i] + rate * weights[i];
    mean += weights.size();
  }
}

void Learner::imitate(const Lesson& lesson) {
  startFrom(imitated(*snapshot(), lesson, random_, hardware()));
}

const StepBatch& Learner::withCuriosity(const StepBatch& step) {
  const size_t size = step.observations.size() / step.ended.size();
  std::vector<float> next(step.observations.size());
  for (size_t world = 0; world < step.ended.size(); ++world) {
    const std::vector<float>& source = step.ended[world] != 0 ? step.lastObservations : step.observations;
    scaler_.scale(std::span(source).subspan(world * size, size), &next[world * size]);
  }
  curiousStep_ = step;
  curiosity_->reward({inputs_, unitActions_, next, step.status}, curiousStep_.rewards);
  for (size_t row = 0; row < step.rewards.size(); ++row) {
    if (step.status[row] != Status::Absent) report(curiosityMetrics_, curiousStep_.rewards[row]);
    curiousStep_.rewards[row] += step.rewards[row];
  }
  if (const auto losses = curiosity_->learn()) {
    report(curiosityMetrics_ + 1, losses->forward);
    report(curiosityMetrics_ + 2, losses->inverse);
  }
  return curiousStep_;
}

void Learner::startFrom(const Policy& policy) {
  const auto [head, network, parameters, cell, cellParameters] = acting();

  if (policy.head != head || policy.network.layers() != network.layers() ||
      policy.parameters.size() != parameters.size() || policy.cellParameters.size() != cellParameters.size()) {
    throw InputError("the policy to start from has another network; train with its algorithm, 'hidden' and 'team'");
  }
  std::ranges::copy(policy.parameters, parameters.begin());
  std::ranges::copy(policy.cellParameters, cellParameters.begin());
  // An untrained critic would undo the policy before it had caught up.
  if (const auto critic = valuing(); critic && policy.critic &&
                                     policy.critic->network.layers() == critic->network.layers() &&
                                     policy.critic->parameters.size() == critic->parameters.size()) {
    std::ranges::copy(policy.critic->parameters, critic->parameters.begin());
  }
  startedFromPolicy_ = true;
}

std::shared_ptr<const Policy> Learner::snapshot() const {
  const auto [head, network, parameters, cell, cellParameters] = acting();
  if (!std::ranges::all_of(parameters, [](float value) { return std::isfinite(value); }))
    throw Diverged("a weight");
  Policy policy{spaces(),
                settings().team,
                head,
                network,
                {parameters.begin(), parameters.end()},
                cell != nullptr ? std::optional(*cell) : std::nullopt,
                {cellParameters.begin(), cellParameters.end()}};
  if (!average_.empty()) {
    std::ranges::copy(std::span(average_).first(parameters.size()), policy.parameters.begin());
    std::ranges::copy(std::span(average_).last(cellParameters.size()), policy.cellParameters.begin());
  }
  policy.rewardUnit = rewardUnit_;
  if (const auto critic = valuing())
    policy.critic = {critic->network, {critic->parameters.begin(), critic->parameters.end()}, critic->unit};
  return std::make_shared<const Policy>(std::move(policy));
}

int Learner::addMetric(std::string name) {
  metricNames_.push_back(std::move(name));
  metricSums_.push_back(0);
  metricCounts_.push_back(0);
  return static_cast<int>(metricNames_.size()) - 1;
}

void Learner::report(int metric, double value) {
  if (!std::isfinite(value)) throw Diverged(metricNames_[metric]);
  metricSums_[metric] += value;
  ++metricCounts_[metric];
}

std::vector<double> Learner::takeMetrics() {
  std::vector<double> means;
  for (size_t i = 0; i < metricSums_.size(); ++i) {
    means.push_back(metricCounts_[i] > 0 ? metricSums_[i] / metricCounts_[i] : std::nan(""));
    metricSums_[i] = metricCounts_[i] = 0;
  }
  return means;
}

void Learner::persist(const StateIo& io) {
  io.value("random", random_.state());
  io.value("steps", steps_);
  io.values("memory", memory_);
  if (settings().averageSteps > 0) io.values("average", average_);
  if (!io.lacks("started_from_policy")) io.value("started_from_policy", startedFromPolicy_);
  if (curiosity_) curiosity_->persist(io.scope("curiosity"));
  for (size_t i = 0; i < metricNames_.size(); ++i) {
    io.value(metricNames_[i] + ".sum", metricSums_[i]);
    io.value(metricNames_[i] + ".count", metricCounts_[i]);
  }
}

}  // namespace pilotage
