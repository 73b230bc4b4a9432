#include <fmt/format.h>

#include "command.h"
#include "config/document.h"
#include "formats/map_import.h"
#include "train/subject.h"
#include "widgets/maps/default_scenario.h"

namespace pilotage {
namespace {

struct ImportOptions {
  std::string map;
  std::string out;
  std::string into;
  std::vector<std::string> overrides;
  std::vector<double> start;
};

void importMap(const CLI::App& command, const ImportOptions& options) {
  const RosMap map = RosMap::read(options.map);
  map.refuseToOverwrite(options.out);
  const auto start = options.start.empty() ? std::nullopt : std::optional(Vec2{options.start[0], options.start[1]});
  const Node into = options.into.empty() ? loadShipped(kDefaultMapScenario) : findDocument(options.into);
  const ImportedMap imported = ImportedMap::make(MapRegions(map), start, withOverrides(into, options.overrides));
  writeFile(options.out, imported.text);
  const int64_t occupied = map.count(RosMap::Cell::Occupied);
  const int64_t free = map.count(RosMap::Cell::Free);
  const int64_t unknown = map.count(RosMap::Cell::Unknown);
  printResult(
      command,
      {{"width", map.width},
       {"height", map.height},
       {"occupied", occupied},
       {"free", free},
       {"unknown", unknown},
       {"vertices", imported.vertices},
       {"region", imported.choice}},
      fmt::format(
          "{} x {} cells: {} occupied, {} free, {} unknown.\nThe floor is {}; --start X,Y chooses another.\n"
          "Wrote {}, with {} vertices.",
          map.width, map.height, occupied, free, unknown, imported.choice, options.out, imported.vertices));
}

}  // namespace

void addImportMapCommand(CLI::App& app) {
  CLI::App* command = addCommand(app, "import-map", "Make a scenario from a ROS map");
  const auto options = std::make_shared<ImportOptions>();
  command->add_option("MAP", options->map, "The map's YAML description")->required();
  command->add_option("--out", options->out, "The scenario to write")->type_name("FILE")->required();
  command
      ->add_option("--into", options->into,
                   fmt::format("Gives the vehicle and the task; {} by default", kDefaultMapScenario))
      ->type_name("SCENARIO");
  addNumbers(*command, "--start", options->start, 2, "A point in the region to drive, in the map's metres")
      ->type_name("X,Y");
  addOverrides(*command, options->overrides);
  command->callback([=] { importMap(*command, *options); });
}

}  // namespace pilotage
