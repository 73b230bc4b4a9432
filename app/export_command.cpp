#include <fmt/format.h>
#include <fmt/ranges.h>

#include "command.h"
#include "formats/onnx_export.h"
#include "outputs.h"
#include "train/subject.h"

namespace pilotage {
namespace {

struct ExportOptions {
  std::string policy;
  std::string out;
  std::string trace;
  int64_t episodes = 1;
};

/// Test episodes as the model's rows, with numbers that read back exactly.
std::string traceOf(const Subject& subject, int episodes) {
  const auto& stage = subject.scenario.stage();
  const Spaces& spaces = stage->spaces;
  const size_t vehicles = vehiclesPerRow(*subject.policy);
  const size_t inputs = vehicles * spaces.observationSize();
  const size_t outputs = vehicles * spaces.actionSize();
  std::string text = "episode,step,row";
  for (size_t i = 0; i < inputs + outputs; ++i)
    text += i < inputs ? fmt::format(",obs_{}", i) : fmt::format(",action_{}", i - inputs);
  text += "\n";
  const size_t rows = spaces.agents / vehicles;
  std::vector<float> observations(rows * inputs);
  std::vector<float> actions(rows * outputs);
  const std::unique_ptr<Driver> driver = subject.drivers(*stage)();
  World world;
  const World* playing = &world;
  for (int episode = 0; episode < episodes; ++episode) {
    for (world.reset(stage, episodeSeed(EpisodeUse::Test, 0, episode)); !world.ended(); world.step(actions)) {
      world.observe(observations);
      driver->act({&playing, 1}, actions);
      for (size_t i = 0; i < actions.size() && !spaces.discrete(); ++i) {
        const Control& control = spaces.controls[i % spaces.controls.size()];
        actions[i] = std::clamp(actions[i], static_cast<float>(control.low), static_cast<float>(control.high));
      }
      for (size_t row = 0; row < rows; ++row) {
        text += fmt::format("{},{},{},{},{}\n", episode, world.state().steps, row,
                            fmt::join(std::span(observations).subspan(row * inputs, inputs), ","),
                            fmt::join(std::span(actions).subspan(row * outputs, outputs), ","));
      }
    }
  }
  return text;
}

void exportPolicy(const CLI::App& command, const ExportOptions& options) {
  if (fs::path(options.out).extension() != ".onnx") throw InputError("--out: the file's name must end in .onnx");
  Outputs outputs(command);
  findPolicy(options.policy);  // refuses a baseline by naming what can be exported
  const Subject subject = Subject::find(options.policy, {}, {});
  outputs.claim(options.out);
  outputs.claim(options.trace);
  const auto& stage = subject.scenario.stage();
  printProblems(subject.check(stage));
  const double period = stage->task.step;
  writeFile(options.out, exportOnnx(*subject.policy, *stage));
  if (!options.trace.empty()) writeFile(options.trace, traceOf(subject, static_cast<int>(options.episodes)));
  const int inputs = vehiclesPerRow(*subject.policy) * subject.policy->spaces.observationSize();
  printResult(command, {{"file", options.out}, {"inputs", inputs}, {"recurrent", subject.policy->cell.has_value()}},
              fmt::format("Wrote {}. Give it {} raw values every {} s; its metadata names them.", options.out,
                          inputs, period));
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
