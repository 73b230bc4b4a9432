#include <fmt/format.h>

#include "commands/command.h"
#include "judge/deployment.h"
#include "parts/sensors/range_sensor.h"
#include "world/world.h"

namespace pilotage {
namespace {

struct ScanOptions {
  std::string scenario;
  std::vector<std::string> overrides;
  std::vector<double> pose;
  std::string stage;
  int64_t seed = 0;
};

void scan(const CLI::App& command, const ScanOptions& options) {
  const Deployment deployment = Deployment::find("idle", options.scenario, options.overrides);
  World world;
  world.reset(deployment.scenario.stage(options.stage), episodeSeed(EpisodeUse::Test, options.seed, 0));
  const RangeSensor* found = firstRangeSensor(world.stage().vehicle(0).sensors);
  if (found == nullptr) throw InputError("the first vehicle has no range sensor");
  const RangeSensor& sensor = *found;
  if (!world.state().episode->terrain->open({options.pose[0], options.pose[1]})) {
    fmt::print(stderr, "warning: this pose is inside something solid, or off the floor\n");
  }
  std::vector<double> angles;
  std::vector<double> ranges;
  std::string text = "angle (rad)  range (m)";
  std::vector<float> measured;
  sensor.scan(world.state(), 0, {{options.pose[0], options.pose[1]}, options.pose[2]}, measured);
  for (const float range : measured) {
    angles.push_back(sensor.fan().angle(static_cast<int>(angles.size())));
    ranges.push_back(range < static_cast<float>(sensor.fan().reach()) ? range : sensor.fan().reach());
    text += fmt::format("\n{:11.4f}{:11.4f}", angles.back(), range);
  }
  printResult(command, {{"angles", angles}, {"ranges", ranges}, {"max_range", sensor.fan().reach()}}, text);
}

}  // namespace

void addScanCommand(CLI::App& app) {
  CLI::App* command =
      addCommand(app, "scan", "Read the first vehicle's first range sensor, without noise or grouping");
  const auto options = std::make_shared<ScanOptions>();
  command->add_option("SCENARIO", options->scenario, "A file, or a shipped scenario's name")->required();
  addNumbers(*command, "--pose", options->pose, 3, "Of the sensor, in metres and radians")
      ->type_name("X,Y,YAW")
      ->required();
  command->add_option("--stage", options->stage, "The test stage by default")->type_name("NAME");
  addCount(*command, "--seed", options->seed, 0, 2147483647,
           "Obstacles stand as in the first episode of `eval --seed N`");
  addOverrides(*command, options->overrides);
  command->callback([=] { scan(*command, *options); });
}

}  // namespace pilotage
