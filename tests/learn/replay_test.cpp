#include "learn/replay.h"

#include "support/suite.h"

namespace pilotage {

class ReplayTest : public QObject {
  Q_OBJECT

  /// A step as a plain replay would keep it: with both its stacks.
  struct Kept {
    std::vector<float> before;
    std::vector<float> after;
    float action;
    float reward;
    Status status;
  };

 private Q_SLOTS:
  void samplesEqualThoseOfAPlainReplay() {
    constexpr int kWorlds = 3;
    constexpr int kSteps = 4;
    LearnerSettings settings{.worlds = kWorlds, .discount = 0.5};
    settings.replay = {.capacity = 90, .nStep = kSteps};
    Replay replay({1, 3, {{"value"}}, {{"push"}}, {}}, settings);
    Random random(5);
    std::vector<Kept> kept;
    StepBatch step{std::vector<float>(9), std::vector<float>(9), std::vector<float>(3), std::vector<Status>(3),
                   std::vector<uint8_t>(3)};
    for (int round = 0; round < 200; ++round) {
      const std::vector<float> before = step.observations;
      const std::vector<float> actions{random.normal(), random.normal(), random.normal()};
      for (int w = 0; w < kWorlds; ++w) {
        const std::vector<float> after{before[3 * w + 1], before[3 * w + 2], random.normal()};
        step.rewards[w] = random.normal();
        step.status[w] = random.chance(0.75)  ? Status::Running
                         : random.chance(0.5) ? Status::Terminated
                                              : Status::Truncated;
        step.ended[w] = step.status[w] == Status::Running ? 0 : 1;
        std::ranges::copy(after, &step.lastObservations[3 * w]);
        std::ranges::copy(step.ended[w] != 0 ? std::vector(3, random.normal()) : after, &step.observations[3 * w]);
        kept.push_back({{&before[3 * w], &before[3 * w] + 3}, after, actions[w], step.rewards[w], step.status[w]});
      }
      replay.record(before, actions, step);

      for (int64_t id = replay.first(); id < replay.end(); ++id) {
        std::vector<float> observation(3);
        std::vector<float> next(3);
        std::array<float, 5> one{};
        replay.gather(id, false, 0,
                      {1, observation.data(), &one[0], &one[1], &one[2], next.data(), &one[3], &one[4]});
        double sum = 0;
        int taken = 0;
        const Kept* last = nullptr;
        for (; taken < kSteps && (last == nullptr || last->status == Status::Running); ++taken) {
          last = &kept[id + taken * kWorlds];
          sum += std::pow(0.5, taken) * last->reward;
        }
        QCOMPARE(observation, kept[id].before);
        QCOMPARE(one[0], kept[id].action);
        VERIFY_NEAR(one[1], sum, 1e-5);
        VERIFY_NEAR(one[2], last->status == Status::Terminated ? 0 : std::pow(0.5, taken), 0);
        if (last->status != Status::Terminated) QCOMPARE(next, last->after);
      }
    }
    QCOMPARE(replay.end() - replay.first(), 90 - (kSteps + 2) * kWorlds);
  }
};

PILOTAGE_SUITE(ReplayTest)

}  // namespace pilotage

#include "replay_test.moc"
