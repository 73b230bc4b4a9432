#include "learn/sampler.h"

#include "support/suite.h"

namespace pilotage {

class SamplerTest : public QObject {
  Q_OBJECT

  struct Drawn {
    std::map<int64_t, double> shares;
    std::map<int64_t, float> weights;
  };

  static Drawn drawMany(Sampler& sampler, int64_t first, int64_t end, size_t fromPlace = 0, size_t toPlace = 100) {
    constexpr int kBatches = 3000;
    Random random(12);
    Drawn drawn;
    std::vector<int64_t> ids(100);
    std::vector<float> weights(100);
    for (int batch = 0; batch < kBatches; ++batch) {
      sampler.draw(first, end, random, ids, weights);
      for (size_t i = fromPlace; i < toPlace; ++i) {
        drawn.shares[ids[i]] += 1.0 / kBatches / static_cast<double>(toPlace - fromPlace);
        drawn.weights[ids[i]] = weights[i];
      }
    }
    return drawn;
  }

  /// Whether ids came up in proportion to `mass`, and no others did.
  static bool follows(const Drawn& drawn, std::map<int64_t, double> mass) {
    double total = 0;
    for (const auto& [id, value] : mass) total += value;
    for (const auto& [id, share] : drawn.shares) mass.try_emplace(id, 0);
    return std::ranges::all_of(mass, [&](const auto& entry) {
      const double expected = entry.second / total;
      const double found = drawn.shares.contains(entry.first) ? drawn.shares.at(entry.first) : 0;
      return std::abs(found - expected) <= 5 * std::sqrt(expected / 75'000);
    });
  }

  static ReplaySettings recent(ReplayKind kind, bool ageInSteps) {
    return {.kind = kind, .recent = {0.9, ageInSteps, 0.4, 1.6, 6, 0.25, 0.2, true, false}};
  }

 private Q_SLOTS:
  void uniformIsUniform() {
    std::map<int64_t, double> mass;
    for (int id = 30; id < 60; ++id) mass[id] = 1;
    QVERIFY(follows(drawMany(*Sampler::make({}, 64), 30, 60), mass));
  }

  void recentFollowsItsFormula() {
    for (const bool ageInSteps : {false, true}) {
      // So many that the decay's powers would overflow a double.
      constexpr int kCount = 40'000;
      const auto sampler = Sampler::make(recent(ReplayKind::Recent, ageInSteps), 64);
      for (int id = 0; id < kCount; ++id) sampler->add({.endsEpisode = id % 3 == 2});
      std::map<int64_t, double> mass;
      double total = 0;
      for (int id = kCount - 50; id < kCount - 3; ++id)
        total += mass[id] = std::pow(0.9, ageInSteps ? kCount - id : kCount / 3 - id / 3);
      const Drawn drawn = drawMany(*sampler, kCount - 50, kCount - 3);
      QVERIFY(follows(drawn, mass));
      for (const auto& [id, weight] : drawn.weights) {
        const double expected = std::pow(1 / (47 * mass[id] / total), 0.4);
        VERIFY_NEAR(weight, expected > 1 / 1.6 && expected < 1.6 ? expected : 0, 1e-5);
      }
    }
  }

  void theSecondPoolHoldsTheLatestStepsThatItAdmits() {
    for (const bool emergencies : {false, true}) {
      ReplaySettings settings = recent(ReplayKind::RecentDual, true);
      settings.recent.admitsEmergencies = emergencies;
      const auto sampler = Sampler::make(settings, 64);
      for (int id = 0; id < 500; ++id) sampler->add({.agrees = id % 5 == 0, .emergency = id == 491});
      std::map<int64_t, double> chosen;
      std::map<int64_t, double> all;
      for (int id = 499; id >= 450; --id) {
        all[id] = std::pow(0.9, 500 - id);
        if ((id % 5 == 0 || (emergencies && id == 491)) && chosen.size() < 6) chosen[id] = all[id];
      }
      QVERIFY(follows(drawMany(*sampler, 450, 500, 0, 25), chosen));
      QVERIFY(follows(drawMany(*sampler, 450, 500, 25, 100), all));
    }
  }

  void prioritisedFollowsTheErrors() {
    const auto sampler = Sampler::make({.kind = ReplayKind::Prioritised, .priority = {0.6, 0.4}}, 32);
    drawMany(*sampler, 0, 20);
    drawMany(*sampler, 15, 45);
    std::map<int64_t, double> mass;
    for (int64_t id = 15; id < 45; ++id) {
      const auto error = static_cast<float>(1 + id % 7);
      sampler->feedBack({&id, 1}, {&error, 1});
      if (id >= 18) mass[id] = std::pow(error, 0.6);
    }
    mass[45] = std::pow(7, 0.6);  // a new one gets the highest so far
    const Drawn drawn = drawMany(*sampler, 18, 46);
    QVERIFY(follows(drawn, mass));
    VERIFY_NEAR(drawn.weights.at(27), std::pow(7, -0.6 * 0.4), 1e-3);
  }
};

PILOTAGE_SUITE(SamplerTest)

}  // namespace pilotage

#include "sampler_test.moc"
