#include <fmt/format.h>

#include "config/document.h"
#include "formats/map_import.h"
#include "scratch.h"

/// A map is refused or imported. The input is its description, a "~", and then its pixels, 24 to a row.
extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  using namespace pilotage;
  constexpr size_t kWidth = 24;
  static const Scratch scratch;
  static const Node into = loadShipped("rover");
  const std::string_view input(data, size);
  const std::string_view description = input.substr(0, input.find('~'));
  const std::string_view pixels = input.substr(description.size());
  if (description.find_first_of("/\\") != std::string_view::npos) return -1;  // the image stays in the folder
  scratch.write("map.yaml", description);
  scratch.write("map.pgm", fmt::format("P5\n{} {}\n255\n{}", kWidth, pixels.size() / kWidth, pixels));
  try {
    const RosMap map = RosMap::read(scratch.path / "map.yaml");
    ImportedMap::make(MapRegions(map), std::nullopt, into);
  } catch (const InputError&) {
  }
  return 0;
}
