# shellcheck shell=bash
# Sourced after setup.sh: the targets that the adapter is built for, and how each is run.

# shellcheck disable=SC2034  # The scripts that source this file use it.
all_targets=(gcc clang gcc-O0 clang-O0 gcc-Ofast clang-Ofast signed-char unsigned-char
  i686 aarch64 armhf riscv64 s390x powerpc windows wasm)

# linux_target PROCESSOR TRIPLE QEMU
linux_target() {
  packages=("g++-$2" qemu-user)
  options=(-DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR="$1" -DCMAKE_CXX_COMPILER="$2-g++"
    -DCMAKE_C_COMPILER="$2-gcc" -DCMAKE_EXE_LINKER_FLAGS=-static)
  flags+=" -Wno-psabi"
  launcher=("qemu-$3")
}

windows_target() {
  packages=(g++-mingw-w64-x86-64-posix wine wine64)
  options=(-DCMAKE_SYSTEM_NAME=Windows -DCMAKE_SYSTEM_PROCESSOR=x86_64
    -DCMAKE_CXX_COMPILER=x86_64-w64-mingw32-g++-posix -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc-posix
    -DCMAKE_EXE_LINKER_FLAGS=-static)
  launcher=(env WINEPREFIX="$PWD/build/windows/wine" WINEDEBUG=-all 'WINEDLLOVERRIDES=mscoree,mshtml=' wine)
  suffix=.exe
}

wasm_target() {
  packages=(clang-14 lld-14 wasi-libc libc++-14-dev-wasm32 libc++abi-14-dev-wasm32
    libclang-rt-14-dev-wasm32)
  command -v node >/dev/null || packages+=(nodejs)
  # WebAssembly's own stack is 64 KiB, and nothing guards it.
  options=(-DCMAKE_SYSTEM_NAME=Generic -DCMAKE_SYSTEM_PROCESSOR=wasm32 -DCMAKE_CXX_COMPILER=clang++-14
    -DCMAKE_C_COMPILER=clang-14 -DCMAKE_C_COMPILER_TARGET=wasm32-wasi
    -DCMAKE_CXX_COMPILER_TARGET=wasm32-wasi -DCMAKE_AR="$(command -v llvm-ar-14 || echo /usr/bin/llvm-ar-14)"
    -DCMAKE_RANLIB="$(command -v llvm-ranlib-14 || echo /usr/bin/llvm-ranlib-14)"
    '-DCMAKE_EXE_LINKER_FLAGS=-Wl,-z,stack-size=1048576,--stack-first')
  packages+=(llvm-14)
  flags+=" -fno-exceptions -DJSON_HAS_FILESYSTEM=0 -DJSON_HAS_EXPERIMENTAL_FILESYSTEM=0"
  launcher=(node --no-warnings "$PWD/conformance/adapter/wasi.mjs")
}

# Sets packages, options, flags, launcher and suffix. False if there is no such target.
choose_target() {
  packages=() options=(-DCMAKE_CXX_COMPILER=g++) flags=-O2 launcher=() suffix=
  case $1 in
    gcc | clang) flags=-O3 ;;
    gcc-O0 | clang-O0) flags=-O0 ;;
    gcc-Ofast | clang-Ofast) flags="-Ofast -march=native" ;;
    signed-char | unsigned-char) flags="-O2 -f$1" ;;
    i686) linux_target i686 i686-linux-gnu i386 ;;
    aarch64 | riscv64 | s390x) linux_target "$1" "$1-linux-gnu" "$1" ;;
    armhf) linux_target armhf arm-linux-gnueabihf arm ;;
    powerpc) linux_target powerpc powerpc-linux-gnu ppc ;;
    windows) windows_target ;;
    wasm) wasm_target ;;
    *) return 1 ;;
  esac
  if [[ $1 == clang* ]]; then packages=(clang) options=(-DCMAKE_CXX_COMPILER=clang++); fi
}

# Only this machine's own targets can use its libsodium.
need_sodium() {
  options+=(-DACTIONNET_SEALING=ON)
  [ "${#launcher[@]}" -gt 0 ] || return 0
  options+=(-DACTIONNET_SODIUM_SOURCE="$PWD/build/sodium/source")
  ci/get-sodium build/sodium >&2
}

# Leaves the target's programs in build/TARGET/bin/, with a script `run` that starts its adapter.
build_target() {
  local folder=$PWD/build/$1
  choose_target "$1" &&
    need_packages "${packages[@]}" &&
    need_sodium &&
    cmake --preset release -B "$folder" --log-level=WARNING -DACTIONNET_COMMAND=OFF "${options[@]}" \
      -DCMAKE_CXX_FLAGS="$flags" -DCMAKE_CXX_FLAGS_RELEASE=-DNDEBUG >&2 &&
    cmake --build "$folder" --parallel "$(cores)" --target actionnet-adapter float-control >&2 || return
  {
    echo '#!/usr/bin/env bash'
    printf '%q ' exec "${launcher[@]}" "$folder/bin/actionnet-adapter$suffix"
    echo
  } >"$folder/bin/run"
  chmod +x "$folder/bin/run"
}
