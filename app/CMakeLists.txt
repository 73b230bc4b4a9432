find_package(CLI11 2.1 REQUIRED)

# The window is a library of its own, so that the tests can drive it.
file(GLOB window_sources CONFIGURE_DEPENDS window/*.cpp window/*.h)
add_library(pilotage_window STATIC ${window_sources})
set_target_properties(pilotage_window PROPERTIES AUTOMOC ON AUTOGEN_ORIGIN_DEPENDS OFF)
target_include_directories(pilotage_window PUBLIC .)
target_link_libraries(pilotage_window PUBLIC pilotage_widgets)
target_compile_options(pilotage_window PRIVATE -O1)

file(GLOB bench_sources CONFIGURE_DEPENDS bench/*.cpp)
add_library(pilotage_bench STATIC ${bench_sources})
target_link_libraries(pilotage_bench PUBLIC pilotage_window)

file(GLOB command_sources CONFIGURE_DEPENDS commands/*.cpp)
add_executable(pilotage main.cpp ${command_sources})
target_link_libraries(pilotage PRIVATE pilotage_bench CLI11::CLI11 nlohmann_json::nlohmann_json)
target_precompile_headers(pilotage PRIVATE <CLI/CLI.hpp> <nlohmann/json.hpp> <fmt/format.h>)
# Nothing here is hot, and CLI11 is slow to optimise.
target_compile_options(pilotage PRIVATE -O0)
