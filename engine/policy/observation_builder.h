#pragma once

#include <memory>

#include "policy/encoder.h"

namespace pilotage {

/// Makes one vehicle's observations from its readings: it encodes them into frames, delays those and stacks them.
/// The simulator and a robot use the same one.
class ObservationBuilder {
 public:
  struct Input {
    std::string sensor;
    std::shared_ptr<const Encoder> encoder;
    int first = 0;  ///< where its values stand in a frame
    int size = 0;
  };

  ObservationBuilder() = default;
  /// `step` is in seconds, and `delay` in steps.
  ObservationBuilder(std::vector<Input> inputs, const Spaces& spaces, double step, int delay);

  const std::vector<Input>& inputs() const { return inputs_; }
  int delay() const { return delay_; }
  void setDelay(int delay) { delay_ = delay; }

  /// An episode begins with `start`, `encode` and `fitStack`. Each step is then `shift` and `encode`.
  void start(ObservationState& state) const { state.frames = blankFrame_; }
  /// Makes room for a new frame, which is at first a copy of the last.
  void shift(ObservationState& state) const;
  /// Writes the newest frame, from one reading for each input.
  void encode(std::span<const Reading> readings, const Pose& gridOrigin, ObservationState& state) const;
  /// Repeats or drops the oldest frames until there are as many as the stack and the delay need.
  void fitStack(ObservationState& state) const;

  std::span<float> newestFrame(ObservationState& state) const {
    return std::span(state.frames).last(blankFrame_.size());
  }
  std::span<const float> observation(const ObservationState& state) const {
    return std::span(state.frames).first(stack_ * blankFrame_.size());
  }

 private:
  std::vector<Input> inputs_;
  std::vector<float> blankFrame_;
  int stack_ = 1;
  double step_ = 0;
  int delay_ = 0;
};

}  // namespace pilotage
