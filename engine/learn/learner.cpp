#include "learn/learner.h"

#include <malloc.h>

#include <algorithm>
#include <cmath>

#include "learn/actor.h"

namespace pilotage {

Learner::Learner(LearnerContext context)
    : context_(std::move(context)),
      shape_(context_.spaces, context_.settings.team),
      scaler_(context_.spaces),
      random_(context_.seed, 3) {
  // Every update frees and allocates the same tensors; without this each would go back to the kernel.
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 128 << 20);
}

void Learner::act(std::span<const float> observations, std::span<float> actions) {
  const Acting actor = acting();
  const size_t rows = observations.size() / shape_.inputs;
  const size_t width = actor.network.outputs();
  const size_t rowsPerTask = size_t{kWorldsPerDecision} * shape_.groups;
  inputs_.resize(observations.size());
  outputs_.resize(rows * width);
  unitActions_.resize(actions.size());
  workers().run(static_cast<int>((rows + rowsPerTask - 1) / rowsPerTask), [&](int task) {
    const size_t first = task * rowsPerTask;
    const size_t count = std::min(rowsPerTask, rows - first) * shape_.inputs;
    float* scaled = &inputs_[first * shape_.inputs];
    scaler_.scale(observations.subspan(first * shape_.inputs, count), scaled);
    decide(actor.network, shape_, actor.parameters.data(), {scaled, count}, &outputs_[first * width]);
  });
  if (!std::ranges::all_of(outputs_, [](float output) { return std::isfinite(output); })) {
    throw Diverged("the policy's output");
  }
  for (size_t row = 0; row < rows; ++row) {
    explore(std::span(outputs_).subspan(row * width, width),
            std::span(unitActions_).subspan(row * shape_.actions, shape_.actions));
  }
  stretchActions(spaces(), unitActions_, actions);
}

void Learner::record(const StepBatch& step) {
  store(step);
  steps_ += std::ssize(step.ended);
}

void Learner::startFrom(const Policy& policy) {
  const auto [head, network, parameters] = acting();
  if (const std::string mismatch = describeMismatch(policy.spaces, spaces()); !mismatch.empty()) {
    throw InputError("the policy to start from does not fit this scenario: " + mismatch);
  }
  if (policy.head != head || policy.network.layers() != network.layers() ||
      policy.parameters.size() != parameters.size()) {
    throw InputError("the policy to start from has another network; train with its algorithm, 'hidden' and 'team'");
  }
  std::ranges::copy(policy.parameters, parameters.begin());
  startedFromPolicy_ = true;
}

std::shared_ptr<const Policy> Learner::snapshot() const {
  const auto [head, network, parameters] = acting();
  if (!std::ranges::all_of(parameters, [](float value) { return std::isfinite(value); }))
    throw Diverged("a weight");
  return std::make_shared<const Policy>(
      Policy{spaces(), settings().team, head, network, {parameters.begin(), parameters.end()}});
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
  for (size_t i = 0; i < metricNames_.size(); ++i) {
    io.value(metricNames_[i] + ".sum", metricSums_[i]);
    io.value(metricNames_[i] + ".count", metricCounts_[i]);
  }
}

}  // namespace pilotage
