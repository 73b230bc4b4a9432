#include <fmt/format.h>
#include <fmt/ranges.h>

#include "commands/command.h"
#include "commands/outputs.h"
#include "drive/episode_stepper.h"
#include "drive/pilot.h"
#include "formats/onnx_export.h"
#include "judge/deployment.h"

namespace pilotage {
namespace {

struct ExportOptions {
  std::string policy;
  std::string out;
  std::string trace;
  int64_t episodes = 1;
};

/// Test episodes as one group's model has its rows, with numbers that read back exactly.
std::string traceOf(const Deployment& deployment, int group, uint32_t episodes) {
  const auto& stage = deployment.scenario.stage();
  const AgentGroup& traced = stage->groups[group];
  const Spaces& spaces = traced.spaces;
  const size_t vehicles = vehiclesPerRow(*deployment.policies[group]);
  const size_t inputs = vehicles * spaces.observationSize();
  const size_t outputs = vehicles * spaces.actionSize();
  std::string text = "episode,step,row";
  for (size_t i = 0; i < inputs + outputs; ++i)
    text += i < inputs ? fmt::format(",obs_{}", i) : fmt::format(",action_{}", i - inputs);
  text += "\n";

  int episode = -1;
  std::vector<float> observations(traced.observationValues());
  std::vector<float> actions(traced.actionValues());
  const auto addRows = [&](const World& world, std::span<const float> all) {
    world.observe(group, observations);
    for (size_t i = 0; i < actions.size(); ++i) {
      const int control = static_cast<int>(i % spaces.actionSize());
      const auto action = all.subspan(traced.firstAction + i - control);
      actions[i] = spaces.discrete() ? action[0] : static_cast<float>(spaces.controlOf(action, control));
    }
    for (size_t row = 0; row < spaces.agents / vehicles; ++row) {
      text += fmt::format("{},{},{},{},{}\n", episode, world.state().steps, row,
                          fmt::join(std::span(observations).subspan(row * inputs, inputs), ","),
                          fmt::join(std::span(actions).subspan(row * outputs, outputs), ","));
    }
  };
  EpisodeStepper stepper(
      1, episodeSeries(stage, EpisodeUse::Test, 0, episodes),
      {.began = [&](size_t /*lane*/, const World& /*world*/) { ++episode; },
       .decided = [&](size_t lane, const World& world) { addRows(world, stepper.actions(lane)); }});
  stepper.playAll(*deployment.driver(*stage));
  return text;
}

/// Where several kinds learn, each gets a file with its name before the ending.
fs::path fileOfGroup(fs::path file, const Stage& stage, int group) {
  if (file.empty() || stage.learningGroupCount == 1) return file;
  std::string kind = stage.groups[group].name;
  std::ranges::replace(kind, '/', '-');
  return file.replace_filename(file.stem().string() + "-" + kind + file.extension().string());
}

void warnOfWhatNoRobotKnows(const Deployment& deployment, int group) {
  const auto& stage = deployment.scenario.stage();
  if (deployment.policies[group]->shape().members > 1) return;
  const std::string warning =
      Pilot(deployment.policies, stage, stage->groups[group].agents[0]).describeSimulatorOnly();
  if (!warning.empty()) fmt::print(stderr, "warning: {}\n", warning);
}

void exportPolicy(const CLI::App& command, const ExportOptions& options) {
  if (fs::path(options.out).extension() != ".onnx") throw InputError("--out: the file's name must end in .onnx");
  Outputs outputs(command);
  PolicyFile::find(options.policy);  // refuses a baseline by naming what can be exported
  const Deployment deployment = Deployment::find(options.policy, {}, {});
  const Stage& stage = *deployment.scenario.stage();
  for (int group = 0; group < stage.learningGroupCount; ++group) {
    for (const std::string& file : {options.out, options.trace}) outputs.claim(fileOfGroup(file, stage, group));
  }
  printProblems(deployment.check(deployment.scenario.stage()));

  Json models = Json::array();
  std::vector<std::string> lines;
  for (int group = 0; group < stage.learningGroupCount; ++group) {
    const Policy& policy = *deployment.policies[group];
    const std::string file = fileOfGroup(options.out, stage, group);
    warnOfWhatNoRobotKnows(deployment, group);
    writeFile(file, exportOnnx(policy, stage, stage.groups[group]));
    if (!options.trace.empty())
      writeFile(fileOfGroup(options.trace, stage, group),
                traceOf(deployment, group, static_cast<uint32_t>(options.episodes)));
    const int inputs = vehiclesPerRow(policy) * policy.spaces.observationSize();
    models.push_back({{"file", file},
                      {"inputs", inputs},
                      {"recurrent", policy.cell.has_value()},
                      {"kind", stage.groups[group].name}});
    lines.push_back(fmt::format("Wrote {}. Give it {} raw values every {} s; its metadata names them.", file,
                                inputs, stage.task.step));
  }
  Json result = models[0];
  result["models"] = models;
  printResult(command, result, fmt::format("{}", fmt::join(lines, "\n")));
}

}  // namespace

void addExportCommand(CLI::App& app) {
  CLI::App* command = addCommand(app, "export", "Write a policy as an ONNX model, with its scaling inside");
  const auto options = std::make_shared<ExportOptions>();
  command->add_option("POLICY", options->policy, "A run folder, a policy file or a study's name")->required();
  command->add_option("--out", options->out, "The model")->type_name("FILE.onnx")->required();
  command
      ->add_option("--trace", options->trace,
                   "Also write observations and the studio's actions, to check a port against")
      ->type_name("FILE.csv");
  addCount(*command, "--episodes", options->episodes, 1, 1000, "In the trace; 1 by default");
  Outputs::declare(*command);
  command->callback([=] { exportPolicy(*command, *options); });
}

}  // namespace pilotage
