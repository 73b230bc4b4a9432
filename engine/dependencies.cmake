# The libraries below Qt and LibTorch. A small one that the system lacks is fetched, pinned by its hash, and built in.
# -DFETCHCONTENT_SOURCE_DIR_<NAME>=FOLDER supplies its unpacked source instead.
include(FetchContent)

find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_library(ICONV iconv)  # glibc has it built in, but in a conda environment the header is that of this library
find_package(fmt 8 REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED)
find_package(yaml-cpp 0.7 REQUIRED)
if(NOT TARGET yaml-cpp::yaml-cpp)
  add_library(yaml-cpp::yaml-cpp ALIAS yaml-cpp)  # its name before 0.8
endif()

# Makes the target NAME::NAME from the sources that match a pattern. Their own CMake files are too old for CMake 4.
function(pilotage_fetch name)
  cmake_parse_arguments(PARSE_ARGV 1 "" "" "SHA256;INCLUDE" "URLS;SOURCES")
  FetchContent_Declare(${name} URL ${_URLS} URL_HASH SHA256=${_SHA256} SOURCE_SUBDIR no-cmake-file)
  FetchContent_MakeAvailable(${name})
  if(_SOURCES)
    file(GLOB_RECURSE sources ${${name}_SOURCE_DIR}/${_SOURCES})
    add_library(${name} STATIC ${sources})
    target_compile_options(${name} PRIVATE -w)
    target_include_directories(${name} PRIVATE ${${name}_SOURCE_DIR}/${_INCLUDE} ${${name}_SOURCE_DIR}/src)
    set_target_properties(${name} PROPERTIES CXX_STANDARD 14)
  else()
    add_library(${name} INTERFACE)
  endif()
  target_include_directories(${name} SYSTEM INTERFACE ${${name}_SOURCE_DIR}/${_INCLUDE})
  add_library(${name}::${name} ALIAS ${name})
endfunction()

set(debian https://deb.debian.org/debian/pool/main)

find_package(box2d 2.4.1...<3 QUIET)
if(NOT box2d_FOUND)
  pilotage_fetch(box2d INCLUDE include SOURCES src/*.cpp
    URLS ${debian}/b/box2d/box2d_2.4.1.orig.tar.gz https://github.com/erincatto/box2d/archive/refs/tags/v2.4.1.tar.gz
    SHA256 d6b4650ff897ee1ead27cf77a5933ea197cbeef6705638dd181adc2e816b23c2)
endif()

find_package(muparser 2.3.3 QUIET)
if(NOT muparser_FOUND)
  pilotage_fetch(muparser INCLUDE include SOURCES src/*.cpp
    URLS ${debian}/m/muparser/muparser_2.3.3.orig.tar.gz https://github.com/beltoforion/muparser/archive/v2.3.3-1.tar.gz
    SHA256 91d26d8274ae9cd9c776ee58250aeddc6b574f369eafd03b25045b858a2b8177)
  target_compile_definitions(muparser PUBLIC MUPARSER_STATIC)
endif()

find_library(CLIPPER_LIBRARY polyclipping)
find_path(CLIPPER_HEADERS clipper.hpp PATH_SUFFIXES polyclipping)
if(CLIPPER_LIBRARY AND CLIPPER_HEADERS)
  add_library(clipper::clipper UNKNOWN IMPORTED)
  set_target_properties(clipper::clipper PROPERTIES IMPORTED_LOCATION ${CLIPPER_LIBRARY}
                                                    INTERFACE_INCLUDE_DIRECTORIES ${CLIPPER_HEADERS})
else()
  pilotage_fetch(clipper INCLUDE cpp SOURCES cpp/clipper.cpp
    URLS ${debian}/libp/libpolyclipping/libpolyclipping_6.4.2.orig.tar.bz2
    SHA256 69a2fadc3c0b6c06c3f77e92067b65e28e398a75d1260e9114c283a04e76c463)
endif()

if(NOT PILOTAGE_STUDIO)
  return()
endif()

find_path(BOOST_HEADERS boost/math/distributions/students_t.hpp REQUIRED)
find_path(PROTOZERO_HEADERS protozero/pbf_writer.hpp)
if(PROTOZERO_HEADERS)
  add_library(protozero::protozero INTERFACE IMPORTED)
  target_include_directories(protozero::protozero INTERFACE ${PROTOZERO_HEADERS})
else()
  pilotage_fetch(protozero INCLUDE include
    URLS ${debian}/p/protozero/protozero_1.7.1.orig.tar.gz https://github.com/mapbox/protozero/archive/v1.7.1.tar.gz
    SHA256 27e0017d5b3ba06d646a3ec6391d5ccc8500db821be480aefd2e4ddc3de5ff99)
endif()
