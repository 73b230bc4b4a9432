cmake_minimum_required(VERSION 3.25)
project(Pilotage VERSION 0.2.0 LANGUAGES C CXX)

option(PILOTAGE_STUDIO "Build the program, which needs Qt and LibTorch" ON)
option(PILOTAGE_PYTHON "Build the Python package" ON)
option(PILOTAGE_TESTS "Build the tests" ON)
option(PILOTAGE_FUZZ "Build the libFuzzer targets; needs Clang" OFF)
option(PILOTAGE_WERROR "Treat warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
# The simulator also goes into the Python module. With its symbols hidden, that costs nothing.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

find_program(CCACHE ccache)
if(CCACHE)
  # ccache can keep precompiled headers only with these relaxations.
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
                                  ${CCACHE})
endif()
include(CheckLinkerFlag)
check_linker_flag(CXX -fuse-ld=mold MOLD_WORKS)
if(MOLD_WORKS)
  add_link_options(-fuse-ld=mold)
endif()

add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers $<$<BOOL:${PILOTAGE_WERROR}>:-Werror>)
# These let loops vectorise, and change no value.
add_compile_options(-fno-math-errno -fno-trapping-math -fopenmp-simd
                    $<$<CXX_COMPILER_ID:GNU>:-fvect-cost-model=dynamic>)
# No path of the checkout goes into the program.
add_compile_options(-fmacro-prefix-map=${PROJECT_BINARY_DIR}/= -fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)
# Qt's `signals` and `slots` macros would collide with names in the simulator and in LibTorch.
add_compile_definitions(QT_NO_KEYWORDS PILOTAGE_VERSION="${PROJECT_VERSION}")

# A layer's headers are visible, as "NAME/header.h", only to the targets that link it. An import against the
# direction of the links therefore does not compile.
function(pilotage_layer name folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
  add_library(pilotage_${name} STATIC ${sources})
  set(view ${PROJECT_BINARY_DIR}/layers/${name})
  file(MAKE_DIRECTORY ${view})
  file(CREATE_LINK ${folder} ${view}/${name} SYMBOLIC)
  target_include_directories(pilotage_${name} PUBLIC ${view})
endfunction()

include(engine/dependencies.cmake)
add_subdirectory(engine)
if(PILOTAGE_PYTHON)
  add_subdirectory(app/python)
endif()
if(NOT PILOTAGE_STUDIO)
  return()
endif()
find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Charts Svg)
add_subdirectory(widgets)
add_subdirectory(app)
include(app/packaging/install.cmake)
if(PILOTAGE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
