#include "train/demonstration.h"

#include "base/json.h"
#include "drive/episode_stepper.h"

namespace pilotage {
namespace {

constexpr int kDemonstrationsFormat = 1;
constexpr uintmax_t kMostBytes = 64 << 20;
constexpr size_t kMostRecordedValues = 2'500'000;  // so that the file stays within that

bool isHeldOut(uint64_t seed) {
  return seed < episodeSeed(EpisodeUse::Training, 0, 0);
}

Demonstration demonstrationTo(const WorldState& last, std::vector<std::vector<float>> actions) {
  const Stage& stage = *last.episode->stage;
  const Outcome& outcome = stage.task.outcomes[last.outcome];
  return {stage.name, last.episode->seed, choicesIn(stage), std::move(actions), outcome.name, outcome.success};
}

}  // namespace

Demonstration Demonstration::of(const Recording& recording) {
  const WorldState& last = recording.frame(recording.length()).state;
  if (last.outcome < 0) throw InputError("the episode has not ended yet");
  if (isHeldOut(last.episode->seed)) throw InputError("this episode tests policies, so none may learn from it");
  std::vector<std::vector<float>> actions;
  for (int step = 0; step < recording.length(); ++step) {
    if (recording.frame(step).changed)
      throw InputError("the world was changed during this episode, so a run could not play it again");
    actions.push_back(recording.frame(step).actions);
  }
  return demonstrationTo(last, std::move(actions));
}

std::vector<std::string> choicesIn(const Stage& stage) {
  std::vector<std::string> names;
  for (const AgentGroup& group : stage.learningGroups()) {
    std::ranges::transform(group.spaces.actions, std::back_inserter(names), &NamedAction::name);
    if (!group.spaces.discrete())
      std::ranges::transform(group.spaces.controls, std::back_inserter(names), &Control::name);
  }
  return names;
}

Demonstrations demonstrate(const std::shared_ptr<const Stage>& stage, const SharedDriver& driver, uint32_t seed,
                           int count, Workers& workers) {
  Demonstrations all(count);
  workers.run(count, [&](int index) {
    EpisodeStepper stepper(1, {});
    World start;
    start.reset(stage, Demonstration::seedOf(seed, index));
    std::vector<std::vector<float>> actions;
    for (stepper.resume(0, start.state()); stepper.running(0); stepper.step()) {
      stepper.decide(*driver);
      actions.emplace_back(stepper.actions(0).begin(), stepper.actions(0).end());
    }
    all[index] = demonstrationTo(stepper.world(0).state(), std::move(actions));
  });
  return all;
}

void checkDemonstrationsName(const fs::path& file) {
  if (!namesDemonstrations(file))
    throw InputError(fmt::format("recorded episodes go into a .json file, not {}", file.string()));
}

Demonstrations readDemonstrations(const fs::path& file) {
  if (const std::string text = readFile(file, kMostBytes); text.find(R"("demonstrations")") == std::string::npos)
    throw InputError(file.string() +
                     " holds no recorded episodes; make some with 'pilotage eval --teach', or in Play");
  return readVersioned(file, kDemonstrationsFormat, [&](const Json& json) {
    Demonstrations all;

    for (const Json& one : json.at("demonstrations")) {
      all.push_back({one.at("stage"), one.at("seed"), one.at("choices"), one.at("actions"), one.at("outcome"),
                     one.at("success")});
      if (isHeldOut(all.back().seed))
        throw InputError(file.string() +
                         " holds an episode that tests or validates policies, and none may learn from that");
    }
    return all;
  });
}

void writeDemonstrations(const fs::path& file, const Demonstrations& demonstrations) {
  Json list = Json::array();
  size_t values = 0;
  for (const Demonstration& one : demonstrations) {
    for (const std::vector<float>& step : one.actions) values += step.size();
    if (values > kMostRecordedValues)
      throw InputError(
          fmt::format("these episodes hold more than the limit of {} actions; record fewer", kMostRecordedValues));
    list.push_back({{"stage", one.stage},
                    {"seed", one.seed},
                    {"choices", one.choices},
                    {"outcome", one.outcome},
                    {"success", one.success},
                    {"actions", one.actions}});
  }
  writeFile(file,
            jsonText({{"format", kDemonstrationsFormat}, {"release", PILOTAGE_VERSION}, {"demonstrations", list}}) +
                "\n");
}

}  // namespace pilotage
