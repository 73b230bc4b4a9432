#include "parts/features/types.h"

namespace pilotage {

using FeatureFactory = std::unique_ptr<Feature>(Section&, SignalTable&);
FeatureFactory makeConvoy;

std::vector<std::shared_ptr<const Feature>> readFeatures(Section& world, SignalTable& signals) {
  struct FeatureType {
    const char* key;
    const char* help;
    FeatureFactory* make;
  };
  static const std::vector<FeatureType> types = {
      {"route", "A road that trucks follow.", makeConvoy},
  };
  std::vector<std::shared_ptr<const Feature>> features;
  for (const FeatureType& type : types) {
    if (auto section = world.optionalSection(type.key, type.help)) features.push_back(type.make(*section, signals));
  }
  return features;
}

}  // namespace pilotage
