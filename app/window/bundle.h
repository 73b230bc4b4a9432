#pragma once

namespace pilotage {

/// Where the program was unpacked from the archive, points fontconfig, xkbcommon and the search for ffmpeg at the
/// files beside it. Call it before Qt starts.
void useBundledFiles();

}  // namespace pilotage
