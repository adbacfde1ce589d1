# shellcheck shell=bash
# Sourced by the scripts beside it: the Debian packages that they need, and how to install and build.

# shellcheck disable=SC2034  # The scripts that source this file use them.
{
  build_packages=(cmake ninja-build g++ pkgconf libcli11-dev libenet-dev libfmt-dev libsodium-dev
    libtomlplusplus-dev libxxhash-dev nlohmann-json3-dev)
  # The last two have the public Noise vectors, and another implementation of Noise.
  test_packages=(libgmock-dev libgtest-dev librapidcheck-dev python3 golang-github-flynn-noise-dev
    python3-dissononce)
  bench_packages=(libbenchmark-dev libbox2d-dev libchipmunk-dev)
  clang_packages=(clang libclang-rt-dev)
  obligation_packages=(python3 python3-clang libclang1)
  # Each version of these two formats and warns a little differently.
  lint_packages=(clang-format-14 clang-tidy-14 git shellcheck flake8 mypy)
}

# The servers and clients that these scripts start keep their keys away from the user's own.
export ACTIONNET_KEYS=${ACTIONNET_KEYS:-$PWD/build/keys}

name_packages() {
  echo "This needs these packages, or their equivalents: $*" >&2
}

# Homebrew's names for those that it has. The others come with Xcode, or are only for Linux.
brew_packages() {
  local package formulas=()
  for package in "$@"; do
    case $package in
      cmake | pkgconf | jq) formulas+=("$package") ;;
      ninja-build | nlohmann-json3-dev) formulas+=("$(sed -E 's/-build|3-dev//' <<<"$package")") ;;
      libsodium-dev) formulas+=(libsodium) ;;
      libgtest-dev) formulas+=(googletest) ;;
      libcli11-dev | libenet-dev | libfmt-dev | libtomlplusplus-dev | libxxhash-dev)
        package=${package#lib}
        formulas+=("${package%-dev}")
        ;;
    esac
  done
  [ "${#formulas[@]}" -eq 0 ] || brew install --quiet "${formulas[@]}" >&2
}

# Installs whichever are missing. Without apt or Homebrew it names them, and lets the build find out.
need_packages() {
  if [ "$(uname)" = Darwin ] && command -v brew >/dev/null; then
    brew_packages "$@"
    return
  fi
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    name_packages "$@"
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    dpkg-query --show --showformat='${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed$' || missing+=("$package")
  done
  [ "${#missing[@]}" -gt 0 ] || return 0

  if [ "$(id -u)" -ne 0 ]; then
    if ! command -v sudo >/dev/null; then
      name_packages "${missing[@]}"
      return
    fi
    as_root=(sudo)
  fi
  echo "Installing ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq >&2 || echo "Could not update the package lists; trying the old ones." >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" </dev/null >&2 || name_packages "${missing[@]}"
}

need_node() {
  command -v npm >/dev/null || need_packages nodejs npm
  if [ "$(node --print 'parseInt(process.versions.node)')" -lt 20 ]; then
    echo "This needs Node.js 20 or later, and has $(node --version)." >&2
    return 2
  fi
}

# Debian has no actionlint, so it comes from conda-forge if it can. False if it cannot.
need_actionlint() {
  PATH=$PATH:$PWD/build/actionlint/bin
  command -v actionlint >/dev/null ||
    { command -v micromamba >/dev/null && micromamba create -q -y -p "$PWD/build/actionlint" -c conda-forge actionlint >&2; }
}

# Debian's plain `rustc` is too old for the Rust starter.
need_rust() {
  command -v cargo >/dev/null || need_packages cargo-web rust-web-clippy rustfmt-web
}

# Debian has no .NET SDK, so it comes from conda-forge unless version 10 is installed.
need_dotnet() {
  export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 \
    DOTNET_GENERATE_ASPNET_CERTIFICATE=false
  if dotnet --list-sdks 2>/dev/null | grep '^10\.' >/dev/null; then return; fi
  export DOTNET_ROOT=$PWD/build/dotnet/lib/dotnet
  PATH=$DOTNET_ROOT:$PATH
  if [ -x "$DOTNET_ROOT/dotnet" ]; then return; fi
  if ! command -v micromamba >/dev/null; then
    echo "This needs the .NET 10 SDK, or micromamba to install it." >&2
    return 2
  fi
  micromamba create -q -y -p "$PWD/build/dotnet" -c conda-forge dotnet-sdk=10 >&2
}

# Exports CHROMIUM, which may name the browser already.
need_chromium() {
  command -v "${CHROMIUM:-chromium}" >/dev/null || need_packages chromium
  CHROMIUM=$(command -v "${CHROMIUM:-chromium}")
  export CHROMIUM
}

# Leaves its adapter in conformance/ports/typescript/dist/.
build_typescript() {
  need_node
  npm --prefix conformance/ports/typescript ci --no-audit --no-fund >&2
  npm --prefix conformance/ports/typescript run --silent build >&2
}

cores() {
  getconf _NPROCESSORS_ONLN
}

# Configures and builds a preset. Its output goes to standard error, which leaves the results alone.
build_preset() {
  cmake --preset "$1" --log-level=WARNING >&2
  cmake --build --preset "$1" --parallel "$(cores)" "${@:2}" >&2
}

# A fenced block of a page of the manual: block_of PAGE LANGUAGE NUMBER
block_of() {
  awk -v fence="\`\`\`$2" -v wanted="$3" '/^```/ { inside = $0 == fence && ++count == wanted; next } inside' "$1"
}

# The address in the first line that a server or a relay prints.
address_in() {
  for _ in {1..100}; do
    grep -s -m1 -oP '(?<= on )[0-9.:]+' "$1" && return
    sleep 0.1
  done
  return 1
}
