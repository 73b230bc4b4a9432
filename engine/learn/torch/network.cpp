#include "learn/torch/network.h"

#include <ATen/Parallel.h>

#include "base/aligned.h"
#include "base/simd.h"
#include "policy/fused.h"

namespace pilotage {
namespace {

using torch::autograd::variable_list;

constexpr int64_t kSmallestSharedBlock = 400'000;  // multiplications; less is not worth handing to another thread
constexpr int64_t kLargestBlock = 256;             // rows, so that a block's activations stay in cache
constexpr size_t kFewestSharedParameters = 16'000;

PILOTAGE_VECTORISED void addTo(float* __restrict sums, const float* __restrict values, size_t count) {
  for (size_t i = 0; i < count; ++i) sums[i] += values[i];
}

PILOTAGE_VECTORISED void moveTowards(float* __restrict values, const float* __restrict goals, size_t count,
                                     float rate) {
  for (size_t i = 0; i < count; ++i) values[i] += rate * (goals[i] - values[i]);
}

float* dataOf(const Tensor& tensor, size_t offset) {
  return tensor.defined() ? tensor.data_ptr<float>() + offset : nullptr;
}

/// How a pass is cut into tasks. It depends on the shapes alone, so the number of threads cannot change a result.
struct Split {
  struct Block {
    int copy;
    int rows;
    size_t inputRow;
    size_t outputRow;
  };

  Split(const Network& network, const Tensor& input)
      : owners(network.copies().owners),
        copies(owners * network.copies().ensemble),
        rows(input.size(0) * input.size(1) / owners),
        blocks((rows + kLargestBlock - 1) / kLargestBlock) {
    const auto work = rows * static_cast<int64_t>(network.spec().parameterCount());
    if (copies * blocks % 2 == 1 && work >= 2 * kSmallestSharedBlock && rows > blocks) ++blocks;
  }

  int tasks() const { return static_cast<int>(copies * blocks); }

  Block block(int task) const {
    const int copy = static_cast<int>(task / blocks);
    const int64_t first = task % blocks * rows / blocks;
    const int64_t end = (task % blocks + 1) * rows / blocks;
    return {copy, static_cast<int>(end - first), size_t(copy % owners * rows + first), size_t(copy * rows + first)};
  }

  int owners;
  int copies;
  int64_t rows;    // for each copy
  int64_t blocks;  // for each copy
};

FusedPass passOf(const Network& network, const Split::Block& block, const Tensor& input, float* tape) {
  const NetworkSpec& spec = network.spec();
  return {spec,
          block.rows,
          network.values().data() + block.copy * spec.parameterCount(),
          dataOf(input, block.inputRow * spec.inputs()),
          tape,
          network.hardware().precision};
}

/// With no `tape`, nothing is kept for a backward pass.
Tensor runForward(const Network& network, const Tensor& input, const Tensor& joined, const Tensor& tape) {
  const NetworkSpec& spec = network.spec();
  const int64_t ensemble = network.copies().ensemble;
  const std::array<int64_t, 4> shape{ensemble, input.size(0), input.size(1), spec.outputs()};
  Tensor output = at::empty(at::IntArrayRef(shape).slice(ensemble == 1 ? 1 : 0));
  const Split split(network, input);
  const size_t tapeWidth = FusedPass::tapeWidth(spec);
  network.workers().run(split.tasks(), [&](int task) {
    thread_local AlignedVector<float> scratch;
    const Split::Block block = split.block(task);
    scratch.resize(std::max(scratch.size(), block.rows * tapeWidth));
    passOf(network, block, input, tape.defined() ? dataOf(tape, block.outputRow * tapeWidth) : scratch.data())
        .forward(dataOf(joined, block.inputRow * spec.joined()), dataOf(output, block.outputRow * spec.outputs()));
  });
  return output;
}

/// From [member * group, sample, value] to [group, sample, value].
Tensor sumOfMembers(const Tensor& each, int64_t groups) {
  if (!each.defined() || each.size(0) == groups) return each;
  Tensor sum = at::empty({groups, each.size(1), each.size(2)});
  const std::span<float> sums = floatsOf(sum);
  std::copy_n(dataOf(each, 0), sums.size(), sums.begin());
  for (int64_t first = sum.numel(); first < each.numel(); first += sum.numel())
    addTo(sums.data(), dataOf(each, first), sums.size());
  return sum;
}

struct FusedNode : torch::autograd::Node {
  variable_list apply(variable_list&& outputGradients) override {
    const NetworkSpec& spec = network->spec();
    const Split split(*network, input);
    const Tensor gradient = outputGradients[0].contiguous();
    const int64_t ensemble = network->copies().ensemble;
    const auto count = static_cast<int64_t>(spec.parameterCount());
    const auto wanted = [&](size_t index, at::IntArrayRef shape) {
      return next_edge(index).is_valid() ? at::empty(shape) : Tensor();
    };
    // Each copy's first block writes straight into the result, and the others are added to it.
    const Tensor first = wanted(0, {split.copies * count});
    const Tensor others = wanted(0, {split.copies * (split.blocks - 1) * count});
    const Tensor toInput = wanted(1, {ensemble * input.size(0), input.size(1), spec.inputs()});
    const Tensor toJoined = wanted(2, {ensemble * input.size(0), input.size(1), spec.joined()});
    const auto partOf = [&](int task) {
      const int64_t copy = task / split.blocks;
      return task % split.blocks == 0 ? dataOf(first, copy * count) : dataOf(others, (task - copy - 1) * count);
    };
    network->workers().run(split.tasks(), [&](int task) {
      const Split::Block block = split.block(task);
      passOf(*network, block, input, dataOf(tape, block.outputRow * FusedPass::tapeWidth(spec)))
          .backward(dataOf(gradient, block.outputRow * spec.outputs()),
                    {partOf(task), dataOf(toInput, block.outputRow * spec.inputs()),
                     dataOf(toJoined, block.outputRow * spec.joined())});
    });
    if (first.defined() && split.blocks > 1) {
      network->forParts([&](int64_t from, int64_t size) {
        for (int task = 0; task < split.tasks(); ++task) {
          const int64_t start = task / split.blocks * count;
          const int64_t begin = std::max(from, start);
          const int64_t end = std::min(from + size, start + count);
          if (task % split.blocks != 0 && begin < end)
            addTo(dataOf(first, begin), partOf(task) + (begin - start), end - begin);
        }
      });
    }
    return {first, sumOfMembers(toInput, input.size(0)), sumOfMembers(toJoined, input.size(0))};
  }

  const Network* network = nullptr;
  Tensor input;
  Tensor tape;
};

}  // namespace

Network::Network(NetworkSpec spec, Copies copies, Random& random, Hardware hardware, float outputScale)
    : spec_(std::move(spec)), copies_(copies), hardware_(std::move(hardware)) {
  at::set_num_threads(1);  // the workers share out the large products; the other operations are too small to share
  std::vector<float> all;
  for (int copy = 0; copy < copies.owners * copies.ensemble; ++copy) {
    const std::vector<float> own = spec_.initialParameters(random, outputScale);
    all.insert(all.end(), own.begin(), own.end());
  }
  adopt(at::tensor(all));
}

void Network::adopt(Tensor values) {
  values_ = std::move(values);
  parameters_ = values_.detach().requires_grad_();
}

Tensor Network::fused(const Tensor& parameters, const Tensor& input, const Tensor& joined) const {
  const Tensor dense = input.contiguous();
  const Tensor denseJoined = joined.defined() ? joined.contiguous() : joined;
  const bool tracked =
      parameters.requires_grad() || input.requires_grad() || (joined.defined() && joined.requires_grad());
  if (!tracked || !at::GradMode::is_enabled()) return runForward(*this, dense, denseJoined, {});

  const auto node = makeNode<FusedNode>(parameters, input, joined);
  node->network = this;
  node->input = dense;
  node->tape = at::empty(
      {copies_.ensemble * input.size(0) * input.size(1), static_cast<int64_t>(FusedPass::tapeWidth(spec_))});
  Tensor output = runForward(*this, dense, denseJoined, node->tape);
  torch::autograd::create_gradient_edge(output, node);
  return output;
}

Tensor Network::plain(const Tensor& parameters, const Tensor& input, const Tensor& joined) const {
  const at::Device device(hardware_.device);
  const Tensor all = parameters.to(device).view({copies_.ensemble, copies_.owners, 1, -1});
  const auto part = [&](size_t first, int64_t count) { return all.narrow(3, static_cast<int64_t>(first), count); };
  Tensor values = input.to(device).expand({copies_.ensemble, -1, -1, -1});
  for (const LayerLayout& layer : spec_.layers()) {
    if (layer.joined > 0) values = at::cat({values, joined.to(device).expand({copies_.ensemble, -1, -1, -1})}, 3);
    const Tensor weights = part(layer.weights, values.size(3) * layer.width);
    values = values.matmul(weights.reshape({copies_.ensemble, copies_.owners, -1, layer.width})) +
             part(layer.bias, layer.width);
    if (layer.normalised) {
      values = at::layer_norm(values, {layer.width}, {}, {}, kNormEpsilon) * part(layer.gain, layer.width) +
               part(layer.gain + layer.width, layer.width);
    }
    if (layer.activation != Activation::None)
      values = layer.activation == Activation::Relu ? values.relu() : values.tanh();
  }
  return (copies_.ensemble == 1 ? values[0] : values).cpu().contiguous();
}

Network Network::clone() const {
  Network copy = *this;
  copy.adopt(values_.clone());
  return copy;
}

void Network::follow(const Network& source, double rate, size_t first, size_t count) {
  moveTowards(&values()[first], &source.values()[first], count, static_cast<float>(rate));
}

void Network::forParts(const std::function<void(size_t, size_t)>& work) const {
  const size_t all = values().size();
  const size_t parts = all < kFewestSharedParameters ? 1 : 2 * (all / (16 * kFewestSharedParameters) + 1);
  const size_t size = ((all + parts - 1) / parts + 15) / 16 * 16;
  workers().run(static_cast<int>(parts), [&](int part) { work(part * size, std::min(size, all - part * size)); });
}

}  // namespace pilotage
