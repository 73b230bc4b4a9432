#include "learn/losses.h"
#include "learn/torch/squashed_gaussian.h"
#include "learn/torch/trained_network.h"
#include "policy/actor.h"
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
                            {&workers});
      for (float& value : network.values()) value += 0.05F * random.normal();
      // By any other name, the CPU takes the path of a GPU.
      const Network ordinary(network.spec(), network.copies(), random, {&workers, "cpu:0"});
      std::ranges::copy(network.values(), ordinary.values().begin());
      const Tensor input = noise(random, {groups, rows, network.spec().inputs()}).requires_grad_();
      const Tensor joined = noise(random, {groups, rows, network.spec().joined()}).requires_grad_();
      const Tensor fused = network(input, joined);
      const Tensor plain = ordinary(input, joined);
      QVERIFY(fused.sizes() == plain.sizes());
      VERIFY_NEAR(relativeGap(fused, plain), 0, 1e-5);

      const Tensor weights = noise(random, plain.sizes());
      const auto actual = torch::autograd::grad({(fused * weights).sum()}, {network.parameters(), input, joined});
      const auto expected =
          torch::autograd::grad({(plain * weights).sum()}, {ordinary.parameters(), input, joined});
      for (size_t i = 0; i < 3; ++i) VERIFY_NEAR(relativeGap(actual[i], expected[i]), 0, 1e-4);
      const Tensor throughFrozen =
          torch::autograd::grad({(network.frozen(input.detach(), joined) * weights).sum()}, {joined})[0];
      VERIFY_NEAR(relativeGap(throughFrozen, expected[2]), 0, 1e-4);
    }
  }

  void productsMatchLibTorchInEitherPrecision() {
    Random random(5);
    for (int trial = 0; trial < 80; ++trial) {
      const auto size = [&] { return random.chance(0.3) ? 1 + random.below(9) : 30 + random.below(70); };
      const Product product{
          static_cast<Precision>(trial % 2), size(), size(), size(), random.chance(0.5), random.chance(0.5)};
      const Tensor a = noise(random, {product.rows, product.depth});
      const Tensor b = noise(random, {product.depth, product.columns});
      const Tensor c = at::empty({product.rows, product.columns});
      multiply(product, floatsOf(product.transposeA ? a.t().contiguous() : a).data(),
               floatsOf(product.transposeB ? b.t().contiguous() : b).data(), nullptr, floatsOf(c).data());
      VERIFY_NEAR(relativeGap(c, a.mm(b)), 0, product.precision == Precision::Bfloat16 ? 4e-3 : 1e-5);
    }
  }

  void lossesHaveTheGradientsThatAutogradFinds() {
    Random random(6);
    const Tensor outputs = noise(random, {40, 5}).requires_grad_();
    const Tensor twins = noise(random, {2, 40}).requires_grad_();
    const Tensor targets = noise(random, {40});
    const Tensor weights = noise(random, {40}).abs();
    const Tensor chosen = at::arange(40).remainder(4);
    const auto gradientOf = [](const Tensor& loss, const Tensor& of) {
      return torch::autograd::grad({loss}, {of})[0];
    };

    const QHead head{4, true};
    const Tensor advantages = outputs.narrow(1, 1, 4);
    const Tensor q =
        (outputs.narrow(1, 0, 1) + advantages - advantages.mean(1, true)).gather(1, chosen.unsqueeze(1));
    const Tensor loss = ((q.squeeze(1) - targets).square() * weights).sum();
    std::vector<float> values(40);
    const Tensor gradient = at::empty({40, 5});
    head.valuesOf(floatsOf(outputs), floatsOf(chosen.to(at::kFloat)), values);
    VERIFY_NEAR(squaredError(values, floatsOf(targets), floatsOf(weights), values), loss.item<float>(), 1e-3);
    head.spread(values, floatsOf(chosen.to(at::kFloat)), floatsOf(gradient));
    VERIFY_NEAR(relativeGap(gradient, gradientOf(loss, outputs)), 0, 1e-5);
    head.best(floatsOf(outputs), values);
    QVERIFY(at::equal(at::tensor(values), advantages.argmax(1).to(at::kFloat)));

    const Tensor lowest = std::get<0>(twins.min(0));
    const Tensor toTwins = at::empty({2, 40});
    softValues(floatsOf(twins), floatsOf(targets), 0.3F, values);
    VERIFY_NEAR(relativeGap(at::tensor(values), lowest - 0.3 * targets), 0, 1e-6);
    raiseLowest(floatsOf(twins), floatsOf(weights), floatsOf(toTwins));
    VERIFY_NEAR(relativeGap(toTwins, gradientOf(-(lowest * weights).sum(), twins)), 0, 1e-6);
    VERIFY_NEAR(relativeGap(gradientOf(squash(twins).square().sum(), twins),
                            gradientOf(twins.tanh().square().sum(), twins)),
                0, 1e-5);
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

  void aLongGradientIsShortenedToTheLimit() {
    std::vector<float> limited{1, 1};
    std::vector<float> free{1, 1};
    Adam withLimit(limited, 5);
    Adam without(free, 0);
    withLimit.step(std::vector<float>{30, 40}, 0.1);
    without.step(std::vector<float>{3, 4}, 0.1);
    for (Adam* adam : {&withLimit, &without}) adam->step(std::vector<float>{-2, 1}, 0.1);
    for (int i = 0; i < 2; ++i) VERIFY_NEAR(limited[i], free[i], 1e-6);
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

  void eachVehicleRunsItsOwnWeights() {
    Policy policy{{2, 1, {{"s"}}, {{"a"}}, {}}, TeamControl::Each, Head::Clipped, {1, {{1}}}, {}};
    const size_t each = policy.network.parameterCount();
    const size_t weight = policy.network.layers()[0].weights;
    policy.parameters.resize(2 * each);
    policy.parameters[weight] = 0.5F;
    policy.parameters[each + weight] = -0.25F;
    std::vector<float> actions(2);
    Actor(std::make_shared<Policy>(policy)).act(std::vector<float>{1, 1}, actions);
    QCOMPARE(actions, (std::vector<float>{0.5F, -0.25F}));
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
