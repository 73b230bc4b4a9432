#include "learn/device.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <torch/cuda.h>

#include "base/error.h"
#include "learn/torch/tensor.h"

namespace pilotage {

std::vector<std::string> availableDevices() {
  std::vector<std::string> names{kCpu};
  const auto count = static_cast<int>(torch::cuda::device_count());
  if (count > 0) names.emplace_back("cuda");
  for (int index = 0; count > 1 && index < count; ++index) names.push_back(fmt::format("cuda:{}", index));
  return names;
}

void checkDevice(const std::string& name) {
  if (name == kCpu) return;
  const std::vector<std::string> names = availableDevices();
  if (std::ranges::count(names, name == "cuda:0" ? "cuda" : name) > 0) return;
  if (!name.starts_with("cuda") || names.size() > 1)
    throw InputError(fmt::format("there is no device '{}'; this computer has {}", name, fmt::join(names, ", ")));
  throw InputError(fmt::format(
      "cannot train on {}: {}", name,
      at::Context::hasCUDART() ? "no GPU was found; check that nvidia-smi lists one"
                               : "this build's LibTorch has no CUDA; build against one that has, as the manual's "
                                 "page on installing describes"));
}

}  // namespace pilotage
