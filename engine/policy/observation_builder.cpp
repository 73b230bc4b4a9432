#include "policy/observation_builder.h"

namespace pilotage {

ObservationBuilder::ObservationBuilder(std::vector<Input> inputs, const Spaces& spaces, double step, int delay)
    : inputs_(std::move(inputs)), stack_(spaces.stack), step_(step), delay_(delay) {
  for (const Segment& segment : spaces.segments)
    blankFrame_.insert(blankFrame_.end(), segment.size, static_cast<float>(segment.low));
}

void ObservationBuilder::shift(ObservationState& state) const {
  std::copy(state.frames.begin() + std::ssize(blankFrame_), state.frames.end(), state.frames.begin());
}

void ObservationBuilder::encode(std::span<const Reading> readings, const Pose& gridOrigin,
                                ObservationState& state) const {
  const EncoderContext context{step_, gridOrigin};
  const std::span<float> frame = newestFrame(state);
  for (size_t i = 0; i < inputs_.size(); ++i)
    inputs_[i].encoder->encode(readings[i], context, state, frame.subspan(inputs_[i].first, inputs_[i].size));
}

void ObservationBuilder::fitStack(ObservationState& state) const {
  std::vector<float>& frames = state.frames;
  const ptrdiff_t wanted = std::ssize(blankFrame_) * (stack_ + delay_);
  if (std::ssize(frames) == wanted) return;
  const std::vector<float> oldest(frames.begin(), frames.begin() + std::ssize(blankFrame_));
  while (std::ssize(frames) < wanted) frames.insert(frames.begin(), oldest.begin(), oldest.end());
  frames.erase(frames.begin(), frames.end() - wanted);
}

}  // namespace pilotage
