#include <fmt/format.h>

#include "commands/command.h"
#include "commands/outputs.h"
#include "drive/recording.h"
#include "judge/deployment.h"
#include "widgets/play/recorder.h"
#include "window/stop_signals.h"
#include "window/studio.h"

namespace pilotage {
namespace {

struct RecordOptions {
  std::string policy;
  std::string scenario;
  std::vector<std::string> overrides;
  std::string stage;
  std::string out;
  uint64_t seed = 0;
};

void recordEpisode(const CLI::App& command, const RecordOptions& options) {
  Outputs outputs(command);
  const Deployment deployment = Deployment::find(options.policy, options.scenario, options.overrides);
  outputs.claim(options.out);
  const auto& stage = deployment.scenario.stage(options.stage);
  printProblems(deployment.check(stage));
  Recording recording(stage, options.seed, deployment.driver(*stage));
  recording.playTo(Recording::kLongest);
  if (recording.frame(recording.length()).state.outcome < 0) {
    throw InputError(
        fmt::format("the episode is longer than the limit of {} steps; lower task.max_steps", Recording::kLongest));
  }
  catchStopSignals();
  withoutDisplay(
      [&] { record(recording, QString::fromStdString(options.out), [](double) { return !stopRequested(); }); });
  const EpisodeResult result = recording.result();
  printResult(command,
              {{"file", options.out},
               {"outcome", result.outcome().name},
               {"steps", result.steps},
               {"return", result.episodeReturn}},
              fmt::format("Wrote {}: {} after {} steps, with a return of {:.7g}.", options.out,
                          result.outcome().name, result.steps, result.episodeReturn));
}

}  // namespace

void addRecordCommand(CLI::App& app) {
  CLI::App* command =
      addCommand(app, "record", "Save an episode as .mp4 or .gif, or its tracks as .png, .svg or .csv");
  const auto options = std::make_shared<RecordOptions>();
  command->add_option("POLICY", options->policy, "A run folder, a policy file, a study's name, or a baseline")
      ->required();
  command->add_option("--out", options->out, "Its ending chooses the format")->type_name("FILE")->required();
  command->add_option("--scenario", options->scenario, "The policy's own by default")->type_name("SCENARIO");
  command->add_option("--stage", options->stage, "The test stage by default")->type_name("NAME");
  command->add_option("--seed", options->seed, "The episode, as in the `seed` column of eval --out")
      ->check(CLI::NonNegativeNumber);
  addOverrides(*command, options->overrides);
  Outputs::declare(*command);
  command->callback([=] { recordEpisode(*command, *options); });
}

}  // namespace pilotage
