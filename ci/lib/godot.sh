# shellcheck shell=bash
# Finds or fetches Godot and its release export template.

# shellcheck source=ci/lib/cache.sh
source "$(dirname "${BASH_SOURCE[0]}")/cache.sh"
# shellcheck source=ci/lib/debian.sh
source "$(dirname "${BASH_SOURCE[0]}")/debian.sh"

godot_version=4.6.3
godot_downloads=https://github.com/godotengine/godot/releases/download/$godot_version-stable

say_how_to_get_godot() {
	cat >&2 <<-END
		Godot could not be fetched. Download Godot $godot_version or newer from https://godotengine.org/download, then put
		it on PATH as "godot" or set GODOT to its path. To export, also set GODOT_TEMPLATE to its release template.
	END
}

# fetch_from_debian unpacks Debian testing's Godot, with every library that it needs, and installs nothing.
fetch_from_debian() {
	local root=$1
	unpack_debian "$root" godot godot-template-release patchelf

	# Godot finds an exported pack, and the editor starts a game, by the program's own path. So each program is pointed
	# at the unpacked libraries, where starting it through their loader would hide that path.
	local loader libraries program
	loader=$(echo "$root"/usr/lib/*-linux-gnu/ld-linux*)
	libraries=$(dirname "$loader")
	mv "$(realpath "$root/usr/bin/godot")" "$root/godot"
	mv "$(find "$root/usr" -type f -size +10M -name '*release*')" "$root/template"
	local patchelf=("$loader" --library-path "$libraries" "$root/usr/bin/patchelf")
	for program in "$root/godot" "$root/template"; do
		"${patchelf[@]}" --set-interpreter "$loader" --force-rpath --set-rpath "$libraries:$libraries/pulseaudio" "$program"
	done
	# PulseAudio's libraries name a system folder of their own, which would hide the path above.
	find "$libraries" -type f -name 'libpulse*.so*' -exec "${patchelf[@]}" --remove-rpath {} +
	"$root/godot" --headless --version
}

# download_official FILE FOLDER unpacks one of the release's archives, once it matches the release's checksum.
download_official() {
	curl -fsSL --retry 3 -o "$2/$1" "$godot_downloads/$1"
	curl -fsSL --retry 3 "$godot_downloads/SHA512-SUMS.txt" | grep " $1\$" >"$2/sum"
	(cd "$2" && if command -v sha512sum >/dev/null; then sha512sum -c sum; else shasum -a 512 -c sum; fi)
	unzip -q "$2/$1" -d "$2"
	rm "$2/$1" "$2/sum"
}

# official_names sets the editor's archive, the program inside it and the template's name for this system.
official_names() {
	local stem=Godot_v$godot_version-stable cpu
	cpu=$(uname -m | sed s/aarch64/arm64/)
	case $(uname -s) in
	Darwin) archive=${stem}_macos.universal.zip program=Godot.app/Contents/MacOS/Godot template=macos.zip ;;
	Linux) archive=${stem}_linux.$cpu.zip program=${stem}_linux.$cpu template=linux_release.$cpu ;;
	*) archive=${stem}_win64.exe.zip program=${stem}_win64_console.exe template=windows_release_x86_64.exe ;;
	esac
}

fetch_official_editor() { download_official "$archive" "$1"; }
fetch_official_templates() { download_official "Godot_v$godot_version-stable_export_templates.tpz" "$1"; }

# fetch_godot godot|template sets `found` to the path of that program, fetching it if need be.
# shellcheck disable=SC2034 # the caller reads it
fetch_godot() {
	trap say_how_to_get_godot EXIT
	if [[ -e $cache/godot-debian/.whole || -n $(debian_mirror) ]]; then
		cached godot-debian fetch_from_debian
		found=$cache/godot-debian/$1
	elif [[ $1 == godot ]]; then
		official_names
		cached "godot-$godot_version" fetch_official_editor
		found=$cache/godot-$godot_version/$program
	else
		official_names
		cached "godot-templates-$godot_version" fetch_official_templates
		found=$cache/godot-templates-$godot_version/templates/$template
	fi
	trap - EXIT
}
