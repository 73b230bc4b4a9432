#include "learn/actor.h"
#include "learn/torch/trained_network.h"
#include "support/suite.h"

namespace pilotage {

class NetworkTest : public QObject {
  Q_OBJECT

  static Tensor noise(Random& random, at::IntArrayRef shape) {
    Tensor tensor = at::empty(shape);
    for (float& value : floatsOf(tensor)) value = random.normal();
    return tensor;
  }

  static double relativeGap(const Tensor& a, const Tensor& b) {
    return ((a - b).norm() / (b.norm() + 1e-12)).item<double>();
  }

  static NetworkSpec randomSpec(Random& random) {
    std::vector<LayerSpec> layers(1 + random.below(4));
    for (LayerSpec& layer : layers)
      layer = {3 + random.below(90), static_cast<Activation>(random.below(3)), random.chance(0.3)};
    layers.back() = {1 + random.below(7)};
    layers[random.below(static_cast<int>(layers.size()))].joined = 1 + random.below(5);
    return {1 + random.below(50), layers};
  }

 private Q_SLOTS:
  void fusedValuesAndGradientsMatchPlainLibTorch() {
    Random random(3);
    Workers workers(2);
    for (int trial = 0; trial < 60; ++trial) {
      const int groups = 1 + random.below(3);
      const int rows = std::array{1, 7, 100, 300}[trial % 4];
      const Network network(randomSpec(random), {random.chance(0.5) ? groups : 1, 1 + random.below(2)}, random,
                            workers);
      for (float& value : network.values()) value += 0.05F * random.normal();
      const Tensor input = noise(random, {groups, rows, network.spec().inputs()}).requires_grad_();
      const Tensor joined = noise(random, {groups, rows, network.spec().joined()}).requires_grad_();
      const Tensor fused = network(input, joined);
      const Tensor plain = network.plain(input, joined);
      QVERIFY(fused.sizes() == plain.sizes());
      VERIFY_NEAR(relativeGap(fused, plain), 0, 1e-5);

      const Tensor weights = noise(random, plain.sizes());
      const auto actual = torch::autograd::grad({(fused * weights).sum()}, {network.parameters(), input, joined});
      const auto expected = torch::autograd::grad({(plain * weights).sum()}, {network.parameters(), input, joined});
      for (size_t i = 0; i < 3; ++i) VERIFY_NEAR(relativeGap(actual[i], expected[i]), 0, 1e-4);
      const Tensor throughFrozen =
          torch::autograd::grad({(network.frozen(input.detach(), joined) * weights).sum()}, {joined})[0];
      VERIFY_NEAR(relativeGap(throughFrozen, expected[2]), 0, 1e-4);
    }
  }

  void adamFollowsThePapersFormula() {
    std::vector<float> parameter{1};
    Adam adam(parameter, 0);
    double expected = 1;
    double mean = 0;
    double square = 0;
    int step = 0;
    for (const float gradient : {0.5F, -2.0F, 0.0F, 3.0F}) {
      adam.step({&gradient, 1}, 0.1);
      mean = 0.9 * mean + 0.1 * gradient;
      square = 0.999 * square + 0.001 * gradient * gradient;
      ++step;
      expected -= 0.1 * mean / (1 - std::pow(0.9, step)) / (std::sqrt(square / (1 - std::pow(0.999, step))) + 1e-8);
      VERIFY_NEAR(parameter[0], expected, 1e-5);
    }
  }

  void aWorldsActionDoesNotDependOnItsNeighbours() {
    Random random(4);
    Policy policy{{1, 1, {{"s", 40}}, {{"a"}, {"b"}}, {}},
                  TeamControl::Shared,
                  Head::Squashed,
                  {40, {{100, Activation::Relu}, {2}}},
                  {}};
    policy.parameters = policy.network.initialParameters(random, 1);
    Actor actor(std::make_shared<Policy>(policy));
    const Tensor observations = noise(random, {16, 40});
    std::vector<float> together(32);
    std::vector<float> alone(2);
    actor.act(floatsOf(observations), together);
    for (int world = 0; world < 16; ++world) {
      actor.act(floatsOf(observations[world]), alone);
      QVERIFY(alone[0] == together[2 * world] && alone[1] == together[2 * world + 1]);
    }
  }

  void inputsAreScaledAndMirroredAsDeclared() {
    const InputScaler scaler({1,
                              1,
                              {{"near", 2, "m", 0, 60, Scaling::Nearness, Mirror::Reversed},
                               {"log", 2, "m", 0, 10, Scaling::Log, Mirror::Same},
                               {"side", 1, "", -1, 3, Scaling::Linear, Mirror::Negated}},
                              {},
                              {}});
    std::array<float, 5> scaled{};
    std::array<float, 5> mirrored{};
    scaler.scale(std::vector<float>{15, 60, 0, 1, 1}, scaled.data());
    scaler.mirror(scaled.data(), mirrored.data());
    for (int i = 0; i < 5; ++i) VERIFY_NEAR(scaled[i], (std::array{0.75, 0.0, -1.0, 0.0, 0.0}[i]), 1e-6);
    for (int i = 0; i < 5; ++i) VERIFY_NEAR(mirrored[i], (std::array{0.0, 0.75, -1.0, 0.0, -1.0}[i]), 1e-6);
  }
};

PILOTAGE_SUITE(NetworkTest)

}  // namespace pilotage

#include "network_test.moc"
