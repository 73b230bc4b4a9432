#pragma once

#include <map>
#include <span>
#include <vector>

#include "base/archive.h"
#include "hyperparameters/learner_settings.h"
#include "hyperparameters/replay_row.h"
#include "policy/input_scaler.h"

namespace pilotage {

/// Where sampled transitions go. Each array is [group, sample, value].
struct SampleArrays {
  int samples = 0;
  float* observations = nullptr;
  float* actions = nullptr;
  float* returns = nullptr;    ///< the discounted rewards of up to n steps
  float* discounts = nullptr;  ///< what the next observation's value counts for: 0 after a termination
  float* next = nullptr;
  float* present = nullptr;      ///< 0 for a vehicle that had finished
  float* nextPresent = nullptr;  ///< the same at the next observation
};

/// The latest steps of every world. Each frame is stored once; stacks and n-step returns are put together on
/// sampling, and never cross a reset. A transition's id counts the steps recorded before it.
class Replay {
 public:
  Replay(const Spaces& spaces, const LearnerSettings& settings);

  /// `inputs` are the scaled observations that `actions` answered.
  void record(std::span<const float> inputs, std::span<const float> actions, const StepBatch& step);

  int64_t capacity() const { return length_ * worlds_; }
  /// Ids in [first, end) can be sampled.
  int64_t first() const { return std::max(retired_, rounds_ - length_ + spaces_.stack - 1) * worlds_; }
  int64_t end() const { return std::max<int64_t>(0, rounds_ - nStep_) * worlds_; }

  /// Nothing recorded so far is sampled again.
  void retire() { retired_ = rounds_; }
  bool retired() const { return retired_ > 0; }

  /// Writes the transitions ids[first] to ids[end - 1] as those samples; with `mirror`, every second one reflected.
  void gather(std::span<const int64_t> ids, int first, int end, bool mirror, const SampleArrays& out) const;
  /// Writes one transition as sample `index`. Any thread may call it.
  void gather(int64_t id, bool mirrored, int index, const SampleArrays& out) const;
  void persist(const StateIo& io);

 private:
  struct Window;

  const float* row(int world, int64_t round) const { return &rows_[world][(round % length_) * layout_.size]; }
  void prefetch(int64_t id) const;
  Window windowAround(int64_t id) const;
  void writeReturn(const Window& window, int group, size_t sample, const SampleArrays& out) const;
  void writeStack(const Window& window, int newest, int agent, bool mirrored, float* out) const;
  void writeAction(const float* stored, bool mirrored, float* out) const;

  Spaces spaces_;
  TeamShape shape_;
  InputScaler scaler_;
  ReplayRow layout_;
  int worlds_;
  int nStep_;
  float discount_;
  int64_t length_;  // rounds that each world's ring holds
  std::vector<float> mirroredActions_;

  int64_t rounds_ = 0;
  int64_t retired_ = 0;  // rounds
  std::vector<std::vector<float>> rows_;
  std::vector<int32_t> ages_;
  std::map<int64_t, std::vector<float>> lastFrames_;  // of the episodes that were cut short, by id
};

}  // namespace pilotage
