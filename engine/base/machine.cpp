#include "base/machine.h"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <vector>

namespace pilotage {
namespace {

/// The positive numbers that a file begins with. No limit is written as `max` or -1.
std::vector<double> numbersIn(const fs::path& file) {
  std::ifstream stream(file);
  std::vector<double> numbers;
  for (double number = 0; stream >> number && number > 0;) numbers.push_back(number);
  return numbers;
}

void tighten(std::optional<double>& limit, double value) {
  limit = std::min(limit.value_or(value), value);
}

void readGroup(const fs::path& folder, CgroupLimits& limits) {
  std::vector<double> quotaAndPeriod = numbersIn(folder / "cpu.max");
  for (const char* file : {"cpu.cfs_quota_us", "cpu.cfs_period_us"})
    std::ranges::copy(numbersIn(folder / file), std::back_inserter(quotaAndPeriod));
  if (quotaAndPeriod.size() == 2) tighten(limits.cores, quotaAndPeriod[0] / quotaAndPeriod[1]);
  for (const char* file : {"memory.max", "memory.limit_in_bytes"}) {
    for (const double bytes : numbersIn(folder / file)) tighten(limits.bytes, bytes);
  }
}

const CgroupLimits& ownLimits() {
  static const CgroupLimits limits = CgroupLimits::read();
  return limits;
}

}  // namespace

CgroupLimits CgroupLimits::read(const fs::path& root) {
  CgroupLimits limits;
  std::ifstream memberships(root / "proc/self/cgroup");
  // Each line is NUMBER:CONTROLLERS:PATH, and version 2 names no controllers.
  for (std::string number, controllers, path; std::getline(memberships, number, ':') &&
                                              std::getline(memberships, controllers, ':') &&
                                              std::getline(memberships, path);) {
    // A container may see only its own group, at the top.
    fs::path folder = root / "sys/fs/cgroup" / controllers;
    readGroup(folder, limits);
    for (const fs::path& name : fs::path(path).relative_path()) readGroup(folder /= name, limits);
  }
  return limits;
}

int availableCores() {
  cpu_set_t allowed;
  const double cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                           ? CPU_COUNT(&allowed)
                           : static_cast<double>(sysconf(_SC_NPROCESSORS_ONLN));
  return std::max(1, static_cast<int>(std::min(cores, ownLimits().cores.value_or(cores))));
}

double availableMemory() {
  const double installed =
      static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
  return std::min(installed, ownLimits().bytes.value_or(installed));
}

}  // namespace pilotage
