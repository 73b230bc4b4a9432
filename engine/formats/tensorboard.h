#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace pilotage {

// The records of a TensorBoard event file. Times are seconds since 1970.

/// Opens a file. It also makes a reader drop what the run's earlier files hold from `firstStep` on.
std::string openingEvents(double time, int64_t firstStep);

/// One value for each tag; those that are NaN are left out.
std::string scalarEvent(double time, int64_t step, std::span<const std::string> tags,
                        std::span<const double> values);

}  // namespace pilotage
