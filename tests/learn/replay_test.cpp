#include "learn/replay.h"

#include "random_steps.h"
#include "support/suite.h"

namespace pilotage {

class ReplayTest : public QObject {
  Q_OBJECT

  static constexpr int kWorlds = 3;
  static constexpr int kStack = 3;
  static constexpr int kSteps = 4;
  static constexpr int kFrame = 5;

  /// A vehicle's step as a plain replay would keep it: raw, and with both its stacks.
  struct Kept {
    std::vector<float> before;
    std::vector<float> after;
    std::vector<float> action;
    float reward;
    Status status;
  };
  using Team = std::vector<Kept>;

  /// One transition of every group.
  struct Sample {
    explicit Sample(const TeamShape& shape, int samples = 1)
        : observations(samples * shape.groups * shape.inputs),
          actions(samples * shape.groups * shape.actions),
          returns(samples * shape.groups),
          discounts(returns),
          next(observations),
          present(returns),
          nextPresent(returns),
          arrays{samples,          observations.data(), actions.data(), returns.data(),
                 discounts.data(), next.data(),         present.data(), nextPresent.data()} {}

    std::vector<float> observations;
    std::vector<float> actions;
    std::vector<float> returns;
    std::vector<float> discounts;
    std::vector<float> next;
    std::vector<float> present;
    std::vector<float> nextPresent;
    SampleArrays arrays;
  };

  static Spaces spacesOf(int agents, bool discrete) {
    Spaces spaces{agents,
                  kStack,
                  {{"fan", 3, "", 0, 4, Scaling::Linear, Mirror::Reversed},
                   {"side", 1, "", -1, 3, Scaling::Linear, Mirror::Negated},
                   {"ahead", 1, "", -2, 2, Scaling::Linear, Mirror::Same}},
                  {{"turn", "", -1, 1, Mirror::Negated}, {"push", "", -1, 1, Mirror::Same}}};
    if (discrete) spaces.actions = {{"right", {-1, 1}}, {"stop", {0, 0}}, {"left", {1, 1}}};
    return spaces;
  }

  static std::vector<float> scaled(const std::vector<float>& raw, bool mirrored) {
    std::vector<float> inputs;
    for (size_t first = 0; first < raw.size(); first += kFrame) {
      const float* frame = &raw[first];
      for (int beam = 0; beam < 3; ++beam) inputs.push_back(frame[mirrored ? 2 - beam : beam] / 2 - 1);
      inputs.push_back(((mirrored ? -frame[3] : frame[3]) - 1) / 2);
      inputs.push_back(frame[4] / 2);
    }
    return inputs;
  }

  static bool near(std::span<const float> actual, size_t place, const std::vector<float>& expected) {
    return std::ranges::equal(actual.subspan(place * expected.size(), expected.size()), expected,
                              [](float a, float b) { return std::abs(a - b) < 1e-5; });
  }

  static bool goesOn(const Kept& step) {
    return step.status == Status::Running || step.status == Status::Truncated;
  }

  /// `steps` are those from the sampled one on, of which there are at most n, all in one episode.
  static void verify(const Sample& sample, const TeamShape& shape, const std::vector<Team>& steps, bool mirrored) {
    for (int group = 0; group < shape.groups; ++group) {
      const auto membersIn = [&](const Team& team) {
        return std::span(team).subspan(group * shape.members, shape.members);
      };
      double sum = 0;
      for (size_t age = 0; age < steps.size(); ++age) {
        for (const Kept& member : membersIn(steps[age])) sum += std::pow(0.5, age) * member.reward / shape.members;
      }
      const bool continues = std::ranges::any_of(membersIn(steps.back()), goesOn);
      const bool absent = std::ranges::count(membersIn(steps[0]), Status::Absent, &Kept::status) == shape.members;
      VERIFY_NEAR(sample.returns[group], sum, 1e-5);
      VERIFY_NEAR(sample.discounts[group], continues ? std::pow(0.5, steps.size()) : 0, 0);
      QCOMPARE(sample.present[group], absent ? 0 : 1);
      QCOMPARE(sample.nextPresent[group], continues ? 1 : 0);
      for (int agent = group * shape.members; agent < (group + 1) * shape.members; ++agent) {
        std::vector<float> action = steps[0][agent].action;
        if (mirrored) action[0] = action.size() == 1 ? 2 - action[0] : -action[0];
        QVERIFY(near(sample.actions, agent, action));
        QVERIFY(near(sample.observations, agent, scaled(steps[0][agent].before, mirrored)));
        QVERIFY(!continues || near(sample.next, agent, scaled(steps.back()[agent].after, mirrored)));
      }
    }
  }

  /// Records one more round. `kept` is by id.
  static void record(Replay& replay, const Spaces& spaces, RandomSteps& worlds, std::vector<Team>& kept) {
    Random random(kept.size());
    std::vector<float> actions(size_t{kWorlds} * spaces.agents * spaces.actionSize());
    for (float& action : actions)
      action = spaces.discrete() ? static_cast<float>(random.below(3)) : random.normal();
    const std::vector<float> before = worlds.batch().observations;
    worlds.advance();
    replay.record(scaled(before, false), actions, worlds.batch());
    for (int row = 0; row < kWorlds * spaces.agents; ++row) {
      const auto own = [&](const std::vector<float>& all, int size) {
        return std::vector(all.begin() + row * size, all.begin() + (row + 1) * size);
      };
      if (row % spaces.agents == 0) kept.emplace_back();
      kept.back().push_back({own(before, kStack * kFrame), own(worlds.next(), kStack * kFrame),
                             own(actions, spaces.actionSize()), worlds.batch().rewards[row],
                             worlds.batch().status[row]});
    }
  }

  static LearnerSettings settingsFor(TeamControl team) {
    return {.worlds = kWorlds, .discount = 0.5, .team = team, .replay = {.capacity = 60, .nStep = kSteps}};
  }

 private Q_SLOTS:
  void samplesEqualThoseOfAPlainReplay() {
    using enum TeamControl;
    for (const auto& [agents, team, discrete] : {std::tuple{1, Shared, false},
                                                 {1, Shared, true},
                                                 {3, Shared, false},
                                                 {2, Each, true},
                                                 {3, Joint, false}}) {
      const Spaces spaces = spacesOf(agents, discrete);
      const TeamShape shape(spaces, team);
      Replay replay(spaces, settingsFor(team));
      RandomSteps worlds(spaces, kWorlds, agents);
      std::vector<Team> kept;
      for (int round = 0; round < 90; ++round) {
        record(replay, spaces, worlds, kept);
        for (int64_t id = replay.first(); id < replay.end() && !QTest::currentTestFailed(); ++id) {
          std::vector<Team> steps{kept[id]};
          while (steps.size() < kSteps && std::ranges::count(steps.back(), Status::Running, &Kept::status) > 0)
            steps.push_back(kept[id + steps.size() * kWorlds]);
          Sample sample(shape);
          replay.gather(id, round % 2 == 1, 0, sample.arrays);
          verify(sample, shape, steps, round % 2 == 1);
        }
      }
      QCOMPARE(replay.end() - replay.first(), 60 - (kSteps + kStack - 1) * kWorlds);
    }
  }

  void aMirroredBatchReflectsEverySecondSampleOfEveryVehicle() {
    const Spaces spaces = spacesOf(2, false);
    Replay replay(spaces, settingsFor(TeamControl::Shared));
    RandomSteps worlds(spaces, kWorlds, 0);
    std::vector<Team> kept;
    for (int round = 0; round < 12; ++round) record(replay, spaces, worlds, kept);
    const std::vector<int64_t> ids{7, 7, 3, 20, 11, 0, 5, 9};
    for (const bool mirror : {false, true}) {
      Sample batch({spaces, TeamControl::Shared}, 8);
      replay.gather(ids, 0, 3, mirror, batch.arrays);
      replay.gather(ids, 3, 8, mirror, batch.arrays);
      for (size_t place = 0; place < 16; ++place)
        QVERIFY(near(batch.observations, place,
                     scaled(kept[ids[place % 8]][place / 8].before, mirror && place % 2 == 1)));
    }
  }

  void retiredStepsAreNotSampled() {
    const Spaces spaces = spacesOf(1, false);
    Replay replay(spaces, settingsFor(TeamControl::Shared));
    RandomSteps worlds(spaces, kWorlds, 0);
    std::vector<Team> kept;
    for (int round = 0; round < 15; ++round) {
      if (round == 8) replay.retire();
      record(replay, spaces, worlds, kept);
    }
    QCOMPARE(replay.first(), 8 * kWorlds);
  }
};

PILOTAGE_SUITE(ReplayTest)

}  // namespace pilotage

#include "replay_test.moc"
