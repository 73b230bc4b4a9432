#pragma once

#include <map>

#include "world/world.h"

namespace pilotage {

/// Raw readings by the names that the manual gives them, in SI units. A single number is a list of one, and rows
/// follow each other.
using NamedReadings = std::map<std::string, std::vector<double>>;

/// The names of what one sensor measures.
struct ReadingNames {
  /// For each of a builder's inputs. The first scan and the first list of neighbours have plain names, and later
  /// ones their sensor's before them.
  static std::vector<ReadingNames> of(const ObservationBuilder& builder);

  /// Throws InputError if one has the wrong shape. `position` and `velocity` are the vehicle's own.
  Reading parse(const NamedReadings& given, Vec2 position, Vec2 velocity) const;

  Reading kind;  ///< an empty one
  std::vector<std::string> names;
};

/// One finite number. Throws InputError.
double numberIn(const NamedReadings& given, const std::string& name);

/// What a vehicle's sensors measured in the last step, with its signals and its goal's place.
NamedReadings readingsOf(const World& world, int agent);

}  // namespace pilotage
