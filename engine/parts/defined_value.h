#pragma once

#include "base/spaces.h"
#include "config/section.h"

namespace pilotage {

/// Reads the `unit` and `mirrored` of a value that the scenario defines, whose `span` has been read.
inline Segment readValue(Section& section, Range span) {
  if (span.fixed()) section.error("span", "give a range such as -1..1");
  const std::string unit = section.text("unit", "", "Its unit, for labels.");
  const int mirror =
      section.choice("mirrored", {"unknown", "same", "negated"},
                     "What it is in a world reflected from left to right; `training.replay.mirror` needs it.");
  return {section.name(), 1, unit, span.low, span.high, Scaling::Linear, static_cast<Mirror>(mirror)};
}

}  // namespace pilotage
