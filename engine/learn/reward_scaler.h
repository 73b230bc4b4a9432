#pragma once

#include <cmath>
#include <span>
#include <vector>

#include "base/archive.h"
#include "base/spaces.h"

namespace pilotage {

/// Measures how widely discounted sums of reward vary, so that a critic can learn values of about unit size.
class RewardScaler {
 public:
  RewardScaler(size_t rows, double discount) : discount_(discount), sums_(rows) {}

  void observe(const StepBatch& step) {
    for (size_t row = 0; row < sums_.size(); ++row) {
      if (step.status[row] == Status::Absent) continue;
      const double sum = sums_[row] * discount_ + step.rewards[row];
      sums_[row] = step.status[row] == Status::Running ? sum : 0;
      const double deviation = sum - mean_;  // Welford's method
      mean_ += deviation / ++count_;
      squares_ += deviation * (sum - mean_);
    }
  }

  /// What to multiply rewards by.
  float factor() const { return squares_ > 0 ? static_cast<float>(std::sqrt(count_ / squares_)) : 1; }

  void persist(const StateIo& io) {
    io.fixed("sums", std::span(sums_));
    io.value("count", count_);
    io.value("mean", mean_);
    io.value("squares", squares_);
  }

 private:
  double discount_;
  std::vector<double> sums_;
  double count_ = 0;
  double mean_ = 0;
  double squares_ = 0;
};

}  // namespace pilotage
