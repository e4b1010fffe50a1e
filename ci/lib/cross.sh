# shellcheck shell=bash
# Builds for other systems. A target is SYSTEM.CPU, in Godot's words. Source it from the checkout's top.

# shellcheck source=ci/lib/conda.sh
source ci/lib/conda.sh

# Zig's C compiler links against any version of glibc, Windows or macOS that it is told, whatever this machine has.
zig_version=0.15.2

host_platform() { echo "$(go env GOOS).$(go env GOARCH)" | sed 's/darwin/macos/; s/amd64/x86_64/'; }

# The names are the ones in ledger.gdextension.
library_name() {
	case $1 in
	host) library_name "$(host_platform)" ;;
	macos*) echo libledger.macos.dylib ;;
	windows.*) echo "libledger.$1.dll" ;;
	*) echo "libledger.$1.so" ;;
	esac
}

# go_for TARGET ARGUMENTS... runs go for that target.
go_for() {
	local system=${1%.*} cpu=${1#*.}
	GOOS=${system/macos/darwin} GOARCH=${cpu/x86_64/amd64} go "${@:2}"
}

# c_compiler TARGET sets `cc` to a command, and `link` to the flags that a library needs of it.
# The oldest systems named here are the ones that ci/internal/pack/floor.go holds each library to.
c_compiler() {
	local cpu=${1#*.} ndk
	cpu=${cpu/arm64/aarch64} link=
	if [[ $1 == android.* ]]; then
		ndk=$(echo "${ANDROID_NDK_HOME:?must name the Android NDK}"/toolchains/llvm/prebuilt/*)
		# Newer devices have pages of 16 KiB, and refuse a library that is laid out for smaller ones.
		cc=("$ndk/bin/$cpu-linux-android24-clang") link=-Wl,-z,max-page-size=16384
		return
	fi
	conda_program zig $zig_version
	case $1 in
	linux.*) cc=("$found" cc -target "$cpu-linux-gnu.2.17") ;;
	windows.*)
		cc=("$found" cc -target "$cpu-windows-gnu")
		# Some of mingw-w64's runtime is linked in, so the zip's notices need its licence.
		MINGW_SOURCE=$("$found" env | sed -n 's/.*\.lib_dir = "\(.*\)",/\1/p')/libc/mingw
		export MINGW_SOURCE
		;;
	macos.*)
		cc=("$found" cc -target "$cpu-macos.12.0")
		# Godot's export signs the library, which needs room in its header.
		link="-Wl,-headerpad_max_install_names -Wl,-install_name,@rpath/$(library_name macos)"
		link+=" \"-L$PWD/ci/lib/macos\" \"-F$PWD/ci/lib/macos\""
		;;
	esac
}

# cross_library TARGET FILE
cross_library() {
	local cc link
	c_compiler "$1"
	echo "Building the library for $1" >&2
	CC="'${cc[0]}' ${cc[*]:1}" CGO_ENABLED=1 go_for "$1" build -trimpath -buildmode=c-shared -pgo extension/inlining.pprof \
		-ldflags "-s -w -extldflags '$link'" -o "$2" ./extension
}
