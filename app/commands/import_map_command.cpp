#include <fmt/format.h>

#include "commands/command.h"
#include "commands/outputs.h"
#include "config/document.h"
#include "formats/map_import.h"
#include "judge/deployment.h"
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
  Outputs outputs(command);
  const RosMap map = RosMap::read(options.map);
  const auto start = options.start.empty() ? std::nullopt : std::optional(Vec2{options.start[0], options.start[1]});
  const Node into = options.into.empty() ? loadShipped(kDefaultMapScenario) : findDocument(options.into);
  outputs.claim(options.out);
  const ImportedMap imported = ImportedMap::make(MapRegions(map), start, withOverrides(into, options.overrides));
  writeFile(options.out, imported.text);
  std::string text = fmt::format("{}.\nThe floor is {}; --start X,Y chooses another.\n", map.describeCells(),
                                 imported.floor.description);
  for (const std::string& note : imported.notes) text += note + "\n";
  printResult(command,
              {{"width", map.width},
               {"height", map.height},
               {"occupied", map.count(RosMap::Cell::Occupied)},
               {"free", map.count(RosMap::Cell::Free)},
               {"unknown", map.count(RosMap::Cell::Unknown)},
               {"unexplored", map.count(RosMap::Cell::Unexplored)},
               {"painted", map.count(RosMap::Cell::Painted)},
               {"vertices", imported.vertices},
               {"region", imported.floor.description},
               {"dropped", imported.dropped},
               {"notes", imported.notes}},
              text + fmt::format("Wrote {}, with {} vertices.", options.out, imported.vertices));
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
  Outputs::declare(*command);
  command->callback([=] { importMap(*command, *options); });
}

}  // namespace pilotage
