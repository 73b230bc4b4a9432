#include "drive/episode_stepper.h"

#include "world/other_starts.h"

namespace pilotage {

EpisodeSource episodeSeries(std::shared_ptr<const Stage> stage, EpisodeUse use, uint32_t series, uint32_t count) {
  return [=, stage = std::move(stage), next = 0U](size_t /*lane*/) mutable -> std::optional<EpisodeChoice> {
    if (next == count) return std::nullopt;
    return EpisodeChoice{stage, episodeSeed(use, series, next++)};
  };
}

EpisodeStepper::EpisodeStepper(size_t lanes, EpisodeSource source, EpisodeObserver observer)
    : source_(std::move(source)), observer_(std::move(observer)), lanes_(lanes) {}

void EpisodeStepper::begin(size_t lane) {
  Lane& own = lanes_[lane];
  own.running = false;
  const std::optional<EpisodeChoice> next = source_ ? source_(lane) : std::nullopt;
  if (!next) return;
  own.world.reset(next->stage, next->seed);
  if (next->nearer) {
    Random random(next->seed, 6);
    own.world.restartAt(drawNearerStarts(own.world.state(), *next->nearer, random));
  }
  own.actions.resize(own.world.stage().actionValues());
  own.running = true;
  if (observer_.began) observer_.began(lane, own.world);
}

void EpisodeStepper::beginAll() {
  for (size_t lane = 0; lane < lanes_.size(); ++lane) begin(lane);
}

void EpisodeStepper::resume(size_t lane, WorldState state) {
  Lane& own = lanes_[lane];
  own.world.restore(std::move(state));
  own.actions.resize(own.world.stage().actionValues());
  own.running = !own.world.ended();
}

void EpisodeStepper::decide(const Driver& driver, std::span<Readout> readouts) {
  const auto first = std::ranges::find_if(lanes_, &Lane::running);
  if (first == lanes_.end()) return;
  std::vector<Turn> turns;
  for (int index = 0; index < first->world.stage().learningGroupCount; ++index) {
    turns.clear();
    for (Lane& lane : lanes_) {
      if (!lane.running) continue;
      const AgentGroup& group = lane.world.stage().groups[index];
      turns.push_back({&lane.world, std::span(lane.actions).subspan(group.firstAction, group.actionValues())});
    }
    const std::vector<int>& agents = first->world.stage().groups[index].agents;
    std::vector<Readout> ofMembers(readouts.empty() ? 0 : agents.size());
    turns[0].readouts = ofMembers;
    for (size_t done = 0; done < turns.size(); done += Driver::kMostTurns)
      driver.act(index, std::span(turns).subspan(done, std::min(Driver::kMostTurns, turns.size() - done)));
    for (size_t member = 0; member < ofMembers.size(); ++member)
      readouts[agents[member]] = std::move(ofMembers[member]);
  }
}

void EpisodeStepper::stepLane(size_t lane) {
  Lane& own = lanes_[lane];
  if (!own.running) return;
  if (observer_.decided) observer_.decided(lane, own.world);
  try {
    own.world.step(own.actions);
  } catch (const std::runtime_error&) {
    if (!cutting_) throw;  // a fault of an episode must not keep it from being replaced
  }
  if (observer_.stepped) observer_.stepped(lane, own.world);
  if (own.world.ended() || cutting_ || own.world.state().steps >= stepLimit_) begin(lane);
}

void EpisodeStepper::step(Workers& workers, const std::function<void()>& meanwhile) {
  constexpr size_t kLanesPerTask = 8;
  const auto stepSome = [&](int task) {
    const size_t first = task * kLanesPerTask;
    for (size_t lane = first; lane < std::min(first + kLanesPerTask, lanes_.size()); ++lane) stepLane(lane);
  };
  const auto tasks = static_cast<int>((lanes_.size() + kLanesPerTask - 1) / kLanesPerTask);
  meanwhile ? workers.runBeside(tasks, stepSome, meanwhile) : workers.run(tasks, stepSome);
  cutting_ = false;
}

void EpisodeStepper::step() {
  for (size_t lane = 0; lane < lanes_.size(); ++lane) stepLane(lane);
  cutting_ = false;
}

void EpisodeStepper::playAll(const Driver& driver) {
  for (beginAll(); anyRunning(); step()) decide(driver);
}

}  // namespace pilotage
