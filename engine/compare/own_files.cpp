#include "compare/own_files.h"

#include <fmt/format.h>

#include <algorithm>

#include "compare/sweep.h"
#include "train/run_lock.h"

namespace pilotage {
namespace {

constexpr int kMostLinks = 40;  // as in Linux

/// With its folder resolved, and its last name as it is.
fs::path placeOf(const fs::path& path) {
  std::error_code unreachable;
  const fs::path folder = fs::weakly_canonical(fs::absolute(path).parent_path(), unreachable);
  return unreachable ? fs::absolute(path) : (folder / path.filename()).lexically_normal();
}

bool isAmong(const fs::path& path, const std::vector<fs::path>& places) {
  return std::ranges::any_of(places, [&](const fs::path& place) {
    return std::ranges::mismatch(place, path).in1 == place.end() || path == place.string() + ".partial";
  });
}

bool runKeeps(const RunFolder& run, const fs::path& path) {
  return isAmong(path, run.ownFiles()) || path == RunLock::fileIn(run.path());
}

bool sweepKeeps(const fs::path& folder, const fs::path& path) {
  if (isAmong(path, Sweep::ownFilesIn(folder))) return true;
  try {
    const Sweep sweep = Sweep::open(folder);
    for (int task = 0; task < sweep.tasks(); ++task) {
      const RunFolder run = sweep.run(task);
      if (isAmong(path, {sweep.scenarioFile(task), sweep.failureFile(task)}) || path == run.path() ||
          (isAmong(path, {run.path()}) && runKeeps(run, path)))
        return true;
    }
  } catch (const InputError&) {
    return false;  // another program's sweep.json, or a damaged one, says nothing of other files
  }
  return false;
}

}  // namespace

fs::path destinationOf(const fs::path& path) {
  fs::path place = placeOf(path.has_filename() ? path : path.parent_path());
  std::error_code missing;
  for (int link = 0; link < kMostLinks && fs::is_symlink(place, missing); ++link)
    place = placeOf(place.parent_path() / fs::read_symlink(place));
  return place;
}

void refuseOwnFile(const fs::path& path) {
  if (path.empty()) return;
  for (const fs::path& place : {placeOf(path), destinationOf(path)}) {
    for (fs::path folder = place; folder.has_relative_path();) {
      folder = folder.parent_path();
      const bool ofRun = RunFolder(folder).holdsRun() && runKeeps(RunFolder(folder), place);
      if (ofRun || (Sweep::isIn(folder) && sweepKeeps(folder, place))) {
        throw InputError(fmt::format("{} belongs to the {} in {}; choose another name", path.string(),
                                     ofRun ? "run" : "sweep", folder.string()));
      }
    }
  }
}

}  // namespace pilotage
