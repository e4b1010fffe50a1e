# shellcheck shell=bash
# Finds or fetches Godot and its release export template.

# shellcheck source=ci/lib/cache.sh
source "$(dirname "${BASH_SOURCE[0]}")/cache.sh"

godot_version=4.6.3
godot_downloads=https://github.com/godotengine/godot/releases/download/$godot_version-stable

say_how_to_get_godot() {
	cat >&2 <<-END
		Godot could not be fetched. Download Godot $godot_version or newer from https://godotengine.org/download, then put
		it on PATH as "godot" or set GODOT to its path. To export, also set GODOT_TEMPLATE to its release template.
	END
}

# debian_mirror prints the mirror that this machine's apt uses for Debian itself, and nothing on other systems.
debian_mirror() {
	grep -qsx 'ID=debian' /etc/os-release || return 0
	# shellcheck disable=SC2016 # apt expands these
	apt-get indextargets --no-release-info --format '$(RELEASE) $(REPO_URI)' |
		awk -v suite="$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)" \
			'!found && ($1 == suite || $1 ~ /^((old)*stable|testing|unstable|sid)$/) { found = 1; print $2 }'
}

# fetch_from_debian unpacks Debian testing's Godot, with every library that it needs, and installs nothing.
fetch_from_debian() {
	local root=$1 apt=$1/apt deb
	mkdir -p "$apt"/{lists/partial,cache/archives/partial,none}
	touch "$apt/status"
	echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $(debian_mirror) forky main" >"$apt/sources.list"
	# The machine's own settings (a proxy, say) stay, and its hooks, which tend the system's folders, do not.
	cat >"$apt/apt.conf" <<-END
		Dir::State::lists "$apt/lists"; Dir::State::status "$apt/status"; Dir::State::extended_states "$apt/states";
		Dir::Cache "$apt/cache"; Dir::Etc::sourcelist "$apt/sources.list"; Dir::Etc::sourceparts "$apt/none";
		Dir::Etc::preferences "$apt/preferences"; Dir::Etc::preferencesparts "$apt/none";
		APT::Default-Release ""; APT::Sandbox::User "$(id -un)"; Acquire::Retries "3";
		#clear APT::Update::Post-Invoke;
		#clear APT::Update::Post-Invoke-Success;
	END
	apt-get -c "$apt/apt.conf" -qq --error-on=any update
	apt-get -c "$apt/apt.conf" -qq install --download-only --no-install-recommends godot godot-template-release patchelf
	for deb in "$apt"/cache/archives/*.deb; do dpkg -x "$deb" "$root"; done
	rm -rf "$apt"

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
