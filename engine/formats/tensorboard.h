#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace pilotage {

// The records of a TensorBoard event file. Times are seconds since 1970.

/// Opens a file. It also makes a reader drop all that it had from the run's earlier files.
std::string openingEvents(double time);

/// One value for each tag; those that are NaN are left out.
std::string scalarEvent(double time, int64_t step, std::span<const std::string> tags,
                        std::span<const double> values);

}  // namespace pilotage
