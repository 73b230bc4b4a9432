#pragma once

#include <memory>
#include <span>

#include "base/archive.h"
#include "hyperparameters/learner_settings.h"

namespace pilotage {

/// Decides which of a replay's transitions go into a batch. A draw costs at most the logarithm of their number.
class Sampler {
 public:
  /// What is known of a transition when it is stored.
  struct Arrival {
    bool endsEpisode = false;
    bool agrees = false;  ///< with the policy's action when not exploring
    bool emergency = false;
  };

  virtual ~Sampler() = default;

  /// `capacity` is the most ids that are ever stored at once.
  static std::unique_ptr<Sampler> make(const ReplaySettings& settings, int64_t capacity);

  /// Called for every transition, in the order of their ids.
  virtual void add(const Arrival& /*arrival*/) {}
  /// Draws ids in [first, end), each with its weight in the loss. Neither bound ever falls.
  virtual void draw(int64_t first, int64_t end, Random& random, std::span<int64_t> ids,
                    std::span<float> weights) = 0;
  virtual bool wantsErrors() const { return false; }
  /// The size of the temporal-difference error of each id just drawn.
  virtual void feedBack(std::span<const int64_t> /*ids*/, std::span<const float> /*errors*/) {}
  virtual void persist(const StateIo& /*io*/) {}
};

}  // namespace pilotage
