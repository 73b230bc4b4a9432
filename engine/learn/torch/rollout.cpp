#include "learn/torch/rollout.h"

namespace pilotage {

Rollout::Rollout(const TeamShape& shape, int worlds, int length, int memorySize)
    : rewards(size_t(shape.groups) * length * worlds),
      status(rewards.size()),
      shape_(shape),
      worlds_(worlds),
      length_(length) {
  const auto zeros = [&](int width) { return at::zeros({shape.groups, samples() + worlds, width}); };
  inputs = zeros(shape.inputs);
  memoryBefore = zeros(memorySize);
  memoryAfter = zeros(memorySize);
  actions = zeros(shape.actions);
  logProbabilities = zeros(1);
  continues = zeros(1);
}

void Rollout::write(const Decisions& decisions) {
  const auto place = [&](std::span<const float> rows, const Tensor& tensor) {
    const size_t width = tensor.size(2);
    float* out = tensor.data_ptr<float>();
    for (size_t row = 0; row * width < rows.size(); ++row) {
      const size_t sample = row % shape_.groups * tensor.size(1) + size_t(rounds_) * worlds_ + row / shape_.groups;
      std::copy_n(&rows[row * width], width, out + sample * width);
    }
  };
  place(decisions.inputs, inputs);
  place(decisions.memoryBefore, memoryBefore);
  place(decisions.memoryAfter, memoryAfter);
  place(decisions.actions, actions);
  place(decisions.logProbabilities, logProbabilities);
}

void Rollout::finishRound(const StepBatch& step, const std::function<void(size_t, float*)>& cutShort) {
  const std::span<float> goesOn = floatsOf(continues);
  for (size_t row = 0; row < size_t(worlds_) * shape_.groups; ++row) {
    const size_t group = row % shape_.groups;
    const size_t sample = size_t(rounds_) * worlds_ + row / shape_.groups;
    const size_t index = group * samples() + sample;
    const auto members = std::span(step.status).subspan(row * shape_.members, shape_.members);
    // A group goes on while any of its members does.
    for (const Status candidate : {Status::Absent, Status::Terminated, Status::Truncated, Status::Running}) {
      if (std::ranges::count(members, candidate) > 0) status[index] = candidate;
    }
    rewards[index] = 0;
    for (size_t member = 0; member < members.size(); ++member) {
      rewards[index] += step.rewards[row * members.size() + member] / static_cast<float>(members.size());
    }
    goesOn[group * continues.size(1) + sample] = step.ended[row / shape_.groups] != 0 ? 0 : 1;
    if (status[index] != Status::Truncated) continue;
    cutAt.push_back(static_cast<int64_t>(index));
    cutInputs.resize(cutInputs.size() + shape_.inputs);
    cutShort(row, &cutInputs[cutInputs.size() - shape_.inputs]);
  }
  ++rounds_;
}

void Rollout::clear() {
  rounds_ = 0;
  cutAt.clear();
  cutInputs.clear();
}

void Rollout::persist(const StateIo& io) {
  io.value("rounds", rounds_);
  io.fixed("inputs", floatsOf(inputs));
  io.fixed("memory_before", floatsOf(memoryBefore));
  io.fixed("memory_after", floatsOf(memoryAfter));
  io.fixed("actions", floatsOf(actions));
  io.fixed("log_probabilities", floatsOf(logProbabilities));
  io.fixed("continues", floatsOf(continues));
  io.fixed("rewards", std::span(rewards));
  io.fixed("status", std::span(status));
  io.values("cut_at", cutAt);
  io.values("cut_inputs", cutInputs);
}

}  // namespace pilotage
