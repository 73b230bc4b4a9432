# How ./run finds its compiler and libraries: from the system, or in an environment from conda-forge.
# shellcheck shell=bash disable=SC2154  # `root` is the checkout

conda_prefix=$root/.conda

listed_in() { grep -v '^#' "$root/app/packaging/$1"; }

missing_from_debian() {
  local installed package proof
  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n')
  while read -r package proof; do
    [[ -n $proof ]] && compgen -G "$proof" >/dev/null && continue
    grep -qxF "installed $package" <<<"$installed" || echo "$package"
  done < <(listed_in debian.txt && xargs -rn1 <<<"${PILOTAGE_EXTRA_PACKAGES:-}")
}

apt_has() { [[ $(LC_ALL=C apt-cache policy "$1") =~ Candidate:\ [0-9] ]]; }

# Those of the packages that this release has. Fails if it lacks one that no other package stands in for.
installable() {
  local package
  for package; do
    if apt_has "$package"; then
      echo "$package"
    elif ! listed_in debian.txt | grep -q "^$package /"; then
      echo "This system has no package $package." >&2
      return 1
    fi
  done
}

# Fails, with nothing installed, without root or on a system that lacks a package.
install_from_debian() {
  local elevate=() wanted
  if ((EUID != 0)); then
    command -v sudo >/dev/null && { id -nG | grep -qwE 'sudo|admin' || sudo -n true 2>/dev/null; } || return 1
    elevate=(sudo)
  fi
  # Nobody is asked for a password in vain where apt's lists show no LibTorch. Empty lists lack `hello` too.
  if apt_has libtorch-dev || ! apt_has hello; then "${elevate[@]}" apt-get update -qq || true; fi
  wanted=$(installable "$@") || return 1
  [[ -n $wanted ]] || return 0
  echo "Installing:" $wanted
  "${elevate[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $wanted || exit
}

conda_program() {
  command -v micromamba || command -v "${MAMBA_EXE:-mamba}" || command -v "${CONDA_EXE:-conda}"
}

say_how_to_get_conda() {
  echo "$1 conda, mamba or micromamba, and none is on the PATH. This installs one, without root:"
  echo '  "${SHELL}" <(curl -L https://micro.mamba.pm/install.sh)'
}

make_conda_environment() {
  local program specs
  cmp -s "$root/app/packaging/conda.txt" "$conda_prefix/made-from.txt" && return
  program=$(conda_program) || {
    say_how_to_get_conda "To fetch its compiler and libraries, Pilotage needs"
    exit 1
  }
  echo "Installing a compiler and libraries from conda-forge in $conda_prefix, which takes 3 GB."
  mapfile -t specs < <(listed_in conda.txt)
  rm -rf "$conda_prefix"
  # The packages are picked for the oldest system that the archive runs on, not for this one.
  CONDA_OVERRIDE_GLIBC=2.28 CONDA_OVERRIDE_CUDA='' "$program" create --yes --quiet --prefix "$conda_prefix" \
    --override-channels --channel conda-forge "${specs[@]}"
  cp "$root/app/packaging/conda.txt" "$conda_prefix/made-from.txt"
}

# Sets `route` to system or conda. It calls apt and sudo only to install something.
choose_route() {
  local missing
  route=${PILOTAGE_PACKAGES:-}
  case $route in
    system | conda) return ;;
    '') route=conda ;;
    *) echo "PILOTAGE_PACKAGES must be system or conda, not '$route'." && exit 2 ;;
  esac
  command -v dpkg-query >/dev/null && command -v apt-get >/dev/null || return 0
  [[ $(cat "$root/build/route" 2>/dev/null) != conda ]] || return 0
  mapfile -t missing < <(missing_from_debian)
  if ((${#missing[@]} == 0)) || install_from_debian "${missing[@]}"; then route=system; fi
}

# Nothing of the system's, of ROS's or of the user's own conda environment may mix with this one's libraries.
enter_conda_environment() {
  make_conda_environment
  unset CFLAGS CXXFLAGS CPPFLAGS LDFLAGS CPATH CPLUS_INCLUDE_PATH LIBRARY_PATH LD_LIBRARY_PATH QT_PLUGIN_PATH
  export PATH=$conda_prefix/bin:$PATH CC=$conda_prefix/bin/gcc CXX=$conda_prefix/bin/g++
  cmake_options+=(
    -DCMAKE_PREFIX_PATH="$conda_prefix" -DPython_EXECUTABLE="$conda_prefix/bin/python"
    -DCMAKE_FIND_USE_CMAKE_{SYSTEM,ENVIRONMENT}_PATH=OFF -DCMAKE_FIND_USE_SYSTEM_ENVIRONMENT_PATH=OFF
  )
}
